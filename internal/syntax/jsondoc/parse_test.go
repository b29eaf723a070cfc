package jsondoc

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var faults = []struct{ text, marked, problem string }{
	{"", "", "empty"},
	{source.BOM + " \n", "", "empty"},
	{"{\r\n  \"a\": 1,\r\n}", ",", "nothing follows this comma"},
	{`{"a": [1,]}`, ",", "nothing follows this comma"},
	{"{\"a\": 1\n \"b\": 2}", "1", "a comma must follow"},
	{`[{} {}]`, "}", "a comma must follow"},
	{`{"a": [1}`, "}", "does not match"},
	{`{"a": {"b": 1}`, "{", "never closed"},
	{`{"a": 1}}`, "}", "more follows the last"},
	{"{ // why\n}", "// why", "no comments"},
	{"{\n<<<<<<< HEAD\n}", "<<<<<<< HEAD", "merge conflict"},
	{`{'a': 1}`, "'", "straight double quotes"},
	{`{"a": “b”}`, "“", "straight double quotes"},
	{`{"a": 1，"b": 2}`, "，", "full-width"},
	{"{\u00a0\"a\": 1}", "\u00a0", "invisible"},
	{`{a: 1}`, "a", "a key in double quotes"},
	{`{"a" 1}`, `"`, "a colon must follow"},
	{`{"a": "say "hi""}`, `"`, "the text ends at this quote"},
	{"{\"a\": \"b\n}", `"b`, "not closed on its line"},
	{`{"a": "b`, `"b`, "not closed on its line"},
	{"{\"a\": \"\t\"}", "\t", "control character"},
	{`{"a": ".\skills"}`, `\s`, "starts no escape"},
	{`"\`, `\`, "starts no escape"},
	{`{"a": True}`, "T", "not a value"},
	{`{"a": 1.0.0}`, ".", "not a value"},
}

func TestFaults(t *testing.T) {
	for _, c := range faults {
		_, err := Parse(c.text)
		fault, ok := errors.AsType[*Error](err)
		if !ok || fault.Of(c.text) != c.marked || !strings.Contains(fault.Problem, c.problem) {
			t.Errorf("%q gives %+v, and should mark %q with %q", c.text, fault, c.marked, c.problem)
		}
	}
}

func TestSpansAndRepeats(t *testing.T) {
	const text = source.BOM + `{"name": "old", "list": [1.5, null, {"é": "a\"\u00e9"}], "name" : true}`
	doc, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	inner := doc.Root.Get("list").Items[2].Get("é")
	if inner.Text != `a"é` || inner.Of(text) != `"a\"\u00e9"` {
		t.Errorf("the inner text is %q, written %s", inner.Text, inner.Of(text))
	}
	if name := doc.Root.Get("name"); !name.Is(yamldoc.Bool) || len(doc.Repeated) != 1 || doc.Repeated[0].Start != strings.LastIndex(text, `"name"`) {
		t.Errorf("the name is %+v, and the repeats are %v", name, doc.Repeated)
	}
}

func TestDepthIsLimited(t *testing.T) {
	for depth, refused := range map[int]bool{MaxDepth: false, MaxDepth + 1: true, 100_000: true} {
		_, err := Parse(strings.Repeat("[", depth) + strings.Repeat("]", depth))
		if _, isLimit := errors.AsType[*source.Limit](err); isLimit != refused {
			t.Errorf("a depth of %d gives %v", depth, err)
		}
	}
}

// FuzzParse holds Parse to encoding/json, and its spans to the text.
func FuzzParse(f *testing.F) {
	f.Add(`{"a": [1, -2e3, "\n", {"b": null}], "a": false}`)
	for _, c := range faults {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse(text)
		plain := []byte(text[source.AfterBOM(text):])
		if fault, ok := errors.AsType[*Error](err); ok {
			if json.Valid(plain) || fault.Start < 0 || fault.Start > fault.End || fault.End > len(text) {
				t.Fatalf("%q gives %+v", text, fault)
			}
		}
		var want, got any
		if err != nil || !utf8.ValidString(text) || json.Unmarshal(plain, &want) != nil {
			return
		}
		if err := json.Unmarshal([]byte(doc.Root.JSON()), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q is read as %s", text, doc.Root.JSON())
		}
		doc.Root.Walk(func(node *yamldoc.Node) bool {
			if !json.Valid([]byte(node.Of(text))) {
				t.Fatalf("in %q a value covers %q", text, node.Of(text))
			}
			return true
		})
	})
}
