package workflow

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Inputs returns the names that a caller should be told of, in byte order: those that a run needs,
// and those of listed for which a caller's value can reach a read.
func (w *Workflow) Inputs(listed []string) []string {
	inputs := append([]string{}, w.needed...)
	for _, name := range listed {
		// GemiHub sets none of its system names, so there a caller's value does arrive.
		if _, needed := slices.BinarySearch(w.needed, name); !needed && w.passable[name] && (!w.Dialect.OwnsUnderscores || !w.Dialect.IsSystem(name)) {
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

// MaySetAnything reports whether a sub-workflow hands back variables that we cannot name.
func (w *Workflow) MaySetAnything() bool {
	return slices.ContainsFunc(w.Nodes, func(node *Node) bool {
		prefix, all := node.prefix()
		return all && prefix == ""
	})
}

// ExtractorInputs returns the list that GemiHub's AI editor writes, which ignores order, edges and bare names.
func (w *Workflow) ExtractorInputs() []string {
	initialised := map[string]bool{}
	var used []string
	for _, node := range w.Nodes {
		initialised[node.Declares] = true
		for _, write := range node.Sets {
			initialised[write.Name] = initialised[write.Name] || write.Property == "name" || w.Dialect.extractorTakes(write.Property)
		}
		for _, pair := range node.YAML.Pairs {
			pair.Value.Walk(func(value *yamldoc.Node) bool {
				found, _ := scanPlaceholders(value.Str())
				for _, p := range found {
					if root := rootOf(p.path); root != "" && !strings.Contains(p.path, computed) && !isStructure(pair.Key.Text) {
						used = append(used, root)
					}
				}
				return true
			})
		}
	}
	used = slices.DeleteFunc(used, func(name string) bool { return initialised[name] || w.Dialect.IsSystem(name) })
	slices.Sort(used)
	return slices.Compact(used)
}
