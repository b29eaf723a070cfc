// Package report writes results for people and programs. A skill's text stays text in every format.
package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// Findings writes one run of lint in some format. Paths in what it is given are already those to show.
// A failed write is left to the io.Writer to remember.
type Findings interface {
	Add(lint.Result)
	Close(Totals) error
}

// Settings are what the formats need to know.
type Settings struct {
	Out     io.Writer
	Style   Style
	Version func() string
	// Getenv reads the environment.
	Getenv func(name string) string
}

// Formats makes each format's writer, by the name that --format takes.
var Formats = map[string]func(Settings) Findings{
	"text":   newText,
	"short":  newShort,
	"json":   newJSON,
	"sarif":  newSARIF,
	"github": newGitHub,
}

// IsLintReport reports whether one of Formats wrote text: JSON by how it starts, and the rest by their closing line.
func IsLintReport(text string) bool {
	lastLine := source.LineAt(text, len(strings.TrimRight(text, "\r\n"))).Of(text)
	return strings.HasPrefix(text, `{"version": "2.1.0", `) || strings.HasPrefix(text, "{") && strings.Contains(text, `"findings": [`) && strings.Contains(text, `"skills": [`) ||
		strings.HasPrefix(lastLine, "Checked ") && source.ContainsAny(lastLine, " skill: ", " skills: ")
}

// Totals sum up a run.
type Totals struct {
	Skills, Errors, Warnings, Infos int
	Fixable, UnsafeFixable          int
	baseline.Tally
	FixedFiles int
	// FailOn is the severity at which a finding fails the run. LaterFailures counts those that reach it only in the newest edition.
	FailOn        rules.Severity
	LaterFailures int
	// LaterPasses counts those that reach it now, and not there.
	LaterPasses int

	byRule []ruleCount
	// shelved counts the skills that seem not to be in use, and shelf is the folder of the first.
	shelved int
	shelf   string
}

// Count adds one skill.
func (t *Totals) Count(result lint.Result) {
	if result.Path != "" {
		t.Skills++
	}
	for _, finding := range result.Findings {
		t.countRule(result.Dir, finding)
		if failOn := cmp.Or(t.FailOn, rules.Warning); finding.Severity < failOn && finding.Engine.InNewestEdition >= failOn {
			t.LaterFailures++
		} else if finding.Severity >= failOn && finding.Engine.InNewestEdition < failOn {
			t.LaterPasses++
		}
		switch finding.Severity {
		case rules.Error:
			t.Errors++
		case rules.Warning:
			t.Warnings++
		default:
			t.Infos++
		}
		if fix := finding.Fix; fix != nil && fix.Safe {
			t.Fixable++
		} else if fix != nil {
			t.UnsafeFixable++
		}
	}
}

// CountShelved adds a skill that lies in the folder shelf, unless that is "".
func (t *Totals) CountShelved(shelf string) {
	if shelf != "" {
		t.shelved, t.shelf = t.shelved+1, cmp.Or(t.shelf, shelf)
	}
}

// Reach reports whether there is a finding at or above level.
func (t Totals) Reach(level rules.Severity) bool {
	return t.Errors > 0 || t.Warnings > 0 && level <= rules.Warning || t.Infos > 0 && level <= rules.Info
}

// String is the closing line of a run.
func (t Totals) String() string {
	line := "Checked " + Plural(t.Skills, "skill") + ": "
	counts := fmt.Sprintf("%s, %s, %d info. ", Plural(t.Errors, "error"), Plural(t.Warnings, "warning"), t.Infos)
	switch {
	case !t.Reach(rules.Info):
		line += "no findings"
	case t.UnsafeFixable == 0:
		line += counts + fmt.Sprintf("%d can be fixed with --fix", t.Fixable)
	case t.Fixable == 0:
		line += counts + fmt.Sprintf("%d can be fixed with --fix --unsafe-fixes", t.UnsafeFixable)
	default:
		line += counts + fmt.Sprintf("%d can be fixed with --fix, and %d more with --unsafe-fixes", t.Fixable, t.UnsafeFixable)
	}
	if t.FixedFiles > 0 {
		line += ". Fixed " + Plural(t.FixedFiles, "file")
	}
	if t.Accepted > 0 {
		line += fmt.Sprintf(". The baseline hides %d", t.Accepted)
	}
	if t.Excused > 0 {
		line += fmt.Sprintf(". An earlier skillcheck wrote the baseline, so %d that it could not find count as info until you run --write-baseline again", t.Excused)
	}
	if t.shelved > 0 {
		line += fmt.Sprintf(`. Went lightly over %s in folders such as "%s"; name the folder for a full check`, Plural(t.shelved, "skill"), Visible(t.shelf))
	}
	return line + t.editionCost() + "."
}

// editionCost says what would fail in the newest edition, if that is anything new.
func (t Totals) editionCost() string {
	if t.LaterFailures == 0 {
		return ""
	}
	cost := fmt.Sprintf(". %d more would fail with --edition %d", t.LaterFailures, rules.NewestEdition)
	if t.LaterPasses > 0 {
		cost += fmt.Sprintf(", and %d would no longer", t.LaterPasses)
	}
	return cost
}

// Plural writes a count with its noun.
func Plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
