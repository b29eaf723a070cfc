package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
)

var workflowUnmentioned = Rule{
	ID:       "workflow-unmentioned",
	Summary:  "The body says nothing of a declared workflow or its result.",
	Severity: Info,
	Doc:      "The model gets the workflow's variables back, and only the body can tell it what to do with them. Naming the workflow or one of its results is enough.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkMentioned, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withBody(exampleBlock + "\n" + exampleBody), Good: exampleHost,
	}},
}

func checkMentioned(p *analysis.Pass) {
	const mostEntries = 200 // each one searches the body
	all := entries(p)
	if len(all) == 0 || len(all) > mostEntries || !hasInstructions(p) {
		return
	}
	text := p.Skill.File.Text[p.Skill.BodyStart():]
	if block := p.Skill.Capabilities().Block; block != nil {
		text = p.Skill.File.Text[p.Skill.BodyStart():block.Opening.Start] + p.Skill.File.Text[block.Closing.Next:]
	}
	body := words(text)
	if strings.Contains(body, " workflows ") || len(all) == 1 && strings.Contains(body, " workflow ") || strings.Contains(text, "ワークフロー") || strings.Contains(text, "工作流") {
		return
	}
	for _, use := range p.Workflows() {
		if use.Entry == nil || !use.Parses {
			continue
		}
		names := append([]string{p.Target.Host.Stem(capability.CleanPath(use.Entry.Path)), use.Entry.Name(), use.Name}, results(use.Workflow)...)
		if !slices.ContainsFunc(names[:min(len(names), 50)], func(name string) bool {
			return name != "" && (strings.Contains(body, words(name)) || words(name) == "  " && strings.Contains(text, name))
		}) {
			p.Report(analysis.Diagnostic{
				Span:    pathSpan(*use.Entry),
				Message: "the body never mentions this workflow or its result, so the model is not told when to run it or how to present what comes back",
				Help:    "Add a sentence that names the workflow and says what to do with its result.",
			})
		}
	}
}
