package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
)

var stepNumber = Rule{
	ID:       "step-number",
	Summary:  "Numbered headings repeat or skip a number.",
	Severity: Warning,
	Edition:  2,
	Doc: "It is a warning when the body sends the model to that step by its number, as in \"go back to step 2\", and info otherwise. " +
		"Steps such as 2a and 2b, alternatives, a count that starts again, and a gap among sections that only have a number or that start past 2 are fine.",
	Engine: analysis.Rule{Check: checkStepNumbers, SameOnEveryTarget: true, Example: analysis.Example{
		Bad:  withBody("## Step 1: Dates\n\nAsk, then go to step 2.\n\n## Step 3: Fares\n\nCompare them."),
		Good: withBody("## Step 1: Dates\n\nAsk, then go to step 2.\n\n## Step 2: Fares\n\nCompare them."),
	}},
}

func checkStepNumbers(p *analysis.Pass) {
	file, text := p.Skill.File, p.Skill.Body().Of(p.Skill.File.Text)
	for _, slip := range body.Misnumberings(text, p.Skill.Markdown().Headings) {
		step := fmt.Sprintf("%s %d", cmp.Or(strings.ToLower(slip.Word), "section"), slip.Number)
		previous := quote(slip.Previous.Text) + " on " + lineOf(file, slip.Previous.Span)
		d := analysis.Diagnostic{
			Span:    slip.Heading.Span,
			Message: "there is no " + step + " between " + previous + " and this heading",
			Help:    "Put back the step that is missing, or renumber the headings and what refers to them.",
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
