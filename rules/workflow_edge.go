package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var workflowEdge = Rule{
	ID:       "workflow-edge",
	Summary:  "An edge leads to no node, or a branch cannot be decided.",
	Severity: Error,
	Doc: "An edge to an unknown id, or an `if` or `while` without `trueNext`, stops the whole file from loading. " +
		"A condition needs exactly one of `==`, `!=`, `<=`, `>=`, `<`, `>` or `contains`.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkEdges, Example: workflowExample(exampleNode+"    next: finish\n", exampleNode+"    next: end\n")},
}

func checkEdges(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		for _, fault := range use.Faults {
			if fault.Kind == workflow.BadEdge || fault.Kind == workflow.NoTrueNext || fault.Kind == workflow.BackwardEdge {
				report(analysis.Diagnostic{Span: fault.Span, NewlyCaught: fault.Kind == workflow.BackwardEdge, Message: cannotLoad + fault.Problem, Help: fault.Advice})
			}
		}
	})
	eachNode(p, func(_ workflowUse, node *workflow.Node, report func(analysis.Diagnostic)) {
		if condition := node.YAML.Get("condition"); node.Branches() && condition.Display() != "" && !node.HasOperator() && !node.HasUnquoted() {
			report(analysis.Diagnostic{
				Span:    condition.Span,
				Message: "the run will fail here, because the condition is not one comparison",
				Help:    `Use exactly one operator: ==, !=, <=, >=, <, > or contains, as in "{{answer}} == yes". To test two things, use two if nodes.`,
			})
		}
	})
}
