package capability

import (
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// edited returns text after change, which gets its first entry, or "" if the change is declined.
func edited(t *testing.T, text string, change func(Editor, Entry) ([]source.Edit, bool)) string {
	t.Helper()
	doc, fault := yamldoc.Parse(text, source.Span{End: len(text)})
	if fault != nil {
		t.Fatal(fault.Problem)
	}
	edits, ok := change(Editor{text, doc}, Entries(doc.Root, Workflows)[0])
	if !ok {
		return ""
	}
	after, err := source.Apply(text, edits)
	if err != nil {
		t.Fatal(err)
	}
	return after
}

func TestSetInputs(t *testing.T) {
	for before, want := range map[string]string{
		"workflows:\r\n- path: a # b\r\n":                                  "workflows:\r\n- path: a # b\r\n  inputVariables: [x]\r\n",
		"workflows:\n- path: a\n  inputVariables:\n  - y # b\n  - z # c\n": "workflows:\n- path: a\n  # y:\n  # b\n  # z:\n  # c\n  inputVariables: [x]\n",
		"workflows: [{path: a, }]":                                         "workflows: [{path: a, inputVariables: [x], }]",
		"workflows:\n- path: a\n  inputVariables:\n  # b\n  - y\n":         "workflows:\n- path: a\n  # b\n  inputVariables: [x]\n",
		"workflows:\n- {path: a, inputVariables: [{name: y}]}":             "",
		"workflows:\n- {path: a, inputVariables: &i [y]}\nother: *i":       "",
	} {
		if got := edited(t, before, func(e Editor, entry Entry) ([]source.Edit, bool) {
			edits, err := e.SetInputs(entry, []string{"x"})
			return edits, err == nil
		}); got != want {
			t.Errorf("%q: got %q", before, got)
		}
	}
}

func TestRemoveKey(t *testing.T) {
	for before, want := range map[string]string{
		"workflows:\n- name: a\n  path: a\n":            "workflows:\n- path: a\n",
		"workflows:\n- path: a\n  name: a # b\n":        "workflows:\n- path: a\n  # b\n",
		"workflows: [{path: a, name: a}]":               "workflows: [{path: a}]",
		"workflows:\n- &e {path: a, name: a}\n- <<: *e": "",
	} {
		if got := edited(t, before, func(e Editor, entry Entry) ([]source.Edit, bool) {
			edit, ok := e.RemoveKey(entry, "name")
			return []source.Edit{edit}, ok
		}); got != want {
			t.Errorf("%q: got %q", before, got)
		}
	}
}
