package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var bodyEmpty = Rule{
	ID:       "body-empty",
	Summary:  "The skill has no instructions.",
	Severity: Warning,
	Doc:      "The model picks the skill and is told nothing. A body that holds only the skill's title or comments counts as empty. Abhed skips a skill with no body at all, so there that is an error.",
	Engine: analysis.Rule{Check: checkBodyPresent, Example: analysis.Example{
		Bad: file("trip/SKILL.md", "---\n"+exampleName+exampleDescription+"---\n"), Good: withBody(exampleBody),
	}},
}

func checkBodyPresent(p *analysis.Pass) {
	s, body := p.Skill, p.Skill.Body()
	const help = "Write the steps that the model should follow below the frontmatter."
	problem, refused := p.View.Problem(profile.EmptyBody)
	switch {
	case !s.Header.Found() && !refused:
	case body.Start == body.End || refused:
		d := analysis.Diagnostic{Span: s.Header.Closing.Span, Message: "the skill has no instructions after its frontmatter, so choosing it will tell the model nothing"}
		if refused {
			d = asDiagnostic(p, problem)
		}
		d.Help = help
		p.Report(d)
	case !hasInstructions(p):
		p.Report(analysis.Diagnostic{Span: bodyStart(s), Severity: Warning, Message: "the body has no instructions, so choosing the skill will tell the model nothing", Help: help})
	}
}
