package flowtest

import (
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// Record returns one item of a tests list, unindented, that expects a run to go again as it just has.
func Record(name, workflow string, given run.Case, result *run.Result) string {
	test := new(js.Object).Set("name", js.String(name)).Set("workflow", js.String(workflow))
	files, stubs := new(js.Object), new(js.Object)
	for _, path := range slices.Sorted(maps.Keys(given.Files)) {
		files.Set(path, js.String(given.Files[path]))
	}
	for _, id := range slices.Sorted(maps.Keys(given.Stubs)) {
		stubs.Set(id, js.List(given.Stubs[id]))
	}
	setIfAny(test, "inputs", given.Inputs)
	setIfAny(test, "files", files)
	setIfAny(test, "stubs", stubs)
	if !given.Now.IsZero() {
		test.Set("now", js.String(given.Now.Format(time.RFC3339Nano)))
	}
	test.Set("expect", expectationOf(given, result))
	return "- " + strings.TrimLeft(blockYAML(test, "  "), " \n")
}

func setIfAny(object *js.Object, key string, value *js.Object) {
	if value.Len() > 0 {
		object.Set(key, value)
	}
}

func expectationOf(given run.Case, result *run.Result) *js.Object {
	expect, variables, files := new(js.Object), new(js.Object), new(js.Object)
	if failure := result.Failure; failure != nil {
		want := new(js.Object).Set("kind", js.String(failure.Kind))
		if failure.Node != "" {
			want.Set("node", js.String(failure.Node))
		}
		expect.Set("error", want)
	}
	var unresolved js.List
	for _, left := range result.Leftovers {
		unresolved = append(unresolved, js.String(left.Text))
	}
	if unresolved != nil {
		expect.Set("unresolved", unresolved)
	}
	for name, value := range result.Variables.All() {
		if !same(value, given.Inputs.Get(name)) {
			variables.Set(name, value)
		}
	}
	for _, path := range result.Changed() {
		if text, exists := result.File(path); exists {
			files.Set(path, js.String(text))
		} else {
			files.Set(path, js.Null{})
		}
	}
	setIfAny(expect, "variables", variables)
	setIfAny(expect, "files", files)
	setIfAny(expect, "effects", sentOut(result))
	return expect.Set("model-calls", js.Number(result.ModelCalls))
}

// sentOut returns the prompts and requests of a short run, by node. A write shows in its file, and a script in its result.
func sentOut(result *run.Result) *js.Object {
	const most = 20
	byNode, count := new(js.Object), 0
	for _, effect := range result.Effects {
		if fields := effect.Fields; fields.Get("write") == nil && fields.Get("delete") == nil && fields.Get("code") == nil {
			earlier, _ := byNode.Get(effect.Node).(js.List)
			byNode.Set(effect.Node, append(earlier, fields))
			count++
		}
	}
	if count > most || result.Truncated {
		return nil
	}
	return byNode
}

// blockYAML writes value as it follows a colon or a dash, up to and with its last line break. Its own lines start with indent.
func blockYAML(value js.Value, indent string) string {
	var lines strings.Builder
	switch value := value.(type) {
	case *js.Object:
		for key, member := range value.All() {
			lines.WriteString(indent + yamldoc.Scalar(key) + ":" + blockYAML(member, indent+"  "))
		}
	case js.List:
		for _, item := range value {
			lines.WriteString(indent + "- " + strings.TrimLeft(blockYAML(item, indent+"  "), " \n"))
		}
	case js.String:
		return " " + textYAML(string(value), indent) + "\n"
	case js.Number:
		return " " + strings.NewReplacer("NaN", ".nan", "Infinity", ".inf").Replace(js.Text(value)) + "\n"
	}
	if lines.Len() == 0 {
		return " " + js.JSON(value) + "\n"
	}
	return "\n" + lines.String()
}

// textYAML keeps the lines of a text as lines, where a block can hold them exactly.
func textYAML(text, indent string) string {
	body, endsLine := strings.CutSuffix(text, "\n")
	if !strings.Contains(body, "\n") || strings.TrimSpace(body) != body || !utf8.ValidString(body) ||
		strings.ContainsFunc(body, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
		return yamldoc.Scalar(text)
	}
	if endsLine {
		return "|\n" + indented(body, indent)
	}
	return "|-\n" + indented(body, indent)
}

func indented(text, indent string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString(indent)
		}
		out.WriteString(line)
	}
	return out.String()
}
