package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var workflowNodeType = Rule{
	ID:       "workflow-node-type",
	Summary:  "A node's type is unknown, so the runtime drops the node.",
	Severity: Error,
	Doc:      "Nothing reports the drop. A local GemiHub run stops at the gap and reports success.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkNodeTypes, Example: workflowExample(
		exampleNode+"  - type: drive-fiel\n    path: hotels.md\n", exampleNode+"  - type: drive-file\n    path: hotels.md\n")},
}

func checkNodeTypes(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		for _, node := range use.Dropped {
			d := analysis.Diagnostic{
				Span:    workflow.HeadOf(node),
				Message: "this node has no type, so " + runtime + " will leave it out and report no error",
				Help:    `Give it a "type:" line, such as "type: command".`,
			}
			if written := node.Get("type"); written.Display() != "" {
				nearest, _ := suggest.Nearest(written.Display(), use.Dialect.TypeNames())
				d.Span, d.Help = written.Span, "The nearest type that it knows is "+quote(nearest)+"."
				d.Message = "there is no node type " + quote(written.Display()) + ", so " + runtime + " will leave this node out and report no error"
			}
			report(d)
		}
	})
}
