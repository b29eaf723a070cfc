package workflow

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// Inputs returns the names that a caller should be told of, in byte order: those that a run needs,
// and those of listed for which a caller's value can reach a read.
func (w *Workflow) Inputs(listed []string) []string {
	inputs := append([]string{}, w.needed...)
	for _, name := range listed {
		if _, needed := slices.BinarySearch(w.needed, name); !needed && w.passable[name] && !w.Dialect.IsPrivate(name) {
			inputs = append(inputs, name)
		}
	}
	if len(inputs) == len(w.needed) {
		return inputs
	}
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

// IsRead reports whether some node reads name.
func (w *Workflow) IsRead(name string) bool { return w.read[name] }

// IsSet reports whether some node really sets name.
func (w *Workflow) IsSet(name string) bool { return w.written[name] }

// MaySetAnything reports whether a sub-workflow hands back variables that cannot be named.
func (w *Workflow) MaySetAnything() bool { return w.setsAnything }

// SetsUnknownNames reports whether the node is a call that hands back variables which cannot be named.
func (n *Node) SetsUnknownNames() bool {
	_, all := n.prefix()
	return all && !n.returnsKnown
}

// IsAccumulator reports whether name is declared without a value, and every node that sets it adds to what it holds.
func (w *Workflow) IsAccumulator(name string) bool { return w.accumulators[name] }

// RunsBefore reports whether the node at first can run before the first visit to the node at second.
func (w *Workflow) RunsBefore(first, second int) bool { return w.graph.runsBefore(second)(first) }

// PlaceholderRoots returns the first name of each placeholder in any of the node's properties, comments included.
func (n *Node) PlaceholderRoots() []string {
	var roots []string
	for _, pair := range n.YAML.Pairs {
		pair.Value.Walk(func(value *yamldoc.Node) bool {
			found, _ := scanPlaceholders(value.Str())
			for _, p := range found {
				if root := expr.Root(p.Path); root != "" && !strings.Contains(p.Path, Computed) && !IsStructure(pair.Key.Text) {
					roots = append(roots, root)
				}
			}
			return true
		})
	}
	return roots
}
