package flowtest

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

const schemaFile = "../../../skillcheck-test.schema.json"

func TestSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	test := func(keys string) string { return "tests: [{workflow: a.yaml, " + keys + "}]" }
	valid := []string{
		"tests:", "version: 1", "triggers: {should: [plan a trip]}", test("name: 7, inputs: {a: [1]}, files: {a.md: x}, stubs: {a: x, b: [{error: y}]}"),
		test("now: 2026-03-01"), test("now: 2026-03-01T09:30:00+09:00"), test("expect: "), test("expect: {error: json}"), test("expect: {error: {node: a}}"),
		test("expect: {variables: {a: null}, files: {a: b}, model-calls: 0, unresolved: ['{{a}}'], visited: [a, 1], effects: {a: [{prompt: x}], b: []}}"),
	}
	invalid := []string{
		"[]", "test: []", "version: 2", "tests: {}", "tests: [a]", "tests: [null]", "tests: [{name: a}]", test("expcet: {}"), test("name: [a]"), test("inputs: [a]"),
		test("files: a"), test("stubs: [a]"), test("now: today"), test("expect: []"), test("expect: {variable: {}}"), test("expect: {model-calls: -1}"),
		test("expect: {model-calls: '1'}"), test("expect: {model-calls: 1.5}"), test("expect: {model-calls: }"), test("expect: {error: true}"), test("expect: {error: jsno}"),
		test("expect: {error: {kind: json, message: a}}"), test("expect: {visited: a}"), test("expect: {unresolved: [{{a}}]}"), test("expect: {effects: {a: {prompt: x}}}"),
		test("expect: {effects: {a: [x]}}"), test("expect: {error: ''}"),
	}
	for _, text := range slices.Concat(valid, invalid) {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(js.JSON(js.FromYAMLData((&reader{text: text}).parse()))))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		_, faults := Read(text)
		if want, bySchema := slices.Contains(valid, text), schema.Validate(value); want != (faults == nil) || want != (bySchema == nil) {
			t.Errorf("%s: the reader says %v, and the schema %v", text, faults, bySchema)
		}
	}
}

func TestSchemaHasEveryKeyAndKind(t *testing.T) {
	type schema struct {
		Properties, Definitions map[string]*schema
		Items                   *schema
		AnyOf                   []*schema
		Enum                    []run.Kind
	}
	var root schema
	if data, err := os.ReadFile(schemaFile); err != nil || json.Unmarshal(data, &root) != nil {
		t.Fatal("the schema cannot be read", err)
	}
	test := root.Properties["tests"].Items
	expect := test.Properties["expect"]
	for level, keys := range map[*schema][]string{&root: fileKeys, test: testKeys, expect: expectKeys, expect.Properties["error"].AnyOf[1]: errorKeys} {
		if got := slices.Sorted(maps.Keys(level.Properties)); !slices.Equal(got, slices.Sorted(slices.Values(keys))) {
			t.Errorf("the schema has %v, and the reader %v", got, keys)
		}
	}
	if got := root.Definitions["kind"].Enum; !slices.Equal(got, append(slices.Clone(run.Kinds), "")) {
		t.Errorf("the schema has the kinds %v", got)
	}
}

func TestFaultsHaveTheirLines(t *testing.T) {
	_, faults := Read("\ufefftests:\r\n  - workflow: a.yaml\r\n    expect:\r\n      modelCalls: 1\r\n  - name: b\r\n")
	if len(faults) != 2 || faults[0].Line != 4 || !strings.Contains(faults[0].Message, `did you mean "model-calls"`) || faults[1].Line != 5 {
		t.Errorf("got %+v", faults)
	}
}

func TestCaseKeepsWhatWasWritten(t *testing.T) {
	given, faults := ReadCase("inputs: {day: 2026-03-01, n: 1.50}\nstubs: {price: 1.50, list: [[1, a]]}\nfiles: {a.json: {k: 1}}")
	if got := js.JSON(js.List{given.Case.Inputs, js.List(given.Case.Stubs["price"]), js.List(given.Case.Stubs["list"]), js.String(given.Case.Files["a.json"])}); faults != nil ||
		got != `[{"day":"2026-03-01","n":1.5},["1.50"],[[1,"a"]],"{\"k\":1}"]` {
		t.Errorf("got %s, %v", got, faults)
	}
	const inputs = `{"a":"\ud83d","b":1e+21,"c":[null,false]}`
	if given, faults = ReadCase(`{"inputs": ` + inputs + `}`); faults != nil || js.JSON(given.Case.Inputs) != inputs {
		t.Errorf("from JSON: got %s, %v", js.JSON(given.Case.Inputs), faults)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("tests:\n- workflow: a\n  stubs: {a: [1]}\n  expect: {error: {kind: json}, effects: {a: [{b: c}]}}\n")
	f.Add("tests: [] # none")
	f.Fuzz(func(t *testing.T, text string) {
		ReadCase(text)
		before, _ := Read(text)
		if next, _, err := Append(text, "- workflow: new.yaml\n"); err == nil {
			if after, _ := Read(next); len(after) != len(before)+1 || after[len(before)].Workflow != "new.yaml" {
				t.Errorf("%q became %q", text, next)
			}
		}
	})
}
