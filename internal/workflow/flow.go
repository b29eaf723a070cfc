package workflow

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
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

func (v *variable) accumulates() bool {
	if !v.declared || len(v.writers) == 0 {
		return false
	}
	readers := map[int]bool{}
	for _, u := range v.uses {
		readers[u.node] = readers[u.node] || u.Kind == InBraces
	}
	return !slices.ContainsFunc(v.writers, func(node int) bool { return !readers[node] })
}

// analyze finds what each node reads and writes, and which names must come from the caller.
func (w *Workflow) analyze() {
	g := newGraph(w.Nodes)
	for i, reached := range g.survivors(g.masks()) {
		w.Nodes[i].Reachable = reached != 0
	}
	w.graph, w.needed, w.accumulators = g, nil, map[string]bool{}
	prefixes := w.findWrites()
	variables := w.collectVariables(prefixes)
	if w.Limit != nil {
		w.Parses = false
		return
	}
	w.passable = map[string]bool{}
	for batch := range slices.Chunk(variables, maskSize) {
		w.analyzeBatch(g, batch, prefixes)
	}
}

// findWrites notes what each node sets. It returns the calls whose variables are not known, by the prefix that those come back behind.
func (w *Workflow) findWrites() map[string][]int {
	prefixes := map[string][]int{}
	w.open, w.setsAnything = false, false
	room := maxReads
	for i, node := range w.Nodes {
		node.findWrites()
		returned, known := node.returned(room)
		node.Sets, node.returnsKnown, room = append(node.Sets, returned...), known, room-len(returned)
		if prefix, all := node.prefix(); all && !known {
			if w.open, w.setsAnything = true, w.setsAnything || prefix == ""; prefix != "" {
				prefixes[prefix] = append(prefixes[prefix], i)
			}
		}
	}
	return prefixes
}

// collectVariables returns the names that are read or declared, in byte order.
func (w *Workflow) collectVariables(prefixes map[string][]int) []*variable {
	all := map[string]*variable{}
	get := func(name string) *variable {
		if all[name] == nil {
			all[name] = &variable{name: name}
		}
		return all[name]
	}
	w.written, w.read = map[string]bool{}, map[string]bool{}
	for i, node := range w.Nodes {
		if node.Declares != "" {
			get(node.Declares).declared = true
		}
		for _, write := range node.Sets {
			v := get(write.Name)
			if !write.Ignored || slices.Contains(w.Dialect.AlwaysResults, write.Property) {
				v.writers = append(v.writers, i)
			}
			if !write.Ignored && !write.Keeps {
				v.erasers = append(v.erasers, i)
			}
			w.written[write.Name] = w.written[write.Name] || !write.Ignored
		}
	}
	w.variables = slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return !w.written[name] && !all[name].declared })
	// Behind the prefix "sub.", {{sub.total}} is one name.
	named := func(name string) bool {
		return all[name] != nil || strings.Count(name, ".") == 1 && prefixes[name[:strings.IndexByte(name, '.')+1]] != nil
	}
	room := maxReads
	for _, node := range w.Nodes {
		w.findReads(node, named, room)
		if room -= len(node.Reads) + len(node.Invalid); room < 0 {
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
	maps.DeleteFunc(all, func(_ string, v *variable) bool { return len(v.uses) == 0 && !v.declared })
	return slices.SortedFunc(maps.Values(all), func(a, b *variable) int { return strings.Compare(a.name, b.name) })
}

// analyzeBatch gives each variable of batch one bit.
func (w *Workflow) analyzeBatch(g *graph, batch []*variable, prefixes map[string][]int) {
	writes, erases := g.masks(), g.masks()
	var writers []int
	var written mask
	write := func(nodes []int, bits mask) {
		written |= bits
		for _, node := range nodes {
			if writes[node] == 0 {
				writers = append(writers, node)
			}
			writes[node] |= bits
		}
	}
	for bit, v := range batch {
		if len(v.writers) > 0 {
			write(v.writers, 1<<bit)
		}
		for _, node := range v.erasers {
			erases[node] |= 1 << bit
		}
	}
	for prefix, nodes := range prefixes {
		if bits := behind(prefix, batch); bits != 0 {
			write(nodes, bits)
		}
	}
	unset, passed := g.survivors(writes), g.survivors(erases)
	for bit, v := range batch {
		own := mask(1) << bit
		// In a loop, a write that comes round again is too late for the first visit.
		setBefore := func(reader int) bool {
			runsBefore := g.runsBefore(reader)
			return slices.ContainsFunc(writers, func(node int) bool { return writes[node]&own != 0 && runsBefore(node) })
		}
		needed := v.declared && written&own == 0
		for _, u := range v.uses {
			u.MayBeUnset = unset[u.node]&own != 0
			w.passable[v.name] = w.passable[v.name] || passed[u.node]&own != 0
			if u.Kind != IfSet && !needed {
				needed = written&own == 0 || u.MayBeUnset && (v.declared || !setBefore(u.node))
			}
		}
		if w.accumulators[v.name] = v.accumulates(); needed && !w.accumulators[v.name] && !w.Dialect.IsSystem(v.name) {
			w.needed = append(w.needed, v.name)
		}
	}
}

// behind returns the bits of the names that go on after prefix. They are neighbours, since batch is sorted.
func behind(prefix string, batch []*variable) mask {
	first := sort.Search(len(batch), func(i int) bool { return batch[i].name > prefix })
	count := sort.Search(len(batch)-first, func(i int) bool { return !strings.HasPrefix(batch[first+i].name, prefix) })
	return (mask(1)<<count - 1) << first
}
