package split

import (
	"slices"
	"testing"
	"unicode"
)

func pieces(text string, next func(string, int) int) []string {
	var found []string
	for start := 0; start < len(text); {
		end := next(text, start)
		found = append(found, text[start:end])
		start = end
	}
	return found
}

func TestPieces(t *testing.T) {
	tests := []struct {
		text          string
		o200k, cl100k []string
	}{
		{"We'll parseJSON", []string{"We'll", " parse", "JSON"}, []string{"We", "'ll", " parseJSON"}},
		{"12345", []string{"123", "45"}, []string{"123", "45"}},
		{"a;\n/b", []string{"a", ";\n/", "b"}, []string{"a", ";\n", "/b"}},
		{"a \n   b  ", []string{"a", " \n", "  ", " b", "  "}, []string{"a", " \n", "  ", " b", "  "}},
		{"中文API。", []string{"中文", "API", "。"}, []string{"中文API", "。"}},
		{"e\u0301a", []string{"e\u0301a"}, []string{"e", "\u0301a"}},
	}
	for _, test := range tests {
		if got := pieces(test.text, O200k); !slices.Equal(got, test.o200k) {
			t.Errorf("O200k cuts %q into %q, want %q", test.text, got, test.o200k)
		}
		if got := pieces(test.text, Cl100k); !slices.Equal(got, test.cl100k) {
			t.Errorf("Cl100k cuts %q into %q, want %q", test.text, got, test.cl100k)
		}
	}
}

func TestClassShortcutsAgreeWithUnicode(t *testing.T) {
	for r := range rune(0x10000) {
		want := symbol
		switch {
		case unicode.In(r, unicode.Lu, unicode.Lt):
			want = upper
		case unicode.In(r, unicode.Ll):
			want = lower
		case unicode.In(r, unicode.Lm, unicode.Lo):
			want = caseless
		case unicode.In(r, unicode.M):
			want = mark
		case unicode.In(r, unicode.N):
			want = number
		case r == '\r', r == '\n':
			want = lineEnd
		case unicode.In(r, unicode.White_Space):
			want = blank
		}
		if got, _ := classAt(string(r), 0); got != want {
			t.Fatalf("%U has class %08b, want %08b", r, got, want)
		}
	}
}
