package run

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

const numberSample = "0"

func standInText(of string) string { return "(stand-in for " + of + ")" }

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
		name := clip(v.node.Property(key.Name), longestName)
		shape := js.Parse(key.Sample)
		if shape == nil {
			shape = v.shapeAsRead(name)
		}
		made := fill(shape, name)
		if _, isNumber := made.(js.Number); !isNumber {
			made = js.String(js.Text(made))
		}
		v.shapes[known] = made
		v.held += len(js.Text(made))
	}
	return v.shapes[known]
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

// shapeAsRead returns the least value in which every path that the workflow takes from the variable name leads somewhere.
// It is nil if the workflow uses the variable only as text.
func (v *visit) shapeAsRead(name string) (shape js.Value) {
	const mostPaths, longestPath = 200, 200
	names, paths := []string{name}, 0
	for _, node := range v.flow.Nodes {
		if source := node.Property("source"); node.Action == workflow.ParseJSON && (source == name || source == "{{"+name+"}}") {
			names = append(names, node.Property("saveTo"))
		}
	}
	for _, node := range v.flow.Nodes {
		for _, key := range node.Keys {
			// An index that is a placeholder counts as the first item, as any name does.
			text := strings.ReplaceAll(strings.ReplaceAll(node.Property(key.Name), "[{{", "["), "}}]", "]")
			if !key.Expands() || !v.budget.Spend(len(names)*(1+len(text))) {
				continue
			}
			for found := range expr.Placeholders(text) {
				if root := expr.Root(found.Path); slices.Contains(names, root) && len(found.Path) <= longestPath && paths < mostPaths {
					steps := strings.Fields(strings.ReplaceAll(strings.ReplaceAll(found.Path[len(root):], "[", " ["), ".", " "))
					shape, paths = grow(shape, steps), paths+1
				}
			}
		}
	}
	if shape == nil && len(names) > 1 {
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
