package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var workflowUndeclared = Rule{
	ID:       "workflow-undeclared",
	Summary:  "No entry names a workflow file, so the model is never offered it.",
	Severity: Error,
	FixDoc:   "Unsafe: declares the file, which switches the workflow on.",
	Doc: "The runtime does not scan `workflows/`. Older versions of GemiHub did, so a legacy skill may hold files that once worked. " +
		"A file that a declared workflow or a neighbouring skill calls is not reported, nor are CI templates and notes.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkUndeclared, Example: analysis.Example{
		Bad: withBody(exampleBody) + exampleWorkflow, Good: exampleHost + exampleWorkflow,
	}},
}

func checkUndeclared(p *analysis.Pass) {
	if p.Skill.Capabilities().YAML == nil && hasMisspelt(p, capability.Workflows) {
		return
	}
	for _, name := range p.Target.Host.Undeclared(p.Skill) {
		file, err := p.Skill.Folder.Read(name)
		if err != nil {
			continue
		}
		p.Report(analysis.Diagnostic{
			File: file, Span: firstLine(file), Subject: name,
			Message: "SKILL.md does not declare this workflow, so " + runtime + " will never offer it to the model",
			Help:    "Declare it with skillcheck migrate --write --add-undeclared, or delete the file.",
			Fix:     func() *source.Fix { return migration.Declare(p.Skill, p.Target, name) },
		})
	}
}
