package capability

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// The keys of the two lists, and of an entry's inputs.
const (
	Workflows = "workflows"
	Scripts   = "scripts"
	InputsKey = "inputVariables"
)

// Entry is one item of a list that has a path.
type Entry struct {
	YAML *yamldoc.Node
	Path string
}

// Entries returns the items of the list under key that a runtime keeps.
func Entries(root *yamldoc.Node, key string) []Entry {
	list := root.Get(key)
	if !list.Is(yamldoc.List) {
		return nil
	}
	var entries []Entry
	for _, item := range list.Items {
		if path := item.Get("path"); path.Is(yamldoc.String) {
			entries = append(entries, Entry{YAML: item, Path: path.Text})
		}
	}
	return entries
}

// Legacy returns the frontmatter keys that declare workflows or scripts, in the order written.
// A key whose items have no path belongs to some other system.
func Legacy(frontmatter *yamldoc.Node) []yamldoc.Pair {
	var lists []yamldoc.Pair
	for _, key := range []string{Workflows, Scripts} {
		if len(Entries(frontmatter, key)) > 0 {
			pair, _ := frontmatter.Pair(key)
			lists = append(lists, pair)
		}
	}
	slices.SortFunc(lists, func(a, b yamldoc.Pair) int { return a.Key.Start - b.Key.Start })
	return lists
}

// Name returns the entry's name, or "".
func (e Entry) Name() string { return e.YAML.Get("name").Str() }

// Description returns the entry's description, or "".
func (e Entry) Description() string { return e.YAML.Get("description").Str() }

// Inputs returns the names that the entry lists, or nil if it has no list.
func (e Entry) Inputs() []string {
	list := e.YAML.Get(InputsKey)
	if !list.Is(yamldoc.List) {
		return nil
	}
	names := []string{}
	for _, item := range list.Items {
		if item.Is(yamldoc.String) {
			names = append(names, item.Text)
		}
	}
	return names
}

// Intended is Inputs with the names that the runtime drops for their type, such as an unquoted 2024.
func (e Entry) Intended() []string {
	var names []string
	e.YAML.Get(InputsKey).Walk(func(node *yamldoc.Node) bool {
		for name := range strings.SplitSeq(node.Text, ",") {
			if name = strings.TrimSpace(name); name != "" {
				names = append(names, name)
			}
		}
		return node.Kind == yamldoc.List
	})
	return names
}

// Lists reports whether the entry's list holds just names, in any order. names is sorted.
func (e Entry) Lists(names []string) bool {
	listed := e.Inputs()
	slices.Sort(listed)
	return listed != nil && slices.Equal(slices.Compact(listed), names)
}

// CleanPath returns the path as the author meant it: with slashes, and without ./ or a leading slash.
func CleanPath(written string) string {
	return strings.TrimPrefix(path.Clean(strings.ReplaceAll(strings.TrimSpace(written), `\`, "/")), "/")
}
