package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
)

var bodyPlaceholder = Rule{
	ID:       "body-placeholder",
	Summary:  "The body still has a scaffold's prompts where its instructions should be.",
	Severity: Warning,
	Edition:  2,
	Doc: "The model is given lines such as `[TODO: write the steps]` as its instructions. Code, comments, sections that show a template " +
		"and skills that are named as templates are passed over.",
	Engine: analysis.Rule{Check: checkScaffold, SameOnEveryTarget: true, Example: analysis.Example{
		Bad: withBody("## Steps\n\n[TODO: write the steps]"), Good: withBody("## Steps\n\n" + exampleBody),
	}},
}

func checkScaffold(p *analysis.Pass) {
	s := p.Skill
	prompts := body.Prompts(s.File.Text, s.Body(), s.Markdown())
	if len(prompts) == 0 || body.IsTemplate(s.Folder.Dir) {
		return
	}
	p.Report(analysis.Diagnostic{
		Span: prompts[0], Subject: "body",
		Message: quote(prompts[0].Of(s.File.Text)) + " is left from a scaffold, so the model is asked to write the skill instead of being told what to do",
		Help:    "Write the instructions, or remove the line." + alsoOn(s.File, prompts[1:]),
	})
}
