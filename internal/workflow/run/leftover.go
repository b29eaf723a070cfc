package run

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// noteLeftovers lists the placeholders of template that are still in its expansion.
// Braces that came in with a value, such as a file that holds a template, are data and no fault of this node.
func (v *visit) noteLeftovers(key, template, expanded string) {
	value := v.node.YAML.Get(key)
	for _, invalid := range v.node.Invalid {
		// A double index has a placeholder's form, so the search below finds it and says more.
		if !value.Contains(invalid.Start) || invalid.Kind == workflow.DoubleIndex {
			continue
		}
		if invalid.Kind == workflow.Unquoted || strings.Contains(expanded, invalid.Written) {
			v.leftover(key, invalid.Written, func() string { return "the runtime does not take it for a placeholder, and skillcheck lint says why" })
		}
	}
	if !strings.Contains(expanded, "{{") || len(v.result.Leftovers) == maxRemarks {
		return
	}
	written, outer := writtenPaths(template)
	for found := range expr.Placeholders(expanded) {
		if !v.budget.Spend(len(outer) + maxRemarks) {
			return
		}
		if written[found.Path] || slices.ContainsFunc(outer, func(start string) bool { return strings.HasPrefix(found.Path, start) }) {
			v.leftover(key, expanded[found.Start:found.End], func() string { return v.whyUnresolved(found.Path) })
		}
	}
}

// writtenPaths returns the paths of template's placeholders, and how each one starts that has another inside it.
func writtenPaths(template string) (whole map[string]bool, outer []string) {
	whole = map[string]bool{}
	last := 0
	for found := range expr.Placeholders(template) {
		whole[found.Path] = true
		before := template[last:found.Start]
		if open := strings.LastIndex(before, "{{"); open >= 0 && open+2 < len(before) {
			outer = append(outer, before[open+2:])
		}
		last = found.End
	}
	return whole, outer
}

func (v *visit) leftover(key, text string, why func() string) {
	r := v.result
	text = excerpt.Head(text, longestMessage)
	if len(r.Leftovers) == maxRemarks || slices.ContainsFunc(r.Leftovers, func(l Leftover) bool {
		return l.Node == v.node.RunID && l.Text == text && l.Place.File == v.path
	}) {
		return
	}
	value := v.node.YAML.Get(key)
	at := value.Start + max(0, strings.Index(value.Of(v.flow.File.Text), text))
	left := Leftover{Node: v.node.RunID, Text: text, Why: excerpt.Head(why(), longestMessage), Place: placeOf(v.flow, v.path, at)}
	// A name that is like a variable's has been explained as a typo.
	if name := expr.Root(strings.TrimSuffix(strings.Trim(text, "{}"), ":json")); v.depth == 0 && v.scope.Variable(name) == nil &&
		slices.Contains(v.flow.Inputs(nil), name) && hint(name, v.scope.Variables) == "" {
		left.Input = name
	}
	r.Leftovers = append(r.Leftovers, left)
}

func (v *visit) whyUnresolved(path string) string {
	root := expr.Root(path)
	switch {
	case v.scope.Variable(root) == nil:
		return fmt.Sprintf("no variable is called %s%s", root, hint(root, v.scope.Variables))
	case root == path:
		return "its value leads back to itself"
	case v.scope.Structure(root) == nil:
		return root + " does not hold JSON"
	}
	// The first step of the path that fails is the one to name.
	const longestWalked = 200
	known, value := root, v.scope.Structure(root)
	for end := len(root) + 1; end <= min(len(path), longestWalked); end++ {
		if end < len(path) && path[end] != '.' && path[end] != '[' {
			continue
		}
		next := v.scope.Resolve(path[:end])
		if next == nil {
			why := known + " " + lacks(value, strings.TrimPrefix(path[len(known):end], "."))
			if strings.Contains(js.JSON(value), standInMark) { // shaped by what one workflow reads, and not its caller
				why += "; that value was made up, so the workflow may well be right"
			}
			return why
		}
		known, value = path[:end], next
	}
	return "the path leads to nothing"
}

func lacks(value js.Value, step string) string {
	switch value := value.(type) {
	case *js.Object:
		return "has no " + step + hint(step, value)
	case js.List:
		return fmt.Sprintf("is a list of %d, in which %s finds nothing", len(value), step)
	}
	return "is " + excerpt.Head(js.JSON(value), 60) + ", which has no " + step
}

func hint(name string, among *js.Object) string {
	const most, longest = 1000, 64 // each key is compared with name
	var keys []string
	for key := range among.All() {
		if len(keys) < most && len(key) <= longest && len(name) <= longest {
			keys = append(keys, key)
		}
	}
	return suggest.Hint(name, keys)
}
