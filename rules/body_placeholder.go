package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
)

var bodyPlaceholder = Rule{
	ID:       "body-placeholder",
	Summary:  "The body still has a scaffold's prompts where its instructions should be.",
	Severity: Warning,
	Edition:  2,
	Doc: "The model is given lines such as `[TODO: write the steps]` as its instructions, or nothing but `TBD` or the like. Code, comments, sections that show a template " +
		"and skills that are named as templates are passed over.",
	Engine: analysis.Rule{Check: checkScaffold, SameOnEveryTarget: true, Example: analysis.Example{
		Bad: withBody("## Steps\n\n[TODO: write the steps]"), Good: withBody("## Steps\n\n" + exampleBody),
	}},
}

func checkScaffold(p *analysis.Pass) {
	s := p.Skill
	if body.IsTemplate(s.Folder.Dir) {
		return
	}
	prompts := body.Prompts(s.File.Text, s.Body(), s.Markdown())
	if len(prompts) == 0 {
		if line, isStub := body.Stub(s.File.Text, s.Body()); isStub {
			p.Report(analysis.Diagnostic{
				Span: line, Subject: "body", Revision: 2, Help: "Write the instructions, or move the skill out of the skills folder until they are ready.",
				Message: "the body has only " + quote(strings.TrimSpace(line.Of(s.File.Text))) + " in place of instructions, so choosing the skill will tell the model nothing",
			})
		}
		return
	}
	p.Report(analysis.Diagnostic{
		Span: prompts[0], Subject: "body",
		Message: quote(prompts[0].Of(s.File.Text)) + " is left from a scaffold, so the model is asked to write the skill instead of being told what to do",
		Help:    "Write the instructions, or remove the line." + alsoOn(s.File, prompts[1:]),
	})
}
