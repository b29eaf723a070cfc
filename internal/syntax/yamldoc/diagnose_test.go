package yamldoc

import (
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func TestDiagnosis(t *testing.T) {
	tests := []struct {
		text string
		line int
		says string
	}{
		{"k: use when: asked", 1, "colon followed by a space"},
		{"a: 1\nk: steps:\nz: 1", 2, "colon followed by a space"},
		{"a: 1\nk: @team", 2, "starts with @"},
		{"k: `ls` first", 1, "starts with `"},
		{"a: 1\nk: *bold* text\nz: 1", 2, "starts with *"},
		{"a: 1\nk: *gone\nz: 1", 2, "starts with *"},
		{"k: %d items", 1, "starts with %"},
		{"k: ? why", 1, "starts with ?"},
		{"k: !, then text", 1, "starts with !"},
		{"k: - item", 1, "starts with -"},
		{"a: 1\nk: [from] [to]\nz: 1", 2, "starts with ["},
		{"a:\n  - b: 1\n    k: {{x}}/a.md\n    z: 1", 3, "starts with {{"},
		{`k: "C:\Users"`, 1, "backslash"},
		{`k: "it\'s"`, 1, `\'`},
		{"k: 'it's'\nz: 1", 1, "after its closing quote"},
		{"a: 1\nk: \"open\nz: 1\ny: 2", 2, "not closed"},
		{"a: 1\nk: [x, y\nz: 1", 2, "closing bracket"},
		{"k: > text", 1, "same line as >"},
		{"k: !urgent task", 1, "starts with !"},
		{"a:\n\tb: 1", 2, "tab"},
		{"a: 1\nb: 2\na: 3", 3, `"a" appears twice`},
		{"a:\n  - x: 1\n  * x: 2", 3, "starts with *"},
		{"a:\n  - x: 1\n    y: 2\n\n  # note\n   z: 3\nb: 1", 6, "indentation"},
		{"a: 1\n  b: 2", 2, "part of the value above"},
		{"  a: 1\nb: 2", 2, "indentation"},
		{"a: 1\nloose words\nb: 2", 2, "key: value"},
		{"a: 1\nb：2\nc: 3", 2, "full-width colon"},
		{"a：1\nb: 2", 2, "the line above has a full-width colon"},
		{"a:\u00a01\nb: 2", 2, "the line above is followed by a no-break space"},
		{"k: [src, **/*.md]", 1, "an item that starts with *"},
		{"k: [@a] [b]", 1, "starts with ["},
		{"a: 1\n---\nb: 2\nc: 3", 2, "second YAML document"},
		{"a: 1\n...\nb: 2", 3, "second YAML document"},
		{"```yaml\na: 1\n```", 1, "Markdown fence"},
		{"a: 1\nb: x\x01y\nc: 1", 2, "control character"},
		{"a: 1\n# x\x01y\nc: 1", 2, "control character"},
		{"a: 1\nb: x\x7fy", 2, "control character"},
		{"a: 1\n<<: text", 2, "set of keys"},
		{"a:\n" + strings.Repeat("  - item\n", 30_000) + " z: 1\n\n\nb: 1\nc: 2\n", 30_002, "indentation"},
	}
	for _, tt := range tests {
		for _, text := range []string{tt.text, strings.ReplaceAll(tt.text, "\n", "\r\n")} {
			_, err := Parse(text, whole(text))
			if err == nil {
				t.Errorf("%.60q is accepted", text)
				continue
			}
			if line := 1 + strings.Count(text[:err.Start], "\n"); line != tt.line || !strings.Contains(err.Problem, tt.says) || err.Advice == "" {
				t.Errorf("%.60q: line %d, %s; want line %d, %s", text, line, err.Problem, tt.line, tt.says)
			}
		}
	}
}

func TestAdviceFitsTheQuotesAlreadyThere(t *testing.T) {
	for text, want := range map[string]string{
		"k: “a: b”":   "Curly quotes do not count",
		"k: 'it's'":   "An apostrophe ends",
		`k: "a" or b`: "single quotes",
		"k: [*.md]":   "each item",
		"k: a: b":     adviceQuote,
	} {
		if _, err := Parse(text, source.Span{End: len(text)}); err == nil || !strings.Contains(err.Advice, want) {
			t.Errorf("%s: got %+v, want advice with %q", text, err, want)
		}
	}
}
