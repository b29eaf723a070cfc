package flowtest

import (
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

func TestATextThatYAMLCutsAtACommaDoesNotPass(t *testing.T) {
	flow := workflow.Parse(source.NewFile("a.yaml", `nodes:
  - {type: set, name: answer, value: Yes}
  - {type: set, name: total, value: 1}
  - {type: drive-file, path: a.md, content: Yes}
  - {id: get, type: http, url: "https://example.com"}
  - {id: ask, type: command, prompt: Yes, next: end}
  - {type: set, name: excuse, value: No}
`), gemihub.Dialect())
	for expect, want := range map[string]string{
		"variables: {answer: Yes, one room}":        `answer at the comma before "one room"`,
		"variables: {answer: Yes,\n    please}":     `answer at the comma before "please"`,
		"variables: {total: 1,000}":                 `total at the comma before "000"`,
		"files: {a.md: Yes, one room.}":             `a.md at the comma before "one room."`,
		"files: {a.md: 1,000.50}":                   `a.md at the comma before "000.50"`,
		"files: {a.md: 1,000.50kr}":                 `a.md at the comma before "000.50kr"`,
		"files: {a.md: Yes, about 2.5}":             `a.md at the comma before "about 2.5"`,
		"effects: {ask: [{prompt: Yes, one room}]}": `prompt at the comma before "one room"`,
		"variables: {answer: 'Yes, one room'}":      "answer differs",

		"variables: {answer: Yes, excuse}":        "",
		"variables: {answer: Yes, other: null}":   "",
		"variables: {answer: Yes, other : }":      "",
		"variables: {answer: 'Yes', other}":       "",
		"variables: {answer: Yes, }":              "",
		"files: {a.md: Yes, b.md}":                "",
		"effects: {get: [{method: GET, body}]}":   "",
		"effects: {get: [{method: GET}], node-1}": "",
	} {
		tests, faults := Read("tests:\n- workflow: a.yaml\n  expect: {" + expect + "}\n")
		if faults != nil {
			t.Fatal(expect, faults)
		}
		got := tests[0].Check(run.Runner{}.Run(t.Context(), flow, tests[0].Case)).Differences
		if len(got) != min(len(want), 1) || want != "" && !strings.Contains(got[0].Problem, want) {
			t.Errorf("%s: got %+v, want %q", expect, got, want)
		}
	}
}

func TestWhatARunIsGivenIsNotCutAtAComma(t *testing.T) {
	flow := workflow.Parse(source.NewFile("a.yaml", "nodes: [{id: ask, type: command, prompt: Hello, next: end}, {type: command, prompt: '{{month}}'}]"), gemihub.Dialect())
	for given, want := range map[string]string{
		"inputs: {city: Lund, Sweden}":               `city at the comma before "Sweden"`,
		"inputs: {price: 1,000.50}":                  `price at the comma before "000.50"`,
		"inputs: {trips: [{city: Lund, Sweden}]}":    `city at the comma before "Sweden"`,
		"files: {a.md: Yes, one room}":               `a.md at the comma before "one room"`,
		"stubs: {ask: Yes, one room}":                `ask at the comma before "one room"`,
		"stubs: {ask: {status: 200, body: Yes, no}}": `body at the comma before "no"`,
		"stubs: {ask: [about $1,000.50]}":            `ask at the comma before "000.50"`,

		"inputs: {city: Lund, month}":        "",
		"inputs: {city: Lund, other: null}":  "",
		"inputs: {sizes: [1,250], n: [1,0]}": "",
		"inputs: {rooms: [001,002, 1, 003]}": "",
		"inputs: {ids: [101,007,042]}":       "",
		"files: {a.md: Yes, log.1}":          "",
		"files: {a.md: Yes, empty.mp3}":      "",
		"stubs: {ask: [Yes, No]}":            "",
		"stubs: {ask: {status: 204, body}}":  "",
	} {
		tests, faults := Read("tests:\n- workflow: a.yaml\n  " + given + "\n")
		if faults != nil {
			t.Fatal(given, faults)
		}
		got := tests[0].Cuts(run.Runner{}.Run(t.Context(), flow, tests[0].Case))
		if len(got) != min(len(want), 1) || want != "" && (!strings.Contains(got[0].Problem, want) || got[0].Line != 3) {
			t.Errorf("%s: got %+v, want %q", given, got, want)
		}
	}
}

func TestACutInWhatIsGivenExplainsAFailureAndCausesNone(t *testing.T) {
	flow := workflow.Parse(source.NewFile("a.yaml", "nodes: [{type: set, name: place, value: '{{city}}'}]"), gemihub.Dialect())
	for place, want := range map[string]int{"Lund": 0, "Lund, Sweden": 2} {
		tests, _ := Read("tests:\n- workflow: a.yaml\n  inputs: {city: Lund, Sweden}\n  expect: {variables: {place: '" + place + "'}}\n")
		got := tests[0].Check(run.Runner{}.Run(t.Context(), flow, tests[0].Case)).Differences
		if len(got) != want || want > 0 && !strings.Contains(got[0].Problem, `at the comma before "Sweden"`) {
			t.Errorf("%s: got %+v", place, got)
		}
	}
}
