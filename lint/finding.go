package lint

import (
	"cmp"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// finding is a diagnostic on its way through the engine, with the targets that it holds for.
// Once it is placed it no longer refers to its file, so that the file's text can be let go.
type finding struct {
	analysis.Diagnostic
	place
	rule    *rules.Rule
	targets []*profile.Profile
	// inNewestEdition is the severity that it would have there.
	inNewestEdition rules.Severity
	// becomesAdvice is set if it is only info there, whatever inNewestEdition says of its gravity.
	becomesAdvice bool
	// listing is the listing's folder, for a finding about a listing as a whole.
	listing string
	fix     *Fix
	// movedIn is the revision that may have moved it away from its ignore comment.
	movedIn int
}

// findings gathers what the targets of one skill report.
type findings struct {
	list []finding
	at   map[spot][]int // indexes into list
}

type spot struct {
	rule          *rules.Rule
	file, subject string
	offset        int
}

// add joins f to an equal finding, at the higher of the two severities.
// Where two targets say different things of one fault, the graver is kept, and both if they are as grave.
func (all *findings) add(f finding) {
	here := spot{f.rule, f.file, f.Subject, f.offset}
	for _, i := range all.at[here] {
		if other := &all.list[i]; other.Message == f.Message && other.Help == f.Help {
			other.join(f)
			return
		}
	}
	for _, i := range all.at[here] {
		if other := &all.list[i]; other.inNewestEdition != f.inNewestEdition && !slices.Contains(other.targets, f.targets[0]) {
			if f.Severity > other.Severity || f.Severity == other.Severity && f.inNewestEdition > other.inNewestEdition {
				*other = f
			}
			return
		}
	}
	if all.at == nil {
		all.at = map[spot][]int{}
	}
	all.at[here], all.list = append(all.at[here], len(all.list)), append(all.list, f)
}

func (f *finding) join(equal finding) {
	f.Severity, f.inNewestEdition = max(f.Severity, equal.Severity), max(f.inNewestEdition, equal.inNewestEdition)
	f.NewlyCaught, f.becomesAdvice = f.NewlyCaught && equal.NewlyCaught, f.becomesAdvice && equal.becomesAdvice
	if !slices.Contains(f.targets, equal.targets[0]) {
		f.targets = append(f.targets, equal.targets[0])
	}
}

// collector takes the diagnostics about one skill or manifest, and keeps those that the user wants.
type collector struct {
	findings
	linter   *Linter
	settings *settings
	dir      string
	ignores  ignores
}

// report takes a diagnostic whose file and offset are given by at.
func (c *collector) report(rule *rules.Rule, target *profile.Profile, at place, d analysis.Diagnostic) {
	if f, wanted := c.grade(rule, target, at, d); wanted {
		c.add(f)
	}
}

func (c *collector) grade(rule *rules.Rule, target *profile.Profile, at place, d analysis.Diagnostic) (f finding, wanted bool) {
	if d.Excuse != "" || d.SilentFrom > 0 {
		d.AdviceFrom = cmp.Or(d.AdviceFrom, d.SilentFrom, excusesFrom)
	}
	f = finding{Diagnostic: d, place: at, rule: rule, targets: []*profile.Profile{target}}
	f.Severity, f.inNewestEdition = c.settings.severity(rule, target, d)
	f.becomesAdvice = d.AdviceFrom > 0 && c.settings.severities[rule.ID] == 0
	// A comment that was written for a finding is still in use when a later edition is silent on it.
	wanted = f.Severity != rules.Off && !c.ignores.hideWhole(&f) && !c.settings.silences(rule, d.SilentFrom) && !c.linter.excludes(c.dir, at.file)
	return f, wanted
}
