package flowtest

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

func TestAppendLeavesTheRestAlone(t *testing.T) {
	const item = "- name: b\n  workflow: w\n"
	for before, want := range map[string]string{
		"":                   "version: 1\ntests:\n  - name: b\n    workflow: w\n",
		"# mine":             "# mine\ntests:\n  - name: b\n    workflow: w\n",
		"tests: [] # none\n": "tests: # none\n  - name: b\n    workflow: w\n",
		"tests:\nversion: 1": "tests:\n  - name: b\n    workflow: w\nversion: 1",
		"\ufefftests:\r\n- {workflow: 'w'}  # a\r\n\r\n# b\r\ntriggers: {}\r\n": "\ufefftests:\r\n- {workflow: 'w'}  # a\r\n- name: b\r\n  workflow: w\r\n\r\n# b\r\ntriggers: {}\r\n",
		"tests:\n    - workflow: w\n      name: |+\n        a\n\n":              "tests:\n    - workflow: w\n      name: |+\n        a\n\n    - name: b\n      workflow: w\n",
	} {
		if got, test, err := Append(before, item); got != want || test.Name != "b" {
			t.Errorf("%q: got %q, %v", before, got, err)
		}
	}
	for before, want := range map[string]string{
		"tests: [{workflow: w}]":            "in brackets",
		"tests:\n- {name: b, workflow: w}":  "already",
		"tests:\n- {workflow: w, title: a}": "line 2",
	} {
		if _, _, err := Append(before, item); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", before, err, want)
		}
	}
}

func TestAnyTextIsSavedAsItIs(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "\n", "\n", " ", "\t", "\r", "#", ": ", "- ", `"`, "'", `\`, "{{x}}", "1", "null", "---", "旅", "\u00a0", "\u2028", "\x1b", "|"})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 6), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		key, text := texts.Draw(t, "key"), js.String(texts.Draw(t, "text"))
		inputs := new(js.Object).Set(key, text).Set("list", js.List{text, js.List{text}, new(js.Object).Set("k", text)})
		item := "- workflow: w\n  inputs:" + blockYAML(inputs, "    ")
		if _, test, err := Append("", item); err != nil || !same(inputs, test.Case.Inputs) {
			t.Fatalf("%q: got %s, %v", item, js.JSON(test.Case.Inputs), err)
		}
	})
}
