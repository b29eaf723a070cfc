package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var graphRules = []Rule{{
	ID:       "workflow-syntax",
	Summary:  "A workflow file cannot be read.",
	Severity: Error,
	Doc: "The file must be one YAML document with a `nodes` list; on Obsidian, inside one `workflow` fence. The model is offered the workflow anyway, and every call fails. " +
		"A repeated node id is a warning, since the file still runs.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkWorkflowSyntax, Example: workflowExample(
		"  - type: drive-read\n    path: {{city}}/hotels.md\n    saveTo: hotels\n", "  - type: drive-read\n    path: \"{{city}}/hotels.md\"\n    saveTo: hotels\n")},
}, {
	ID:       "workflow-edge",
	Summary:  "An edge leads to no node, or a branch cannot be decided.",
	Severity: Error,
	Doc: "An edge to an unknown id, or an `if` or `while` without `trueNext`, stops the whole file from loading. " +
		"A condition needs exactly one of `==`, `!=`, `<=`, `>=`, `<`, `>` or `contains`.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkEdges, Example: workflowExample(exampleNode+"    next: finish\n", exampleNode+"    next: end\n")},
}, {
	ID:       "workflow-unreachable",
	Summary:  "No path leads to a node.",
	Severity: Warning,
	Doc:      "The node never runs. Unreachable nodes in a row are one finding.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkReachable, Example: workflowExample(
		exampleNode+"    next: end\n  - type: drive-file\n    path: hotels.md\n", exampleNode+"  - type: drive-file\n    path: hotels.md\n")},
}}

const cannotLoad = "every call of this workflow will fail, because "

func checkWorkflowSyntax(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		if !skill.IsUTF8(use.File.Text) {
			return
		}
		for _, fault := range use.Faults {
			d := analysis.Diagnostic{Span: fault.Span, Help: fault.Advice, Severity: Warning}
			switch fault.Kind {
			case workflow.Malformed:
				d.Severity, d.Message = Error, cannotLoad+fault.Problem
			case workflow.RepeatedID:
				d.Message = fault.Problem + ", so a next, trueNext or falseNext that names it will reach only the first"
			case workflow.Unread:
				d.Message = "this workflow may fail to load, and was not checked further, because " + fault.Problem
			default:
				continue
			}
			report(d)
		}
	})
}

func checkEdges(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		for _, fault := range use.Faults {
			switch fault.Kind {
			case workflow.BadEdge:
				report(analysis.Diagnostic{Span: fault.Span, Message: cannotLoad + fault.Problem, Help: fault.Advice})
			case workflow.BackwardEdge:
				report(analysis.Diagnostic{Span: fault.Span, Severity: Warning, Message: "Obsidian's LLM Hub plugin will refuse this workflow, because " + fault.Problem, Help: fault.Advice})
			default:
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

func checkReachable(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		// A repeated id can cut its node off, and is then the fault to mend.
		firstWithID := map[string]int{}
		for i, node := range slices.Backward(use.Nodes) {
			firstWithID[node.ID] = i
		}
		for i := 1; use.Parses && i < len(use.Nodes); i++ {
			first := i
			for i < len(use.Nodes) && !use.Nodes[i].Reachable {
				i++
			}
			if i == first || firstWithID[use.Nodes[first].ID] != first {
				continue
			}
			which := "the node " + quote(use.Nodes[first].ID)
			if i-first > 1 {
				which += " or the " + counted(i-first-1, "node") + " after it"
			}
			report(analysis.Diagnostic{
				Span:    use.Nodes[first].Head(),
				Message: "nothing leads to " + which + ", so that part of the workflow will never run",
				Help:    "Point a next, trueNext or falseNext at it, or delete it.",
			})
		}
	})
}
