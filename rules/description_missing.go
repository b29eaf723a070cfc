package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var descriptionMissing = Rule{
	ID:       "description-missing",
	Summary:  "The skill has no description.",
	Severity: Error,
	Doc: "The description is all that the model sees when it chooses a skill. Most runtimes skip a skill without one. " +
		"Where it still loads, with nothing or with the start of its body in that place, this is a warning. From edition 2 it is info in a stub, whose body is only a TODO.",
	Engine: analysis.Rule{Check: reports(profile.NoDescription, weighLack), Example: analysis.Example{
		Bad: withHeader(exampleName), Good: withHeader(exampleName + exampleDescription),
	}},
}

func weighLack(p *analysis.Pass, _ profile.Problem, d *analysis.Diagnostic) bool {
	if body.IsStub(p.Skill.BodyText()) {
		d.AdviceFrom = 2
	}
	return !hasMisspelt(p, "description")
}
