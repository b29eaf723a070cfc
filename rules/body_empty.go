package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
)

var bodyEmpty = Rule{
	ID:       "body-empty",
	Summary:  "The skill has no instructions.",
	Severity: Warning,
	Doc:      "The model picks the skill and is told nothing. A body that holds only the skill's title or comments counts as empty.",
	Engine: analysis.Rule{Check: checkBodyPresent, Example: analysis.Example{
		Bad: file("trip/SKILL.md", "---\n"+exampleName+exampleDescription+"---\n"), Good: withBody(exampleBody),
	}},
}

func checkBodyPresent(p *analysis.Pass) {
	s, body := p.Skill, p.Skill.Body()
	const help = "Write the steps that the model should follow below the frontmatter."
	switch {
	case !s.Header.Found():
	case body.Start == body.End:
		effect := "choosing it will tell the model nothing"
		if p.View.Rejected != "" && p.Target.Load(s.WithText(s.File.Text+"\n"+exampleBody)).Rejected == "" {
			effect = runtime + " will skip it"
		}
		p.Report(analysis.Diagnostic{Span: s.Header.Closing.Span, Message: "the skill has no instructions after its frontmatter, so " + effect, Help: help})
	case !hasInstructions(p):
		p.Report(analysis.Diagnostic{Span: bodyStart(s), Severity: Warning, Message: "the body has no instructions, so choosing the skill will tell the model nothing", Help: help})
	}
}
