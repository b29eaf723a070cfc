package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var workflowSyntax = Rule{
	ID:       "workflow-syntax",
	Summary:  "A workflow file cannot be read.",
	Severity: Error,
	Doc: "The file must be one YAML document with a `nodes` list; on Obsidian, inside one `workflow` fence. The model is offered the workflow anyway, and every call fails. " +
		"A repeated node id is a warning, since the file still runs.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkWorkflowSyntax, Example: workflowExample(
		"  - type: drive-read\n    path: {{city}}/hotels.md\n    saveTo: hotels\n", "  - type: drive-read\n    path: \"{{city}}/hotels.md\"\n    saveTo: hotels\n")},
}

func checkWorkflowSyntax(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		if use.File.Decoded() || !skill.HasLines(use.File.Text) {
			return
		}
		for _, fault := range use.Faults {
			d := analysis.Diagnostic{Span: fault.Span, Help: fault.Advice, Severity: Warning}
			switch fault.Kind {
			case workflow.Malformed:
				d.Severity, d.Message = Error, cannotLoad+fault.Problem
			case workflow.RepeatedID:
				d.Message = fault.Problem + ", so a next, trueNext or falseNext that names it will reach only the first"
				if use.Dialect.LaterIDWins {
					d.Message = fault.Problem + ", so this node will replace it, and the earlier one will never run"
				}
			case workflow.Reindented:
				d.Severity, d.Message = Info, "this is not valid YAML, because "+fault.Problem+"; "+runtime+" will repair it"
			case workflow.Unread:
				d.Message = "this workflow may fail to load, and was not checked further, because " + fault.Problem
			default:
				continue
			}
			report(d)
		}
	})
}
