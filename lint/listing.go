package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// listings holds results back until the rules about their listings have run.
type listings struct {
	linter  *Linter
	yield   func(Result, error) bool
	open    []listing // each inside the one before
	waiting []*outcome
}

// listing is the skills with one parent folder.
type listing struct {
	parent  string
	members []*outcome
}

func (l listing) holds(dir string) bool {
	return l.parent == "." || strings.HasPrefix(dir, l.parent+"/")
}

// add takes the next skill, and reports whether the consumer wants more.
func (q *listings) add(o *outcome) bool {
	dir := o.result.Dir
	for len(q.open) > 0 && !q.open[len(q.open)-1].holds(dir) {
		q.closeInnermost()
	}
	if len(q.open) == 0 && !q.flush() {
		return false
	}
	q.waiting = append(q.waiting, o)
	if len(o.entries) > 0 {
		parent := path.Dir(dir)
		i, found := slices.BinarySearchFunc(q.open, parent, func(l listing, parent string) int { return strings.Compare(l.parent, parent) })
		if !found {
			q.open = slices.Insert(q.open, i, listing{parent: parent})
		}
		q.open[i].members = append(q.open[i].members, o)
	}
	return true
}

func (q *listings) closeInnermost() {
	last := len(q.open) - 1
	members := q.open[last].members
	if err := ordered.Guard(q.open[last].parent, func() error { q.linter.checkListing(members); return nil }); err != nil {
		members[0].failures = append(members[0].failures, err)
	}
	q.open[last], q.open = listing{}, q.open[:last]
}

func (q *listings) closeAll() {
	for len(q.open) > 0 {
		q.closeInnermost()
	}
	q.flush()
}

func (q *listings) flush() bool {
	for _, o := range q.waiting {
		if !o.contextOnly && !q.yield(q.linter.finish(o), nil) {
			return false
		}
		for _, failure := range o.failures {
			if !q.yield(Result{Dir: o.result.Dir}, failure) {
				return false
			}
		}
	}
	q.waiting = nil
	return true
}

// checkListing runs the listing rules once for each target that some selected member has.
func (l *Linter) checkListing(members []*outcome) {
	var done []string
	holders := map[string]*outcome{} // of the findings about the whole listing, by message
	for _, member := range members {
		for _, entry := range member.entries {
			if !member.contextOnly && !slices.Contains(done, entry.target.Name) {
				done = append(done, entry.target.Name)
				l.checkTarget(members, entry.target, member.settings.limits, holders)
			}
		}
	}
}

func (l *Linter) checkTarget(members []*outcome, target *profile.Profile, limits analysis.Limits, holders map[string]*outcome) {
	pass := analysis.ListingPass{Target: target, Limits: limits}
	var owners []*outcome
	for _, member := range members {
		i := slices.IndexFunc(member.entries, func(entry listed) bool { return entry.target.Name == target.Name })
		if i >= 0 {
			pass.Skills, owners = append(pass.Skills, member.entries[i].facts), append(owners, member)
		} else {
			// A neighbour with another target, such as one without workflows, still competes for requests.
			neighbour := member.entries[0].facts
			pass.Skills, owners = append(pass.Skills, analysis.Facts{Folder: neighbour.Folder, Description: neighbour.Description, Tokens: neighbour.Tokens}), append(owners, nil)
		}
	}
	for i := range l.rules {
		rule := &l.rules[i]
		if rule.Engine.CheckListing == nil || !slices.ContainsFunc(owners, func(o *outcome) bool { return o != nil && o.settings.runs(rule, target) }) {
			continue
		}
		pass.Report = func(skill int, at analysis.Place, d analysis.Diagnostic) {
			if o := owners[skill]; o != nil && !o.contextOnly && o.settings.runs(rule, target) {
				if at == analysis.AtListing {
					o = cmp.Or(holders[d.Message], o)
					holders[d.Message] = o
				}
				o.addFromListing(rule, target, at, d)
			}
		}
		rule.Engine.CheckListing(&pass)
	}
}

func (o *outcome) addFromListing(rule *rules.Rule, target *profile.Profile, at analysis.Place, d analysis.Diagnostic) {
	added := draft{
		place: o.places[min(at, analysis.AtDescription)], rule: rule, level: o.settings.severity(rule, target, d), message: d.Message, help: d.Help,
		subject: d.Subject, size: d.Size, targets: []*profile.Profile{target}, aboutListing: at == analysis.AtListing,
	}
	if o.ignores.hide(rule, added.file, added.offset) {
		return
	}
	if i := slices.IndexFunc(o.drafts, func(other draft) bool {
		return other.rule == rule && other.level == added.level && other.message == added.message
	}); i >= 0 {
		o.drafts[i].targets = append(o.drafts[i].targets, target)
	} else {
		o.drafts = append(o.drafts, added)
	}
}
