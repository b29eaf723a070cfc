package rules

import (
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var descriptionTruncated = Rule{
	ID:       "description-truncated",
	Summary:  "Part of the description is lost on its way to the model.",
	Severity: Error,
	FixDoc:   "Respells the description so that every target reads it whole.",
	Doc: "YAML ends an unquoted value at a space and `#`. Claude Code and the specification's reference tool end the frontmatter at `---`, even inside a value. " +
		"Abhed and Focus read only the first line of a wrapped value. A `#` that looks like a real comment is not reported. In a workflow's description this is a warning. " +
		"From edition 2 it is info in a skill that only a person may start, and where a `#` loses only a closing number.",
	Engine: analysis.Rule{Check: checkTruncated, Example: analysis.Example{
		Bad:  withDescription("Use when the user asks in #travel about fares or hotels."),
		Good: withDescription(`"Use when the user asks in #travel about fares or hotels."`),
	}},
}

// reportCutEntries covers the descriptions of workflows, which reach the model too.
func reportCutEntries(p *analysis.Pass) {
	for _, entry := range entries(p) {
		pair, ok := entry.YAML.Pair("description")
		if !ok || entry.YAML.Style != yamldoc.Plain {
			continue
		}
		if field := p.Skill.FieldOf(pair); field.Lost.End > field.Lost.Start {
			p.Report(analysis.Diagnostic{
				Span: field.Lost, Severity: Warning, Help: "Put the whole description in quotes.",
				Message: profile.CutAtHash(field.Lost.Of(p.Skill.File.Text)),
				Fix:     analysis.Now(p.Edit("Put the description in quotes", source.Edit{Span: field.Written, Text: yamldoc.Quote(field.Text)})),
			})
		}
	}
}

func checkTruncated(p *analysis.Pass) {
	if p.Target.Host != nil {
		reportCutEntries(p)
	}
	reports(profile.CutDescription, func(p *analysis.Pass, problem profile.Problem, d *analysis.Diagnostic) bool {
		if p.View.Manual && problem.Effect.Loads() {
			d.AdviceFrom = 2 // no model chooses by it
		}
		if lost := problem.Span.Of(p.Skill.File.Text); strings.HasPrefix(strings.TrimSpace(lost), "#") && !strings.ContainsFunc(lost, unicode.IsLetter) {
			d.Excuse = "This matters little, since no word is lost."
		}
		return withRespelling(p, problem, d)
	})(p)
}
