package run

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// ask returns what a person answers, which is the node's stub or nil. It fails the node where nobody is there.
func (v *visit) ask(help string) js.Value {
	if v.dialect.Audience == workflow.Nobody {
		v.fail(NeedsPerson, help, "it needs a person, and there is none when a skill runs a workflow")
	}
	return v.stub()
}

func (v *visit) askValue() {
	name := v.text("saveTo")
	switch kept := v.scope.Variables.Get(name); {
	case v.dialect.Audience != workflow.Nobody && len(v.given.Stubs[v.node.RunID]) > 0:
		v.answer(v.stub())
	case kept != nil && kept != js.String(""):
		v.set(name, kept)
	case v.node.Property("default") != "":
		v.set(name, js.String(v.text("default")))
	default:
		v.answer(v.ask("Pass " + name + " as an input, or give the node a default."))
	}
}

// askFile takes its stub for the path that the person picks.
func (v *visit) askFile() {
	picked := v.ask("Take the path as an input, and read it with another node.")
	if picked == nil {
		v.answer(nil)
		return
	}
	path, text := v.find(js.Text(picked), v.dialect.Executor.ReadPaths)
	v.save("saveTo", js.String(text))
	v.saveFacts("saveFileTo", path, text)
}

func (v *visit) askPath() {
	path, creates := v.text("path"), v.text("mode") == "create"
	if path == "" || creates {
		picked := v.ask("Give the node a path, and no mode: create.")
		if path = js.Text(picked); picked == nil {
			v.answer(nil)
			return
		}
	}
	v.save("savePathTo", js.String(path))
	text := ""
	if v.text("saveTo") != "" && !creates {
		path, text = v.find(path, v.dialect.Executor.ReadPaths)
	}
	v.saveFacts("saveTo", path, text)
}

// showDialog takes its stub for the button that the person presses, or for the whole result if it is a mapping.
func (v *visit) showDialog() {
	shown := v.properties()
	v.tellAll(shown)
	has := func(key string) bool { return js.Text(shown.Get(key)) != "" }
	var answer js.Value
	options := strings.TrimFunc(js.Text(shown.Get("options")), func(r rune) bool { return r == ',' || js.IsSpace(r) })
	if options != "" || has("button2") || has("inputTitle") {
		if answer = v.ask("Take the answer as an input, or remove options, button2 and inputTitle."); answer == nil {
			v.usedStandIn()
		}
	}
	if _, whole := answer.(*js.Object); !whole {
		selected := js.List{}
		if first, _, _ := strings.Cut(options, ","); first != "" {
			selected = append(selected, js.String(js.Trim(first)))
		}
		result := texts("button", cmp.Or(js.Text(answer), js.Text(shown.Get("button1")), "OK")).Set("selected", selected)
		if answer = result; has("inputTitle") {
			result.Set("input", js.String(standInText(v.node.RunID+".input")))
		}
	}
	v.save("saveTo", js.String(js.JSON(answer)))
}
