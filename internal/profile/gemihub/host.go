package gemihub

import (
	"cmp"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Host is how GemiHub finds and names a skill's workflows.
var Host = &profile.Host{
	AnyCase: true, RepairsBullets: true,
	Extensions: extensions,
	Dialect:    func(string) *workflow.Dialect { return Dialect() },
	ToolID: func(folder, _, entryPath, entryName string) string {
		return folder + "/" + cmp.Or(entryName, profile.Stem(entryPath, extensions))
	},
	IDKeepsOtherExtensions: true,
	EditorInputs:           editorInputs,
}

var extensions = []string{".yaml", ".yml"}

// editorInputs returns the list that GemiHub's AI editor writes, which ignores order, edges and bare names.
func editorInputs(w *workflow.Workflow) []string {
	initialised := map[string]bool{}
	var used []string
	for _, node := range w.Nodes {
		if node.Assigns() {
			initialised[node.Property("name")] = true
		}
		for _, key := range w.Dialect.AlwaysResults {
			initialised[node.Property(key)] = true
		}
		used = append(used, node.PlaceholderRoots()...)
	}
	used = slices.DeleteFunc(used, func(name string) bool { return initialised[name] || w.Dialect.IsSystem(name) })
	slices.Sort(used)
	return slices.Compact(used)
}
