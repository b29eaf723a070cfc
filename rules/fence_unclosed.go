package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var fenceUnclosed = Rule{
	ID:       "fence-unclosed",
	Summary:  "A code fence swallows the rest of the file.",
	Severity: Warning,
	Doc:      "What follows reads as code and not as instructions. The cause is often an example that holds a fence of its own, inside a fence that is no longer than that one.",
	Engine: analysis.Rule{Check: checkFences, Example: analysis.Example{
		Bad: withBody("```sh\nfares --all\n\nThen book the cheapest."), Good: withBody("```sh\nfares --all\n```\n\nThen book the cheapest."),
	}},
}

func checkFences(p *analysis.Pass) {
	s, fences := p.Skill, p.Skill.Markdown().Fences
	if len(fences) == 0 {
		return
	}
	last := fences[len(fences)-1]
	if last.Closed || last.End < s.Body().End || source.IsBlank(last.Content.Of(s.File.Text)) || p.Target.Host != nil && last.Info == capability.Tag {
		return
	}
	help := "End the code block with a line of the same backticks or tildes that start it."
	if last.Info == "" && len(fences) > 1 {
		help = "If an earlier code block has another inside it, start and end the outer one with four backticks. Otherwise close this one."
	}
	p.Report(analysis.Diagnostic{
		Span: last.Opening, Help: help,
		Message: "the code block that starts here is never closed, so the rest of the file reads as code and not as instructions",
	})
}
