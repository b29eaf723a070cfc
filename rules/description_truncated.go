package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var descriptionTruncated = Rule{
	ID:       "description-truncated",
	Summary:  "Part of the description is lost on its way to the model.",
	Severity: Error,
	FixDoc:   "Respells the description so that every target reads it whole.",
	Doc: "YAML ends an unquoted value at a space and `#`. The specification's reference tool ends the frontmatter at `---`, even inside a value. " +
		"Abhed and Focus read only the first line of a wrapped value. A `#` that looks like a real comment is not reported. In a workflow's description this is a warning.",
	Engine: analysis.Rule{Check: checkTruncated, Example: analysis.Example{
		Bad:  withDescription("Use when the user asks in #travel about fares or hotels."),
		Good: withDescription(`"Use when the user asks in #travel about fares or hotels."`),
	}},
}

// reportCutEntries covers the descriptions of workflows, which reach the model too.
func reportCutEntries(p *analysis.Pass) {
	for _, entry := range entries(p) {
		pair, ok := entry.YAML.Pair("description")
		if !ok {
			continue
		}
		if field := p.Skill.FieldOf(pair); field.Lost.End > field.Lost.Start && entry.YAML.Style == yamldoc.Plain {
			p.Report(analysis.Diagnostic{
				Span: field.Lost, Severity: Warning, Help: "Put the whole description in quotes.",
				Message: "YAML takes a space and # for the start of a comment, so the model will not see " + quote(field.Lost.Of(p.Skill.File.Text)),
				Fix:     analysis.Now(p.Edit("Put the description in quotes", source.Edit{Span: field.Written, Text: yamldoc.Quote(field.Text)})),
			})
		}
	}
}

func checkTruncated(p *analysis.Pass) {
	if p.Target.Host != nil {
		reportCutEntries(p)
	}
	r, text := readings(p.View, p.Skill)[1], p.Skill.File.Text
	d := analysis.Diagnostic{Span: p.Place(r.key), Subject: r.key, Fix: func() *source.Fix { return respell(p, r) }}
	switch r.loss(p) {
	case notLost:
		return
	case atHash:
		d.Span, d.Help = r.field.Lost, "Put the whole description in quotes."
		d.Message = "YAML takes a space and # for the start of a comment, so the model will not see " + quote(r.field.Lost.Of(text))
	case atDashes:
		_, rest, _ := strings.Cut(r.field.Text, skill.Marker)
		d.Message = runtime + " will end the frontmatter at the --- in the description, and lose " + quote(rest)
		d.Help = "Use a dash or a comma in its place."
	case atWrap:
		d.Kind, d.Help = profile.WrappedLine, "Put the description on one line."
		d.Message = runtime + " will read only the first line of the description, " + quote(r.read) + ", and lose " + quote(text[r.at.End:r.field.Value.End])
	}
	p.Report(d)
}
