package workflow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// link sets each node's successors.
func (w *Workflow) link(droppedIDs map[string]bool) {
	indexes := w.indexIDs()
	for i, node := range w.Nodes {
		node.Edges = node.writtenEdges()
		for e := range node.Edges {
			node.Next = append(node.Next, w.follow(i, &node.Edges[e], indexes, droppedIDs))
		}
	}
}

func (n *Node) writtenEdges() []Edge {
	edge := func(key string) Edge {
		if value := n.YAML.Get(key); value.Display() != "" {
			return Edge{Key: key, Written: value}
		}
		return Edge{Key: key}
	}
	switch {
	case n.Branches():
		return []Edge{edge("trueNext"), edge("falseNext")}
	case n.Action == Decide && n.Property("decisionType") == "choice":
		if edges := choiceEdges(n.YAML.Get("branches")); len(edges) > 0 {
			return edges
		}
		return []Edge{{Key: "branches"}}
	}
	return []Edge{edge("next")}
}

// choiceEdges reads a mapping from each choice to a node's id, which may also be written as JSON in a text.
func choiceEdges(branches *yamldoc.Node) (edges []Edge) {
	if branches == nil {
		return nil
	}
	pairs := branches.Pairs
	if doc, err := yamldoc.Parse(branches.Str(), source.Span{End: len(branches.Str())}); err == nil && doc.Root.Is(yamldoc.Map) {
		pairs = doc.Root.Pairs
		for _, pair := range pairs {
			pair.Value.Span = branches.Span
		}
	}
	for _, pair := range pairs {
		edges = append(edges, Edge{Key: "branches", Choice: pair.Key.Text, Written: pair.Value})
	}
	return edges
}

// follow returns where an edge of the node at from leads, and notes what is wrong with it.
func (w *Workflow) follow(from int, edge *Edge, indexes map[string]int, droppedIDs map[string]bool) int {
	node := w.Nodes[from]
	id := w.Dialect.text(edge.Written)
	next, known := indexes[id]
	switch {
	case node.Action == Stop || id == "end":
		return End
	case id == "" && edge.Key == "trueNext":
		w.fault(NoTrueNext, node.Head(), fmt.Sprintf("the %s node %s has no trueNext", node.Type, source.Quote(node.ID)),
			"Add trueNext with the id of the node to run when the condition holds.")
	case id == "" && edge.Key == "branches":
		w.fault(BadEdge, node.Head(), fmt.Sprintf("the choice %s does not say where each answer leads", source.Quote(node.ID)),
			`Add "branches:", with a node's id or "end" for each key of criteria.`)
	case id == "" && (from+1 == len(w.Nodes) || w.Nodes[from+1].RunID == "end"):
		return End
	case id == "":
		edge.OverGap = w.Nodes[from+1].position > node.position+1
		return from + 1
	case !known && droppedIDs[id]:
		w.fault(EdgeToDropped, edge.Written.Span, "it relies on a node of a type that the runtime does not know", "")
	case !known:
		w.fault(BadEdge, edge.Written.Span, fmt.Sprintf("%s names %s, and no node has that id%s", edge.Key, source.Quote(id), w.idHint(id)),
			`Name a node's id, or "end" to stop.`)
	case next <= from && w.Nodes[next].Action != Loop && w.Nodes[next].Action != Stop && slices.Contains(w.Dialect.ForwardOnly, edge.Key):
		w.fault(BackwardEdge, edge.Written.Span, edge.Key+" leads back to "+source.Quote(id)+", which is not a while node", "Loop through a while node.")
	}
	return next
}

// indexIDs returns the node that each id leads to.
func (w *Workflow) indexIDs() map[string]int {
	indexes := make(map[string]int, len(w.Nodes))
	suffixes := map[string]int{}
	for i, node := range w.Nodes {
		if _, taken := indexes[node.ID]; taken {
			span := node.Head()
			if written := node.YAML.Get("id"); written != nil {
				span = written.Span
			}
			w.fault(RepeatedID, span, "an earlier node also has the id "+source.Quote(node.ID), "Give each node its own id.")
			for taken && !w.Dialect.LaterIDWins {
				suffixes[node.ID]++
				node.RunID = node.ID + "_" + strconv.Itoa(suffixes[node.ID]+1)
				_, taken = indexes[node.RunID]
			}
		}
		indexes[node.RunID] = i
	}
	if w.Dialect.LaterIDWins {
		// The later node takes the earlier one's place, so the order of the list stays and only its content is lost.
		for i, node := range w.Nodes {
			if later := indexes[node.ID]; later > i {
				node.ReplacedBy = w.Nodes[later]
			}
		}
		for i, node := range slices.Backward(w.Nodes) {
			indexes[node.ID] = i
		}
	}
	return indexes
}

func (w *Workflow) idHint(id string) string {
	const mostHints, longestID = 10, 64 // each hint compares id with every other
	if len(w.Faults) >= mostHints || len(id) > longestID {
		return ""
	}
	ids := []string{"end"}
	for _, node := range w.Nodes {
		if len(node.ID) <= 2*len(id)+2 && !strings.ContainsAny(node.ID, "\r\n") {
			ids = append(ids, node.ID)
		}
	}
	return suggest.Hint(id, ids)
}
