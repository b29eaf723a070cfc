package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var workflowNodeType = Rule{
	ID:       "workflow-node-type",
	Summary:  "A node's type is unknown, so the runtime drops the node.",
	Severity: Error,
	Doc:      "Nothing reports the drop. A local GemiHub run stops at the gap and reports success.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkNodeTypes, Example: workflowExample(
		exampleNode+"  - type: drive-fiel\n    path: hotels.md\n    content: \"{{hotels}}\"\n", exampleNode+"  - type: drive-file\n    path: hotels.md\n    content: \"{{hotels}}\"\n")},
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
				if twin, foreign := use.Dialect.Foreign[written.Display()]; twin != "" {
					d.Help = "That type is another runtime's. Here it is " + quote(twin) + "."
				} else if foreign {
					d.Help = "That type is another runtime's, and has no twin here. If the skill is for that runtime, name it with --target."
				}
			} else if key := misspeltType(node); key != "" {
				d.Help = "Write type in place of " + quote(key) + "."
			}
			report(d)
		}
	})
}

func misspeltType(node *yamldoc.Node) string {
	for _, pair := range node.Pairs {
		if _, edits := suggest.Nearest(pair.Key.Text, []string{"type"}); edits <= 1 && pair.Key.Text != "type" {
			return pair.Key.Text
		}
	}
	return ""
}
