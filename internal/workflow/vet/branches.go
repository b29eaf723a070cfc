package vet

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// checkBranch reports an if whose two ways come to the same.
func (c *checker) checkBranch(at int, node *workflow.Node) {
	if node.Action != workflow.Branch || len(c.Dropped) > 0 {
		return
	}
	whenTrue, whenFalse := node.Next[0], node.Next[1]
	if whenTrue == whenFalse {
		problem := Problem{
			Span: c.valueSpan(node, "trueNext"), Topic: Condition, Subject: node.ID,
			Message: "trueNext and falseNext lead to the same place, so this test decides nothing",
			Help:    `Point falseNext at the node to run when the condition does not hold, or at "end".`,
		}
		if node.Edges[1].Written == nil {
			problem.Message = "without falseNext the run goes on down the list, which is where trueNext leads too, so this test decides nothing"
		}
		c.add(problem)
		return
	}
	if min(whenTrue, whenFalse) > at {
		c.checkFallThrough(min(whenTrue, whenFalse), max(whenTrue, whenFalse))
	}
}

// checkFallThrough reports a branch that runs on into the other, which then undoes what it did.
func (c *checker) checkFallThrough(first, second int) {
	const longest = 50
	other, last := c.Nodes[second], c.Nodes[second-1]
	branch := c.Nodes[first:second]
	if len(branch) > longest || slices.ContainsFunc(branch, func(node *workflow.Node) bool {
		return len(node.Edges) != 1 || node.Edges[0].Written != nil || c.broken[node] || node.IsLast()
	}) {
		return
	}
	for _, write := range other.Sets {
		overwrites := !write.Ignored && !write.Implied && !write.Keeps && !other.Action.Asks() && !other.Uses(write.Name)
		if !overwrites || !slices.ContainsFunc(last.Sets, func(w workflow.Write) bool { return w.Name == write.Name }) {
			continue
		}
		c.add(Problem{
			Span: last.Head(), Topic: Condition, Subject: last.ID,
			Message: "after this node the run goes on into the other branch, " + quote(other.ID) + ", which sets " + quote(write.Name) + " again",
			Help:    `Give this node a next that leads past the other branch, or "next: end".`,
		})
		return
	}
}

// checkChoices reports a model's choice whose answers and edges are not the same set.
func (c *checker) checkChoices(_ int, node *workflow.Node) {
	filled, _ := workflow.Fill(node.Property("criteria"), '1')
	criteria, ok := js.Parse(filled).(*js.Object)
	if node.Action != workflow.Decide || node.Edges[0].Key != "branches" || !ok {
		return
	}
	if criteria.Len() != len(node.Edges) || slices.ContainsFunc(node.Edges, func(edge workflow.Edge) bool { return criteria.Get(edge.Choice) == nil }) {
		c.add(Problem{
			Span: c.valueSpan(node, "branches"), Topic: Condition, Level: severity.Error, Subject: node.ID,
			Message: "the run will fail here, because branches and criteria do not have the same keys", Help: "Give each key of criteria one branch.",
		})
	}
}
