package workflow

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// Callee is what the path of a call leads to.
type Callee struct {
	// Workflows are those that the call can run, or was meant to: several if the path is computed, and none if it leads out of sight.
	Workflows []*Workflow
	// Unread are the skill's files that the call reaches, when it cannot be told what they hold.
	Unread []string
	// Wrong, if set, says why the path as written reaches none of them. It has no span.
	Wrong *Remark
}

// Connect gives each call its callee, and works out the variables again with what those hand back.
// Only the first use has an effect, which also ends a circle of calls.
func (w *Workflow) Connect(find func(*Node) Callee) {
	if w.connected {
		return
	}
	w.connected = true
	found := false
	for _, node := range w.Nodes {
		if node.Action == Call && node.Property("path") != "" {
			node.Callee = find(node)
			found = found || len(node.Callee.Workflows) > 0
		}
	}
	if found && w.Parses {
		w.analyze()
	}
	w.settled = true
}

// KnowsCallee reports whether every name that the call can hand back is known.
func (n *Node) KnowsCallee() bool {
	return len(n.Callee.Workflows) > 0 && !slices.ContainsFunc(n.Callee.Workflows, func(callee *Workflow) bool {
		return !callee.Parses || len(callee.Dropped) > 0 || callee.open || callee.connected && !callee.settled
	})
}

// Variables returns the names that the workflow sets or declares, in byte order.
func (w *Workflow) Variables() []string { return w.variables }

// prefix returns what a call's variables come back behind, and whether they all come back.
func (n *Node) prefix() (string, bool) {
	if n.Action != Call || n.Property("output") != "" {
		return "", false
	}
	return n.Property("prefix"), true
}

// returned lists what a call without output sets. It is false if that is not known, or is more than room.
func (n *Node) returned(room int) (writes []Write, known bool) {
	prefix, all := n.prefix()
	if !all || !n.KnowsCallee() {
		return nil, false
	}
	var names []string
	for _, callee := range n.Callee.Workflows {
		if len(names)+len(callee.variables) > room {
			return nil, false
		}
		names = append(names, callee.variables...)
	}
	passed := n.Bindings("input")
	names = append(names, passed.Names()...)
	slices.Sort(names)
	path, _ := n.YAML.Pair("path")
	for _, name := range slices.Compact(names) {
		writes = append(writes, Write{Span: path.Key.Span, Name: prefix + name, Property: "path", Implied: true, Keeps: len(n.Callee.Workflows) > 1})
	}
	return writes, !passed.Open
}

// Bindings are a call's input or output.
type Bindings struct {
	Pairs []Binding
	// JSON is whether they are written as an object, and not as "a=b,c=d".
	JSON bool
	// Open is set if a placeholder may supply further names.
	Open bool
}

// Binding is one name with the text that it is given. Value is "" if a placeholder is part of it.
type Binding struct{ Name, Value string }

// Bindings reads the input or output of a call.
func (n *Node) Bindings(key string) Bindings {
	// What differs between two fillings of the placeholders depends on them.
	text := n.Property(key)
	one, holes := Fill(text, '1')
	two, _ := Fill(text, '2')
	b, other := readBindings(one), readBindings(two)
	b.Open = len(holes) > 0 && len(b.Pairs) == 0 || len(b.Pairs) != len(other.Pairs)
	var fixed []Binding
	for i, pair := range b.Pairs[:min(len(b.Pairs), len(other.Pairs))] {
		switch {
		case pair.Name != other.Pairs[i].Name:
			b.Open = true
		case pair.Value != other.Pairs[i].Value:
			fixed = append(fixed, Binding{Name: pair.Name})
		default:
			fixed = append(fixed, pair)
		}
	}
	b.Pairs = fixed
	return b
}

func readBindings(text string) (b Bindings) {
	pairs, isJSON := expr.Mapping(text)
	if b.JSON = isJSON && strings.HasPrefix(js.Trim(text), "{"); b.JSON || !isJSON {
		for name, value := range pairs.All() {
			b.Pairs = append(b.Pairs, Binding{name, js.Text(value)})
		}
	}
	return b
}

// Names returns the name of each pair.
func (b Bindings) Names() (names []string) {
	for _, pair := range b.Pairs {
		names = append(names, pair.Name)
	}
	return names
}

// Calls returns the paths of the sub-workflows that w runs.
func (w *Workflow) Calls() []string {
	var paths []string
	for _, node := range w.Nodes {
		if path := node.Property("path"); node.Action == Call && path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
