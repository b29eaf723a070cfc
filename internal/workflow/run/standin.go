package run

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

const (
	numberSample = "0"
	standInMark  = "(stand-in for "
)

func standInText(of string) string { return standInMark + of + ")" }

type shapeKey struct {
	node *workflow.Node
	key  string
}

func (v *visit) usedStandIn() {
	if v.failure == nil {
		v.result.StandIns = addRemark(v.result.StandIns, v.node.RunID)
	}
}

// standIn makes up one of the node's results. It has the shape of the table's sample, or else the shape that the workflow reads it in.
func (v *visit) standIn(key workflow.Key) js.Value {
	v.usedStandIn()
	known := shapeKey{v.node, key.Name}
	if v.shapes[known] == nil {
		name := excerpt.Head(v.node.Property(key.Name), longestName)
		shape := js.Parse(key.Sample)
		if shape == nil {
			shape = v.shapeAsRead(name)
		}
		made := fill(shape, name)
		if _, isNumber := made.(js.Number); !isNumber {
			made = js.String(js.Text(made))
		}
		v.shapes[known], v.madeUpBy[name] = made, v.node.RunID
		v.held += len(js.Text(made))
	}
	return v.shapes[known]
}

// standInSource returns the node whose stand-in this one reads, or "".
func (v *visit) standInSource() string {
	for _, read := range v.node.Reads[:min(len(v.node.Reads), maxRemarks)] {
		_, rest, found := strings.Cut(js.Text(v.scope.Variable(read.Name)), standInMark)
		if path, _, _ := strings.Cut(rest, ")"); found {
			return cmp.Or(v.madeUpBy[path], v.madeUpBy[expr.Root(path)])
		}
	}
	return ""
}

// fill puts a stand-in for each text of shape.
func fill(shape js.Value, path string) js.Value {
	switch shape := shape.(type) {
	case *js.Object:
		filled := new(js.Object)
		for key, value := range shape.All() {
			filled.Set(key, fill(value, path+"."+key))
		}
		return filled
	case js.List:
		filled := make(js.List, len(shape))
		for i, item := range shape {
			filled[i] = fill(item, path+"["+strconv.Itoa(i)+"]")
		}
		return filled
	case js.String, nil:
		return js.String(standInText(path))
	}
	return shape
}

// uses is how one workflow reads its variables, by name.
type uses struct {
	paths    map[string][]string // what follows the name in each placeholder
	parsedAs map[string][]string // the results of the json nodes that read it
}

func usesOf(flow *workflow.Workflow) *uses {
	const mostPaths, longestPath = 200, 200
	u := &uses{map[string][]string{}, map[string][]string{}}
	// An index that is a placeholder counts as the first item, as any name does.
	bareIndexes := strings.NewReplacer("[{{", "[", "}}]", "]")
	for _, node := range flow.Nodes {
		if node.Action == workflow.ParseJSON {
			source := strings.TrimSuffix(strings.TrimPrefix(node.Property("source"), "{{"), "}}")
			u.parsedAs[source] = addRemark(u.parsedAs[source], node.Property("saveTo"))
		}
		for _, key := range node.Keys {
			for found := range expr.Placeholders(bareIndexes.Replace(node.Property(key.Name))) {
				if root := expr.Root(found.Path); key.Expands() && len(found.Path) <= longestPath && len(u.paths[root]) < mostPaths {
					u.paths[root] = append(u.paths[root], found.Path[len(root):])
				}
			}
		}
	}
	return u
}

// shapeAsRead returns the least value in which every path that the workflow takes from the variable name leads somewhere.
// It is nil if the workflow uses the variable only as text.
func (v *visit) shapeAsRead(name string) (shape js.Value) {
	if v.uses[v.flow] == nil {
		v.uses[v.flow] = usesOf(v.flow)
	}
	u := v.uses[v.flow]
	for _, root := range append(slices.Clip(u.parsedAs[name]), name) {
		for _, path := range u.paths[root] {
			shape = grow(shape, strings.Fields(strings.ReplaceAll(strings.ReplaceAll(path, "[", " ["), ".", " ")))
		}
	}
	if shape == nil && len(u.parsedAs[name]) > 0 {
		return js.List{nil}
	}
	return shape
}

// grow adds a path to shape. A step is a key, an index in brackets, or length.
func grow(shape js.Value, steps []string) js.Value {
	if len(steps) == 0 {
		return shape
	}
	const mostItems = 20
	object, isObject := shape.(*js.Object)
	index, err := strconv.Atoi(strings.Trim(steps[0], "[]"))
	if isObject || err != nil && steps[0][0] != '[' && steps[0] != "length" {
		if !isObject {
			object = new(js.Object)
		}
		return object.Set(steps[0], grow(object.Get(steps[0]), steps[1:]))
	}
	list, _ := shape.(js.List)
	index = min(index, mostItems)
	list = append(list, make(js.List, max(0, index+1-len(list)))...)
	list[index] = grow(list[index], steps[1:])
	return list
}
