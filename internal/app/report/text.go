package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

var severityColours = map[rules.Severity]color.Attribute{rules.Error: color.FgRed, rules.Warning: color.FgYellow, rules.Info: color.FgCyan}

const (
	// mostAlike is in how many skills one fault is shown in full. A template can put it into thousands.
	mostAlike = 10
	// longRun is the number of findings from which a run ends with a count for each rule.
	longRun = 20
)

// textFindings writes for a person.
type textFindings struct {
	Settings
	faults map[string]*fault // by rule and message
	common []*fault          // those that passed mostAlike, in that order
}

// fault is what findings with the same words have in common.
type fault struct {
	first   lint.Finding
	skills  int
	lastDir string
}

func newText(settings Settings) Findings {
	return &textFindings{Settings: settings, faults: map[string]*fault{}}
}

func (t *textFindings) Add(result lint.Result) {
	for _, finding := range result.Findings {
		key := finding.Rule + finding.Severity.String() + finding.Message
		same := t.faults[key]
		if same == nil {
			same = &fault{first: lint.Finding{Rule: finding.Rule, Severity: finding.Severity, Message: finding.Message}}
			t.faults[key] = same
		}
		if same.skills == 0 || same.lastDir != result.Dir {
			if same.skills, same.lastDir = same.skills+1, result.Dir; same.skills == mostAlike+1 {
				t.common = append(t.common, same)
			}
		}
		if same.skills <= mostAlike {
			_, _ = io.WriteString(t.Out, Finding(finding, t.Style)+"\n")
		}
	}
}

func (t *textFindings) Close(totals Totals) error {
	for _, same := range t.common {
		_, _ = fmt.Fprintf(t.Out, "In %s: %s\n", Plural(same.skills-mostAlike, "more skill"), verdict(same.first, t.Style))
	}
	if len(t.common) > 0 {
		_, _ = io.WriteString(t.Out, "--format short lists each of those.\n\n")
	}
	if totals.Errors+totals.Warnings+totals.Infos >= longRun {
		_, _ = io.WriteString(t.Out, totals.statistics(t.Style)+"\n")
	}
	_, err := fmt.Fprintln(t.Out, totals)
	return err
}

// shortFindings writes one line for each finding.
type shortFindings struct{ Settings }

func newShort(settings Settings) Findings { return shortFindings{settings} }

func (s shortFindings) Add(result lint.Result) {
	for _, finding := range result.Findings {
		_, _ = io.WriteString(s.Out, headline(finding, s.Style))
	}
}

func (s shortFindings) Close(totals Totals) error {
	_, err := fmt.Fprintln(s.Out, totals)
	return err
}

func verdict(f lint.Finding, style Style) string {
	return style.paint(f.Severity.String()+":", color.Bold, severityColours[f.Severity]) + " " + Visible(f.Message) + " " + style.paint("["+f.Rule+"]", color.Faint)
}

func headline(f lint.Finding, style Style) string {
	return style.paint(fmt.Sprintf("%s:%d:%d:", Visible(f.Path), f.Line, f.Column), color.Bold) + " " + verdict(f, style) + "\n"
}

// Finding renders one finding: its line, the source with the range marked, and what to do.
func Finding(f lint.Finding, style Style) string {
	var out strings.Builder
	tint := severityColours[f.Severity]
	out.WriteString(headline(f, style))
	if line := f.Excerpt.Before + f.Excerpt.Marked + f.Excerpt.After; line != "" {
		number := strconv.Itoa(f.Line)
		// The gutter goes first, so that the text cannot start a line.
		whole, before := Visible("| "+line), uniseg.StringWidth(Visible("| "+f.Excerpt.Before))
		marked := uniseg.StringWidth(Visible("| "+f.Excerpt.Before+f.Excerpt.Marked)) - before
		fmt.Fprintf(&out, "  %s %s\n  %s |%s%s\n", number, whole, strings.Repeat(" ", len(number)),
			strings.Repeat(" ", before-1), style.paint(strings.Repeat("^", max(1, marked)), tint))
	}
	if f.Help != "" {
		fmt.Fprintf(&out, "  %s %s\n", style.paint("help:", color.Bold), Visible(f.Help))
	}
	if later := f.Engine.InNewestEdition; later > f.Severity {
		fmt.Fprintf(&out, "  %s %s\n", style.paint(fmt.Sprintf("with --edition %d:", rules.NewestEdition), color.Bold), style.paint(later.String(), severityColours[later]))
	}
	if f.Fix != nil {
		fmt.Fprintf(&out, "  %s %s\n", style.paint(fixLabel(f.Fix), color.FgGreen), Visible(f.Fix.Title))
	}
	return out.String()
}

// fixLabel names the flags that make a fix.
func fixLabel(fix *lint.Fix) string {
	if fix.Safe {
		return "--fix:"
	}
	return "--fix --unsafe-fixes:"
}
