package workflow

import "slices"

// A mask holds up to 64 facts, so that one walk of the graph answers for them all.
type mask = uint64

const (
	maskSize = 64
	everyone = ^mask(0)
)

// graph is the edges between a workflow's nodes, both ways. Node 0 starts.
type graph struct {
	after, before [][]int
	earlier       map[int][]mask // see runsBefore
}

func newGraph(nodes []*Node) *graph {
	g := &graph{after: make([][]int, len(nodes)), before: make([][]int, len(nodes)), earlier: map[int][]mask{}}
	for i, node := range nodes {
		for _, next := range node.Next {
			if next >= 0 {
				g.after[i], g.before[next] = append(g.after[i], next), append(g.before[next], i)
			}
		}
	}
	return g
}

func (g *graph) masks() []mask { return make([]mask, len(g.after)) }

// survivors returns the bits that can arrive at each node from the start, when each node clears its bits in clears.
func (g *graph) survivors(clears []mask) []mask {
	arrived := g.masks()
	arrived[0] = everyone
	return spread(g.after, arrived, clears)
}

// spread carries the bits in arrived along edges until nothing changes.
func spread(edges [][]int, arrived, clears []mask) []mask {
	queued := make([]bool, len(edges))
	var round, following []int
	for node, bits := range arrived {
		if bits != 0 {
			round, queued[node] = append(round, node), true
		}
	}
	for ; len(round) > 0; round, following = following, round[:0] {
		for _, node := range round {
			queued[node] = false
			leaving := arrived[node] &^ clears[node]
			for _, next := range edges[node] {
				if leaving&^arrived[next] != 0 && !queued[next] {
					following, queued[next] = append(following, next), true
				}
				arrived[next] |= leaving
			}
		}
	}
	return arrived
}

// runsBefore returns a test of whether a node can run before the first visit to target:
// the start leads to it without passing target, and it leads to target. 64 neighbouring targets share the two walks.
func (g *graph) runsBefore(target int) func(node int) bool {
	first := target - target%maskSize
	earlier := g.earlier[first]
	if earlier == nil {
		own := g.masks()
		for node := first; node < min(first+maskSize, len(own)); node++ {
			own[node] = 1 << (node - first)
		}
		earlier = g.survivors(own)
		for node, leadsTo := range spread(g.before, slices.Clone(own), g.masks()) {
			earlier[node] &= leadsTo &^ own[node]
		}
		g.earlier[first] = earlier
	}
	return func(node int) bool { return earlier[node]>>(target-first)&1 != 0 }
}

// Guarded returns a test of whether a caller can keep the run away from a node,
// through the if nodes that look at one of inputs.
func (w *Workflow) Guarded(inputs map[string]bool) func(node int) bool {
	before := w.graph.before
	ways := make([]int, len(w.Nodes)) // how many of its edges must lead to a node for the run to risk it
	for i, node := range w.Nodes {
		ways[i] = 1
		if node.Action == Branch && slices.ContainsFunc(node.Reads, func(r Read) bool { return inputs[r.Name] }) {
			ways[i] = len(node.Next)
		}
	}
	left, risky := make([]int, len(ways)), make([]int, 0, len(ways))
	return func(node int) bool {
		copy(left, ways)
		left[node], risky = 0, append(risky[:0], node)
		for i := 0; i < len(risky); i++ {
			for _, earlier := range before[risky[i]] {
				if left[earlier]--; left[earlier] == 0 {
					risky = append(risky, earlier)
				}
			}
		}
		return left[0] > 0
	}
}

// Before returns the nodes with an edge to the node at.
func (w *Workflow) Before(at int) []int { return w.graph.before[at] }

// Body returns the nodes on a way from the node at back to it, itself included, in the order of the list.
// For a while only trueNext counts. It is empty if nothing leads back.
func (w *Workflow) Body(at int) (body []int) {
	g, starts := w.graph, w.Nodes[at].Next
	if w.Nodes[at].Action == Loop {
		starts = starts[:1]
	}
	onward, head := g.masks(), g.masks()
	for _, next := range starts {
		if next != End {
			onward[next] = 1
		}
	}
	head[at] = 1
	onward = spread(g.after, onward, head)
	for node, leadsBack := range spread(g.before, head, g.masks()) {
		if leadsBack&onward[node] != 0 {
			body = append(body, node)
		}
	}
	return body
}

// CanEnd returns, for each node, whether some way leads from it to the end of the run.
func (w *Workflow) CanEnd() []bool {
	last, can := w.graph.masks(), make([]bool, len(w.Nodes))
	for at, node := range w.Nodes {
		if slices.Contains(node.Next, End) {
			last[at] = 1
		}
	}
	for at, reached := range spread(w.graph.before, last, w.graph.masks()) {
		can[at] = reached != 0
	}
	return can
}
