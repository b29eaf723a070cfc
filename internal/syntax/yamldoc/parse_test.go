package yamldoc

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func whole(text string) source.Span { return source.Span{End: len(text)} }

func mustParse(t *testing.T, text string) *Doc {
	t.Helper()
	doc, err := Parse(text, whole(text))
	if err != nil {
		t.Fatalf("%q: %s", text, err.Problem)
	}
	return doc
}

func TestSpans(t *testing.T) {
	tests := []struct {
		name, text, written string
		style               Style
	}{
		{"plain", "k: two words  # note\n", "two words", Plain},
		{"wrapped", "k: one\n  two\n\n  three\nz: 1\n", "one\n  two\n\n  three", Plain},
		{"on the next line", "k: # note\n  below\n", "below", Plain},
		{"double quotes", `k: "a \" \\" # "`, `"a \" \\"`, Quoted},
		{"single quotes", "k: 'it''s' # '\n", "'it''s'", Quoted},
		{"literal", "k: |\n  a\n  # b\n\nz: 1\n", "|\n  a\n  # b", Block},
		{"folded with a comment", "k: >- # note\n  a\n  b\n", ">- # note\n  a\n  b", Block},
		{"empty block text", "k: |-\nz: 1\n", "|-", Block},
		{"block text that opens with a tab", "k: |\n  \ta\nz: 1\n", "|\n  \ta", Block},
		{"nothing", "k:\nz: 1\n", "", Plain},
		{"list", "k:\n  - a\n  - b # note\n\nz: 1\n", "- a\n  - b", Plain},
		{"flush list with an empty item", "k:\n- a\n-\nz: 1\n", "- a\n-", Plain},
		{"mapping with an empty value", "k:\n  a: 1\n  b:\nz: 1\n", "a: 1\n  b:", Plain},
		{"flow list", "k: [a, [b], # ]\n  c,\n ] # note\n", "[a, [b], # ]\n  c,\n ]", Flow},
		{"flow mapping", "k: { a: 1, b: {} }\n", "{ a: 1, b: {} }", Flow},
		{"anchor and tag", "k: &n !!str 12\n", "12", Plain},
		{"anchor that touches its value", "k: &n:v w\n", ":v w", Plain},
		{"anchored mapping", "k: &n\n  a: 1\n", "a: 1", Plain},
		{"alias", "a: &n [x]\nk: *n\n", "*n", Alias},
		{"CRLF", "a: 1\r\nk: |\r\n  x\r\n  y\r\nz: 1\r\n", "|\r\n  x\r\n  y", Block},
		{"byte-order mark", "\ufeffk: v\n", "v", Plain},
		{"other scripts", "{名前: 🌱é, k: مرحبا}\n", "مرحبا", Plain},
		{"line separator above", "a: x\u2028y\u0085z\nk: v\u2028w\nz: 1\n", "v\u2028w", Plain},
		{"question mark", "k: [a?, b?]\nz: 1\n", "[a?, b?]", Flow},
		{"bytes that are not UTF-8", "k: caf\xe9\nz: 1\n", "caf\xe9", Plain},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			const above = "é lines\nabove\n"
			text := above + tt.text + "\n: below"
			doc, err := Parse(text, whole(tt.text).Shift(len(above)))
			if err != nil {
				t.Fatal(err.Problem)
			}
			if value := doc.Root.Get("k"); value.Of(text) != tt.written || value.Style != tt.style {
				t.Errorf("got %q in style %d, want %q in style %d", value.Of(text), value.Style, tt.written, tt.style)
			}
		})
	}
}

func TestKinds(t *testing.T) {
	for kind, values := range map[Kind][]string{
		Null:   {"", "~", "null", "NULL"},
		Bool:   {"true", "False", "TRUE"},
		Number: {"7", "-7", "010", "1.10", "1e3", ".5", "0x1F", "0o17", "0b11", ".inf", "-.Inf", ".nan"},
		Date:   {"2031-04-09", "2031-4-9 10:20:30", "2031-04-09T10:20:30Z"},
		String: {"yes", "no", "on", "off", "tRUE", "1_000", "-.5", "2031-4-9", "1.2.3", "12:30", "0x", "'7'", "!!str 7", "! 7", "+"},
		List:   {"[a]"},
		Map:    {"{{x}}"},
	} {
		for _, value := range values {
			if got := mustParse(t, "k: "+value).Root.Get("k").Kind; got != kind {
				t.Errorf("%q is %v, want %v", value, got, kind)
			}
		}
	}
}

