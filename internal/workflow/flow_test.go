package workflow_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestGuarded(t *testing.T) {
	const ask, test = "id: ask, type: dialog", "type: if, condition: '{{x}} == ', "
	for _, tt := range []struct {
		name  string
		nodes []string
		want  bool
	}{
		{"behind a test of an input", []string{test + "trueNext: ask, falseNext: end", ask}, true},
		{"behind a test of something else", []string{"type: if, condition: '{{y}} == ', trueNext: ask, falseNext: end", ask}, false},
		{"behind a while", []string{"type: while, condition: '{{x}} == ', trueNext: ask, falseNext: end", ask}, false},
		{"on both branches", []string{test + "trueNext: ask", "type: sleep", ask}, false},
		{"with a way round the test", []string{"type: if, trueNext: ask", test + "trueNext: ask, falseNext: end", ask}, false},
		{"behind two tests", []string{test + "trueNext: ask", test + "trueNext: end", ask}, true},
		{"first", []string{ask}, false},
	} {
		guarded := build(hub(), tt.nodes...).Guarded(map[string]bool{"x": true})
		if guarded(0) || guarded(len(tt.nodes)-1) != tt.want {
			t.Errorf("%s: want %v", tt.name, tt.want)
		}
	}
}

// step is a node of a random graph.
type step struct {
	next                    []int
	reads, writes, declares string
}

// oracle follows every path that visits no node more than twice: once on the way to a writer, and once from there to a reader.
type oracle struct {
	steps           []step
	name            string
	visits          []int
	reached         []bool
	unset, setFirst []bool
}

func (o *oracle) walk(node int, written bool) {
	if node < 0 || o.visits[node] == 2 {
		return
	}
	o.reached[node] = true
	o.unset[node] = o.unset[node] || !written
	o.setFirst[node] = o.setFirst[node] || written && o.visits[node] == 0
	o.visits[node]++
	for _, next := range o.steps[node].next {
		o.walk(next, written || o.steps[node].writes == o.name)
	}
	o.visits[node]--
}

func judge(steps []step, name string) (needed, passable bool) {
	n := len(steps)
	o := oracle{steps, name, make([]int, n), make([]bool, n), make([]bool, n), make([]bool, n)}
	o.walk(0, false)
	declared := slices.ContainsFunc(steps, func(s step) bool { return s.declares == name })
	written := slices.ContainsFunc(steps, func(s step) bool { return s.writes == name })
	needed = declared && !written
	for i, s := range steps {
		if s.reads == name {
			needed = needed || !written || declared && o.unset[i] || o.reached[i] && !o.setFirst[i]
			passable = passable || o.unset[i]
		}
	}
	accumulates := declared && written && !slices.ContainsFunc(steps, func(s step) bool { return s.writes == name && s.reads != name })
	return needed && !accumulates, passable
}

func TestAnalysisAgreesWithEveryPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"a", "b", "c"}
	for range 1000 {
		// Nodes and names in front move the graph across the edge of a mask.
		var nodes []string
		for i := range random.IntN(2) * (64 - 2) {
			nodes = append(nodes, fmt.Sprintf("type: command, saveTo: A%d, prompt: '{{A%d}}'", i, i))
		}
		padding := len(nodes)
		steps := make([]step, 1+random.IntN(7))
		for i := range steps {
			s := &steps[i]
			edge := func() string {
				s.next = append(s.next, random.IntN(len(steps)+1)-1)
				if next := s.next[len(s.next)-1]; next >= 0 {
					return fmt.Sprint("n", next)
				}
				return "end"
			}
			var node string
			switch s.reads = names[random.IntN(3)]; random.IntN(5) {
			case 0:
				s.declares, s.reads = s.reads, ""
				node = "type: variable, name: " + s.declares + ", next: " + edge()
			case 1, 2:
				node = "type: if, condition: '{{" + s.reads + "}}', trueNext: " + edge() + ", falseNext: " + edge()
			default:
				s.writes = names[random.IntN(3)]
				node = reads("{{"+s.reads+"}}") + ", saveTo: " + s.writes + ", next: " + edge()
			}
			nodes = append(nodes, fmt.Sprintf("id: n%d, %s", i, node))
		}
		w := build(hub(), nodes...)
		for _, name := range names {
			needed, passable := judge(steps, name)
			if slices.Contains(w.Inputs(nil), name) != needed || slices.Contains(w.Inputs(names), name) != (needed || passable) {
				t.Fatalf("%s: want needed %v and passable %v in %q", name, needed, passable, nodes[padding:])
			}
		}
	}
}
