package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
)

var descriptionMissing = Rule{
	ID:       "description-missing",
	Summary:  "The skill has no description.",
	Severity: Error,
	Doc:      "The description is all that the model sees when it chooses a skill. Some runtimes reject a skill without one, and the rest list it with nothing to go by.",
	Engine: analysis.Rule{Check: checkDescriptionPresent, Example: analysis.Example{
		Bad: withHeader(exampleName), Good: withHeader(exampleName + exampleDescription),
	}},
}

func checkDescriptionPresent(p *analysis.Pass) {
	field, written := p.Skill.Field("description")
	if !p.Skill.Header.Readable() || strings.TrimSpace(field.Text+p.View.Description) != "" || !written && hasMisspelt(p, "description") {
		return
	}
	problem := "the skill has no description"
	if written {
		problem = "the description is empty"
	}
	effect := ", so the model will have little or nothing to choose it by"
	if p.View.Rejected != "" {
		effect = ", so " + runtime + " will skip the skill"
	}
	p.Report(analysis.Diagnostic{Span: p.Place("description"), Subject: "description", Message: problem + effect, Help: helpDescribe})
}
