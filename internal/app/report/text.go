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

type textFindings struct{ Settings }

func newText(settings Settings) Findings { return textFindings{settings} }

var severityColours = map[rules.Severity]color.Attribute{rules.Error: color.FgRed, rules.Warning: color.FgYellow, rules.Info: color.FgCyan}

func (t textFindings) Add(result lint.Result) {
	for _, finding := range result.Findings {
		_, _ = io.WriteString(t.Out, Finding(finding, t.Style)+"\n")
	}
}

func (t textFindings) Close(totals Totals) error {
	_, err := fmt.Fprintln(t.Out, totals)
	return err
}

// Finding renders one finding: its line, the source with the range marked, and what to do.
func Finding(f lint.Finding, style Style) string {
	var out strings.Builder
	tint := severityColours[f.Severity]
	fmt.Fprintf(&out, "%s %s %s %s\n", style.paint(fmt.Sprintf("%s:%d:%d:", Visible(f.Path), f.Line, f.Column), color.Bold),
		style.paint(f.Severity.String()+":", color.Bold, tint), Visible(f.Message), style.paint("["+f.Rule+"]", color.Faint))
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
