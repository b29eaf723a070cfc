package workflow

import (
	"maps"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/source"
)

// A mask holds one fact for each of up to 64 variables, so one walk of the graph answers for them all.
type mask = uint64

const (
	batchSize = 64
	everyone  = ^mask(0)
)

// use is a read together with its node.
type use struct {
	node int
	*Read
}

// variable is everything that the nodes do with one name.
type variable struct {
	name     string
	uses     []use
	writers  []int // nodes that count as setting it
	erasers  []int // nodes after which a caller's value is gone
	declared bool
}

// analyze finds what each node reads and writes, and which names must come from the caller.
func (w *Workflow) analyze() {
	for i, reached := range w.flood(nil, nil, -1) {
		w.Nodes[i].Reachable = reached != 0
	}
	variables := w.collectVariables()
	if w.Limit != nil {
		w.Parses = false
		return
	}
	w.passable = map[string]bool{}
	inLoop := w.mayBeInLoop()
	for batch := range slices.Chunk(variables, batchSize) {
		w.analyzeBatch(batch, inLoop)
	}
}

// collectVariables returns the names that are read or declared, in byte order.
func (w *Workflow) collectVariables() []*variable {
	all := map[string]*variable{}
	get := func(name string) *variable {
		if all[name] == nil {
			all[name] = &variable{name: name}
		}
		return all[name]
	}
	w.written, w.read = map[string]bool{}, map[string]bool{}
	prefixes := map[string][]int{}
	for i, node := range w.Nodes {
		node.findWrites()
		if node.Declares != "" {
			get(node.Declares).declared = true
		}
		if prefix, ok := node.prefix(); ok && prefix != "" {
			prefixes[prefix] = append(prefixes[prefix], i)
		}
		for _, write := range node.Sets {
			v := get(write.Name)
			if write.counts() {
				v.writers = append(v.writers, i)
			}
			if !write.Ignored && !write.Keeps {
				v.erasers = append(v.erasers, i)
			}
			w.written[write.Name] = w.written[write.Name] || !write.Ignored
		}
	}
	reads := 0
	for _, node := range w.Nodes {
		w.findReads(node, func(name string) bool { return all[name] != nil })
		if reads += len(node.Reads) + len(node.Invalid); reads > maxReads {
			w.Limit = &source.Limit{Offset: node.YAML.Start, What: "more than 20,000 placeholders"}
			return nil
		}
	}
	for i, node := range w.Nodes {
		for r := range node.Reads {
			v := get(node.Reads[r].Name)
			v.uses, w.read[v.name] = append(v.uses, use{i, &node.Reads[r]}), true
		}
	}
	var variables []*variable
	for _, name := range slices.Sorted(maps.Keys(all)) {
		v := all[name]
		for end := 1; end < len(name) && len(prefixes) > 0; end++ {
			v.writers = append(v.writers, prefixes[name[:end]]...)
		}
		if len(v.uses) > 0 || v.declared {
			variables = append(variables, v)
		}
	}
	return variables
}

func (w *Workflow) analyzeBatch(batch []*variable, inLoop []bool) {
	writes, erases := make([]mask, len(w.Nodes)), make([]mask, len(w.Nodes))
	for bit, v := range batch {
		for _, node := range v.writers {
			writes[node] |= 1 << bit
		}
		for _, node := range v.erasers {
			erases[node] |= 1 << bit
		}
	}
	unset, passed, set := w.flood(writes, nil, -1), w.flood(erases, nil, -1), w.flood(nil, writes, -1)
	firstVisits := map[int]mask{}
	// setFirst is what can be set before the first visit to a node: in a loop, what comes round again does not count.
	setFirst := func(node int) mask {
		if !inLoop[node] {
			return set[node]
		}
		if _, ok := firstVisits[node]; !ok {
			firstVisits[node] = w.flood(nil, writes, node)[node]
		}
		return firstVisits[node]
	}
	for bit, v := range batch {
		own := mask(1) << bit
		needed := v.declared && len(v.writers) == 0
		for _, u := range v.uses {
			u.MayBeUnset = unset[u.node]&own != 0
			w.passable[v.name] = w.passable[v.name] || passed[u.node]&own != 0
			if u.Kind != IfSet && !needed {
				needed = len(v.writers) == 0 || u.MayBeUnset && (v.declared || setFirst(u.node)&own == 0)
			}
		}
		if needed && !w.Dialect.IsSystem(v.name) {
			w.needed = append(w.needed, v.name)
		}
	}
}

// flood returns the bits that can arrive at each node on some path from the start, without going on past the node stop.
// With adds, a node adds its bits to those that leave it. Otherwise every bit starts out set, and a node clears its bits in clears.
func (w *Workflow) flood(clears, adds []mask, stop int) []mask {
	arrived, seen := make([]mask, len(w.Nodes)), make([]bool, len(w.Nodes))
	if adds == nil {
		arrived[0] = everyone
	}
	seen[0] = true
	for todo := []int{0}; len(todo) > 0; {
		node := todo[0]
		if todo = todo[1:]; node == stop {
			continue
		}
		leaving := arrived[node]
		if adds != nil {
			leaving |= adds[node]
		} else if clears != nil {
			leaving &^= clears[node]
		}
		for _, next := range w.Nodes[node].Next {
			if next >= 0 && (!seen[next] || leaving&^arrived[next] != 0) {
				seen[next], arrived[next] = true, arrived[next]|leaving
				todo = append(todo, next)
			}
		}
	}
	return arrived
}

// mayBeInLoop marks the nodes that a backward edge passes over. Every node on a cycle is one of them.
func (w *Workflow) mayBeInLoop() []bool {
	marks := make([]bool, len(w.Nodes))
	lowest := len(w.Nodes)
	for i, node := range slices.Backward(w.Nodes) {
		for _, next := range node.Next {
			if next >= 0 {
				lowest = min(lowest, next)
			}
		}
		marks[i] = lowest <= i
	}
	return marks
}

// Guarded returns a test of whether a caller can keep the run away from a node,
// through the if nodes that look at one of inputs.
func (w *Workflow) Guarded(inputs map[string]bool) func(node int) bool {
	before := make([][]int, len(w.Nodes))
	ways := make([]int, len(w.Nodes)) // how many of its edges must lead to a node for the run to risk it
	for i, node := range w.Nodes {
		ways[i] = 1
		if node.Type == "if" && slices.ContainsFunc(node.Reads, func(r Read) bool { return inputs[r.Name] }) {
			ways[i] = len(node.Next)
		}
		for _, next := range node.Next {
			if next >= 0 {
				before[next] = append(before[next], i)
			}
		}
	}
	return func(node int) bool {
		left := slices.Clone(ways)
		left[node] = 0
		for todo := []int{node}; len(todo) > 0; todo = todo[1:] {
			for _, earlier := range before[todo[0]] {
				if left[earlier]--; left[earlier] == 0 {
					todo = append(todo, earlier)
				}
			}
		}
		return left[0] > 0
	}
}