func TestValuesAreThoseOfJSYAML(t *testing.T) {
	for text, want := range map[string]string{
		"k: a #b":                               `{"k": "a"}`,
		"a: \ufeffx\nk: 1":                      "{\"a\": \"\ufeffx\", \"k\": 1}",
		"k: '\uffff'":                           "{\"k\": \"\uffff\"}",
		"k: &x y":                               `{"k": "y"}`,
		"k:1":                                   `"k:1"`,
		"# only a comment":                      `null`,
		`k: "a\/b"`:                             `{"k": "a/b"}`,
		`k: "\ud83c\udf31 \\/"`:                 `{"k": "🌱 \\/"}`,
		"k: [a?, x?y=1]\nz: 'a\\/b?'":           `{"k": ["a?", "x?y=1"], "z": "a\\/b?"}`,
		"a: 1\n\t\nk: 2":                        `{"a": 1, "k": 2}`,
		"a: 1\n\t# note\nk: 2":                  `{"a": 1, "k": 2}`,
		"k:\n-\ta":                              `{"k": ["a"]}`,
		"k: |\n  \ta\n  \t# b\n  -\tc":          `{"k": "\ta\n\t# b\n-\tc\n"}`,
		"k: a\u2028b":                           `{"k": "a\u2028b"}`,
		"k: \"a\x7f\u0090\"":                    "{\"k\": \"a\x7f\u0090\"}",
		"k: |\n  a":                             `{"k": "a\n"}`,
		"k: >\n  a\n  b\n":                      `{"k": "a b\n"}`,
		`k: "a\\'"`:                             `{"k": "a\\'"}`,
		"  a: 1\n  k: 2":                        `{"a": 1, "k": 2}`,
		"a: &a {x: 1, y: 2}\nk: {<<: *a, y: 3}": `{"a": {"x": 1, "y": 2}, "k": {"y": 3, "x": 1}}`,
		"k: {<<: [{x: 1}, {x: 2, y: 2}], '<<': 0}": `{"k": {"<<": 0, "x": 1, "y": 2}}`,
	} {
		if got := mustParse(t, text).Root.JSON(); got != want {
			t.Errorf("%q reads as %s, want %s", text, got, want)
		}
	}
}

func TestBigMappingFindsEveryKey(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "k%d: v%d\n", i, i)
	}
	root := mustParse(t, text.String()).Root
	if root.Get("k0").Str() != "v0" || root.Get("k99").Str() != "v99" || root.Get("k100") != nil {
		t.Error("a key of a big mapping is not found, or one is invented")
	}
}

func TestComments(t *testing.T) {
	const text = "# one\na: x#y # two\nb: '# no'\nc: |\n  # no\nd: [1, # three\n  2]\n"
	var got []string
	for _, comment := range mustParse(t, text).Comments(text, whole(text)) {
		got = append(got, comment.Of(text))
	}
	if want := []string{"# one", "# two", "# three"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnchors(t *testing.T) {
	doc := mustParse(t, "a: [&inner x, *inner]\nb: [&outer y]\nc: *outer\n")
	a, b, c := doc.Root.Get("a"), doc.Root.Get("b"), doc.Root.Get("c")
	if name, ok := doc.SharedAnchor(a.Span); ok {
		t.Errorf("&%s is used only inside its own list", name)
	}
	if name, _ := doc.SharedAnchor(b.Span); name != "outer" {
		t.Errorf("the shared anchor is %q", name)
	}
	if !doc.IsShared(b.Items[0]) || doc.IsShared(b) || !doc.HasAlias(c.Span) || doc.HasAlias(b.Span) {
		t.Error("IsShared or HasAlias is wrong")
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for _, tt := range []struct{ text, want string }{
		{strings.Repeat("x", maxBytes+1), "512 KiB"},
		{nested(maxDepth + 2), "100 levels"},
		{nested(20_000), "100 levels"},
		{bomb, "4 MiB"},
		{"a: &a [*a]", "never ends"},
	} {
		if _, err := Parse(tt.text, whole(tt.text)); err == nil || err.Limit == nil || !strings.Contains(err.Limit.What, tt.want) {
			t.Errorf("%.20q gives %+v, want the limit of %s", tt.text, err, tt.want)
		}
	}
	mustParse(t, nested(maxDepth))
	mustParse(t, strings.Repeat("x", maxBytes))
}

func TestControlCharactersCanBeAllowed(t *testing.T) {
	const text = "a: b\x1bc\x7f\n"
	if _, err := Parse(text, whole(text)); err == nil {
		t.Error("they pass unasked")
	}
	if doc, err := ParseLeniently(text, whole(text), ControlCharacters); err != nil || doc.Root.Get("a").Str() != "b\x1bc\x7f" {
		t.Errorf("got %v, %v", doc, err)
	}
}
