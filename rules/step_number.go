package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
)

var stepNumber = Rule{
	ID:       "step-number",
	Summary:  "Numbered headings repeat or skip a number.",
	Severity: Warning,
	Edition:  2,
	Doc: "It is a warning when the body sends the model to that step by its number, as in \"go back to step 2\", and info otherwise. " +
		"Steps such as 2a and 2b, alternatives, a count that starts again, a step that is laid out in a reference, and a gap among sections that only have a number or that start past 2 are fine.",
	Engine: analysis.Rule{Check: checkStepNumbers, SameOnEveryTarget: true, Example: analysis.Example{
		Bad:  withBody("## Step 1: Dates\n\nAsk, then go to step 2.\n\n## Step 3: Fares\n\nCompare them."),
		Good: withBody("## Step 1: Dates\n\nAsk, then go to step 2.\n\n## Step 2: Fares\n\nCompare them."),
	}},
}

func checkStepNumbers(p *analysis.Pass) {
	file, text := p.Skill.File, p.Skill.Body().Of(p.Skill.File.Text)
	for _, slip := range body.Misnumberings(text, p.Skill.Markdown().Headings) {
		if !slip.IsRepeat && isInReference(p, slip) {
			continue
		}
		step := fmt.Sprintf("%s %d%s", cmp.Or(strings.ToLower(slip.Word), "section"), slip.Number, slip.Part)
		previous := quote(slip.Previous.Text) + " on " + lineOf(file, slip.Previous.Span)
		d := analysis.Diagnostic{
			Span:    slip.Heading.Span,
			Message: "there is no " + step + " between " + previous + " and this heading",
			Help:    "Put back the step that is missing, or renumber the headings and what refers to them.",
		}
		if slip.IsNewlyRead {
			d.Revision = 2
		}
		if slip.IsRepeat {
			d.Message, d.Help = "this heading and "+previous+" are both "+step, "Renumber the headings, and what refers to them."
		}
		if slip.IsCited(text) {
			d.Message += ", so the model cannot tell where to go when the body refers to " + step
		} else {
			d.Severity = Info
		}
		p.Report(d)
	}
}

// isInReference reports whether a step that the body skips is laid out in a document that it leads to, and that has no count of its own.
func isInReference(p *analysis.Pass, gap body.Misnumbering) bool {
	return slices.ContainsFunc(p.Skill.References(reference.Options{}).Reached, func(name string) bool {
		if !reference.IsChecked(name) {
			return false
		}
		file, err := p.Skill.Folder.Read(name)
		return err == nil && body.Introduces(file.Text, gap.Word, gap.Number) && (gap.Number == 1 || !body.Introduces(file.Text, gap.Word, 1))
	})
}
