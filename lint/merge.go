package lint

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// raised is a diagnostic, with the targets that it holds for.
type raised struct {
	analysis.Diagnostic
	rule    *rules.Rule
	targets []*profile.Profile
}

// merged gathers what a skill's targets report.
type merged struct {
	list []raised
	at   map[spot][]int // indexes into list
}

type spot struct {
	rule, path, subject string
	span                source.Span
}

// add joins d to an equal diagnostic, at the higher of the two severities.
// Where two targets say different things of one fault, the graver is kept, and both if they are as grave.
func (m *merged) add(rule *rules.Rule, target *profile.Profile, d analysis.Diagnostic) {
	here := spot{rule.ID, d.File.Path, d.Subject, d.Span}
	own := raised{d, rule, []*profile.Profile{target}}
	for _, i := range m.at[here] {
		if other := &m.list[i]; other.Message == d.Message && other.Help == d.Help {
			if other.Severity = max(other.Severity, d.Severity); !slices.Contains(other.targets, target) {
				other.targets = append(other.targets, target)
			}
			return
		}
	}
	for _, i := range m.at[here] {
		if other := &m.list[i]; other.Severity != d.Severity && !slices.Contains(other.targets, target) {
			if d.Severity > other.Severity {
				*other = own
			}
			return
		}
	}
	m.at[here], m.list = append(m.at[here], len(m.list)), append(m.list, own)
}
