package source

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPosition(t *testing.T) {
	file := File{Text: BOM + "a旅b\r\n\ncé d\n"}
	// One file is asked forwards and backwards, since it remembers what it has counted.
	for _, test := range []struct {
		before       string
		line, column int
	}{
		{"", 1, 1}, {BOM, 1, 1}, {"a", 1, 2}, {"旅", 1, 3}, {"b", 1, 4}, {"a", 1, 2},
		{"\r\n", 2, 1}, {"é", 3, 3}, {"d", 3, 5}, {"c", 3, 2}, {"d\n", 4, 1}, {"旅", 1, 3},
	} {
		offset := strings.Index(file.Text, test.before) + len(test.before)
		if line, column := file.Position(offset); line != test.line || column != test.column {
			t.Errorf("after %q: %d:%d, want %d:%d", test.before, line, column, test.line, test.column)
		}
	}
	if line, column := new(File).Position(0); line != 1 || column != 1 {
		t.Errorf("in an empty file: %d:%d", line, column)
	}
}

func TestPositionFarIntoAFile(t *testing.T) {
	text := strings.Repeat("旅é\n", 300) + strings.Repeat("a😀", 400) + "\n\nb"
	file := File{Text: text}
	for _, from := range []int{len(text) / 2, 0} {
		for offset := from; offset <= len(text); offset++ {
			if offset < len(text) && !utf8.RuneStart(text[offset]) {
				continue
			}
			lines := strings.Split(text[:offset], "\n")
			if line, column := file.Position(offset); line != len(lines) || column != 1+utf8.RuneCountInString(lines[len(lines)-1]) {
				t.Fatalf("offset %d is at %d:%d", offset, line, column)
			}
		}
	}
}

func TestLines(t *testing.T) {
	for text, want := range map[string][]string{
		"":              nil,
		"a":             {"a"},
		"a\n":           {"a"},
		"a\r\n\nb\rc":   {"a", "", "b\rc"},
		"\r\n\r\nb\r\n": {"", "", "b"},
	} {
		var got []string
		for line := range Lines(text, Span{0, len(text)}) {
			got = append(got, line.Of(text))
			if at := LineAt(text, line.End); at != line {
				t.Errorf("LineAt(%q, %d) = %v, want %v", text, line.End, at, line)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("Lines(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestLineEnding(t *testing.T) {
	for text, want := range map[string]string{"": "\n", "a": "\n", "a\nb\r\n": "\n", "a\r\nb\n": "\r\n"} {
		if got := LineEnding(text); got != want {
			t.Errorf("LineEnding(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestIndentAndBlank(t *testing.T) {
	if got := Indent(" \ta "); got != 2 {
		t.Errorf("Indent = %d, want 2", got)
	}
	if !IsBlank(" \t\r\n") || IsBlank(" a") {
		t.Error("IsBlank must accept white space and nothing else")
	}
}
