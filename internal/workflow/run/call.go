package run

import (
	"cmp"
	"context"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// call runs another workflow, which sees its input and no other variable.
func (v *visit) call(ctx context.Context) {
	if most := cmp.Or(v.dialect.Executor.MaxDepth, maxDepth); v.depth >= most {
		v.fail(DepthLimit, "", "calls are nested %d deep", most)
	}
	path, text := v.find(v.required("path"), v.dialect.Executor.CallPaths)
	name, inputs := v.text("name"), v.callInputs()
	if v.failure != nil {
		return
	}
	v.tell("calls", path)
	if inputs.Len() > 0 {
		v.tell("with", js.JSON(inputs))
	}
	flow := v.load(path, name, text)
	failure := refusal(flow, path)
	child := v.newFrame(flow, path, v.depth+1, inputs)
	if failure == nil {
		failure = child.run(ctx)
	}
	v.held -= child.holds
	if v.failure = failure; failure != nil {
		failure.Node, failure.Within = v.node.RunID, cmp.Or(failure.Within, failure.Node)
		return
	}
	v.step = v.result.Trace.add(&Step{Depth: v.depth, Node: v.node.RunID, Type: v.node.Type})
	v.takeOutputs(child.scope.Variables)
}

// load parses a file once, unless the run writes to it.
func (v *visit) load(path, name, text string) *workflow.Workflow {
	key := [2]string{path, name}
	if flow := v.loaded[key]; flow == nil || flow.File.Text != text {
		const parseCost, treeSize = 64, 16 // for each byte
		v.budget.Spend(parseCost * len(text))
		v.held += treeSize * len(text)
		v.loaded[key] = workflow.ParseNamed(source.NewFile(path, text), v.dialect, name)
	}
	return v.loaded[key]
}

func (v *visit) mapping(key string) (pairs *js.Object, isJSON bool) {
	const cost = 16
	text := v.text(key)
	v.budget.Spend(cost * len(text))
	return expr.Mapping(text)
}

func (v *visit) callInputs() *js.Object {
	pairs, isJSON := v.mapping("input")
	inputs, size := new(js.Object), 0
	for name, value := range pairs.All() {
		if _, isNumber := value.(js.Number); !isNumber {
			value = js.String(js.Text(value))
		}
		if named := v.scope.Variables.Get(js.Text(value)); !isJSON && named != nil {
			value = named
		}
		if size += len(js.Text(value)); size > maxHeld || !v.budget.Spend(len(js.Text(value))) {
			v.stop(overLimit("a call's input is too large"))
			break
		}
		inputs.Set(name, value)
	}
	if inputs.Len() == 0 && !isJSON && v.node.Property("input") != "" {
		v.result.note("The input of " + v.node.RunID + " is neither a JSON object nor name=value pairs, so the called workflow gets nothing. Text inside JSON needs {{name:json}}.")
	}
	return inputs
}

func (v *visit) takeOutputs(variables *js.Object) {
	if v.node.Property("output") == "" {
		prefix := v.text("prefix")
		for name, value := range variables.All() {
			if v.held <= maxHeld {
				v.set(prefix+name, value)
			}
		}
	}
	pairs, _ := v.mapping("output")
	for name, from := range pairs.All() {
		from, isName := from.(js.String)
		if value := variables.Get(string(from)); isName && value != nil {
			v.set(name, value)
		} else if isName {
			v.result.note("The output of " + v.node.RunID + " asks for " + string(from) + ", which the called workflow does not have, so " + name + " is not set.")
		}
	}
	if v.text("saveTo") != "" {
		v.save("saveTo", js.String(js.JSON(variables)))
	}
}
