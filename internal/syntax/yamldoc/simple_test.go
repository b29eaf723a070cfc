package yamldoc

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// agrees reports whether text was simple, and fails if yaml.v3 then reads it otherwise.
func agrees(t *testing.T, text string) bool {
	t.Helper()
	const above = "---\n"
	span := source.Span{Start: len(above), End: len(above) + len(text)}
	quick := parseSimple(above+text+above, span)
	if quick == nil {
		return false
	}
	if full, err := parseFully(above+text+above, span, 0); err != nil {
		t.Fatalf("%q is taken for simple, but %s", text, err.Problem)
	} else if !reflect.DeepEqual(quick, full) {
		t.Fatalf("%q reads as %s, and in full as %s; the spans are %v and %v", text, quick.Root.JSON(), full.Root.JSON(), quick.scalars, full.scalars)
	}
	return true
}

var usualDocuments = []string{
	"name: trip\ndescription: Use when it's \"time\", at 10:30, in C# or 東京.\nversion: 1.0\nhidden: true\n",
	"a: 'b: c'  \r\n\r\n# note\r\nd: \"e # f\"\r\n",
	"description: >-\n  One: two\n  # three\n\nnext: |\n    a\n    b\n",
	"metadata:\n  tags: [a, 'b', 2]\n  none: []\ntools:\n- Read\n- Bash(git:*)\nnodes:\n  - id: a\n    type: set\n  - b",
}

func TestUsualDocumentsAreSimple(t *testing.T) {
	for _, text := range usualDocuments {
		if !agrees(t, text) {
			t.Errorf("%q is left to yaml.v3", text)
		}
	}
}

func TestSimpleDocumentsReadAsInFull(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{
		" ", "  ", "\n", "\r\n", "\n  ", "\n- ", "- ", ": ", ":", "#", " #", "'", `"`, `\`, "[", "]", ",", "{", "|", ">", "-", "?", "&a", "*", "!", "~",
		"k: ", "\nk:", "\n  k: v", "é", "\u00a0", "\u2028", "\t", "1", "null", "...", "---", "<<", "%", "=", "",
	}
	const rounds = 30_000
	simple := 0
	for range rounds {
		text := usualDocuments[random.IntN(len(usualDocuments))]
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text))
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(3)):]
		}
		if agrees(t, text) {
			simple++
		}
	}
	if simple < rounds/10 {
		t.Errorf("only %d documents were simple, which is too few to show anything", simple)
	}
}

func FuzzSimple(f *testing.F) {
	for _, text := range usualDocuments {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { agrees(t, strings.TrimPrefix(text, source.BOM)) })
}
