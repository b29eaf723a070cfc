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
