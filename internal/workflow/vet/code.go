package vet

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// context is what a byte of JavaScript or JSON is part of: code, a comment or pattern, or else the string that this mark opened.
type context = byte

const (
	inCode  context = 0
	inOther context = '/'
)

// scanCode returns the context of each byte.
func scanCode(code string) []context {
	contexts := make([]context, len(code))
	var templates []int // for each open ${, the braces that are open inside it
	for at := 0; at < len(code); at++ {
		rest, top := code[at:], len(templates)-1
		mark, size := rest[0], 0
		switch {
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			size = len(line)
		case strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest[2:], "*/")
			size = min(len(rest), len(comment)+4)
		case mark == '"' || mark == '\'' || mark == '/' && startsPattern(code[:at]):
			size = quotedSize(rest, mark)
		case mark == '`' || mark == '}' && top >= 0 && templates[top] == 0:
			if mark == '}' {
				templates = templates[:top]
			}
			mark = '`'
			if size = quotedSize(rest, mark); strings.HasSuffix(rest[:size], "${") {
				templates = append(templates, 0)
			}
		case mark == '{' && top >= 0:
			templates[top]++
		case mark == '}' && top >= 0:
			templates[top]--
		}
		for i := range size {
			contexts[at+i] = mark
		}
		at += max(0, size-1)
	}
	return contexts
}

// quotedSize returns the length of the string or pattern that text starts with. A template's ends at its first ${.
func quotedSize(text string, mark byte) int {
	inClass := false
	for at := 1; at < len(text); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case mark == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == mark && !inClass || c == '\n' && mark != '`':
			return at + 1
		case mark == '`' && strings.HasPrefix(text[at:], "${"):
			return at + 2
		}
	}
	return len(text)
}

// startsPattern reports whether a slash after this code opens a regular expression, and does not divide.
func startsPattern(before string) bool {
	before = strings.TrimRight(before, " \t\n")
	return before == "" || strings.IndexByte("(,=:[!&|?{;>", before[len(before)-1]) >= 0 || strings.HasSuffix(before, "return")
}

// codeWords returns the names and keywords that stand outside strings and comments.
func codeWords(code string, contexts []context) (words []source.Span) {
	isPart := func(at int) bool {
		return contexts[at] == inCode && (code[at] == '$' || code[at] >= 0x80 || expr.IsWord(code[at:at+1]))
	}
	for at := 0; at < len(code); at++ {
		start := at
		for at < len(code) && isPart(at) {
			at++
		}
		if at > start {
			words = append(words, source.Span{Start: start, End: at})
		}
	}
	return words
}
