package workspace

import (
	"fmt"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// IsAboutListing reports whether a finding depends on a skill's neighbours.
func IsAboutListing(f lint.Finding) bool {
	rule, _ := rules.Lookup(f.Rule)
	return rule.Engine.CheckListing != nil
}

// mostPerRule is how many findings of one rule and severity are shown for a skill.
const mostPerRule = 50

// ForDisplay shortens one skill's findings. The last that is shown of a rule counts the rest.
// Baselines, totals and exit codes go by the whole list.
func ForDisplay(findings []lint.Finding) []lint.Finding {
	if len(findings) <= mostPerRule {
		return findings
	}
	type kind struct {
		rule     string
		severity rules.Severity
	}
	totals, seen := map[kind]int{}, map[kind]int{}
	for _, f := range findings {
		totals[kind{f.Rule, f.Severity}]++
	}
	var shown []lint.Finding
	for _, f := range findings {
		k := kind{f.Rule, f.Severity}
		if seen[k]++; seen[k] == mostPerRule && totals[k] > mostPerRule {
			f.Message += fmt.Sprintf(" (%d more like it in this skill are not shown)", totals[k]-mostPerRule)
		}
		if seen[k] <= mostPerRule {
			shown = append(shown, f)
		}
	}
	return shown
}
