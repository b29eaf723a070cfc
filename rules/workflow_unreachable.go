package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var workflowUnreachable = Rule{
	ID:       "workflow-unreachable",
	Summary:  "No path leads to a node.",
	Severity: Warning,
	Doc:      "The node never runs. Unreachable nodes in a row are one finding.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkReachable, Example: workflowExample(
		exampleNode+"    next: end\n  - type: drive-file\n    path: hotels.md\n    content: \"{{hotels}}\"\n", exampleNode+"  - type: drive-file\n    path: hotels.md\n    content: \"{{hotels}}\"\n")},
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
			if i-first == 1 && onlyMarksEnd(use.Nodes[first]) {
				continue
			}
			help := "Point a next, trueNext or falseNext at it, or delete it."
			if use.Nodes[first].ID == "end" {
				help = `Give it another id: any edge to "end" stops the run.`
			}
			which := "the node " + quote(use.Nodes[first].ID)
			if i-first > 1 {
				which += " or the " + counted(i-first-1, "node") + " after it"
			}
			report(analysis.Diagnostic{
				Span:        use.Nodes[first].Head(),
				NewlyCaught: use.Nodes[first].ID == "end",
				Message:     "nothing leads to " + which + ", so that part of the workflow will never run",
				Help:        help,
			})
		}
	})
}

// onlyMarksEnd reports whether nothing is lost if node never runs.
func onlyMarksEnd(node *workflow.Node) bool {
	return node.Action == workflow.Stop || node.ID == "end" && !node.MayChange() && len(node.Sets) == 0
}
