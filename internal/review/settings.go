package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// noteSettings tells of changes to what decides which findings are reported.
func (c *comparison) noteSettings() {
	baseline := c.Workspace.Config.Baseline
	for _, change := range c.changes {
		if strings.HasPrefix(path.Base(change.Path), ".skillcheck.y") && disk.Within(path.Dir(change.Path), c.Workspace.Dir) {
			c.note(Silencing, change.Path, "the configuration changes; both sides were checked as it now stands, so run skillcheck lint to see what it does to older findings")
		} else if change.Path == baseline {
			c.note(Silencing, change.Path, "the baseline changes, and what it accepts is not shown")
		}
	}
	if c.lapsed > 0 && baseline != "" {
		c.note(Silencing, baseline, fmt.Sprintf("the change moves or grows %d of the findings that it accepts, so lint fails until you run skillcheck lint --write-baseline %s", c.lapsed, c.shown(baseline)))
	}
}

// isAccepted reports whether lint passes a finding by the baseline.
func (c *comparison) isAccepted(f lint.Finding) bool {
	if c.Baseline == nil {
		return false
	}
	kept, _ := c.Baseline.Sift([]lint.Finding{f})
	return len(kept) == 0 || kept[0].Severity == rules.Info
}

// ignoredRules returns the rule of each ignore comment in the item's skill.
func (it *item) ignoredRules() []string {
	var ids []string
	if s := it.quotable(); s != nil {
		for _, comment := range suppress.Find(s) {
			ids = append(ids, comment.Rule)
		}
	}
	return ids
}

func (p *pair) hasIgnoreComment() bool {
	return len(p.before.ignoredRules())+len(p.after.ignoredRules()) > 0
}

func (c *comparison) noteIgnoreComments(p *pair) {
	if added := without(p.after.ignoredRules(), p.before.ignoredRules()); len(added) > 0 {
		slices.Sort(added)
		c.note(Silencing, p.after.path(), "a new comment hides the findings of "+quoted(slices.Compact(added)))
	}
}
