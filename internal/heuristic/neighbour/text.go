package neighbour

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// longestName bounds every look around a name, which keeps the work linear on one huge word.
const longestName = 80

const markup = "`*\"'"

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_'
}

func isLowerNameByte(c byte) bool { return isSmall(c) || '0' <= c && c <= '9' || c == '-' }

func isSmall(c byte) bool { return 'a' <= c && c <= 'z' }

func wordAround(text string, at int) source.Span {
	span := source.At(at)
	for span.Start > max(0, at-longestName) && isNameByte(text[span.Start-1]) {
		span.Start--
	}
	for span.End < min(len(text), at+longestName) && isNameByte(text[span.End]) {
		span.End++
	}
	return span
}

// justBefore returns the few words that lead up to a place, on any line.
func justBefore(text string, at int) string { return text[max(0, at-longestName):at] }

// lineBefore returns up to reach bytes of the line that leads up to a place.
func lineBefore(text string, at, reach int) string {
	before := text[max(0, at-reach):at]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// lineAfter returns up to reach bytes of the line from a place on.
func lineAfter(text string, at, reach int) string {
	after, _, _ := strings.Cut(text[at:min(len(text), at+reach)], "\n")
	return after
}

// endsWithWord reports whether text ends in one of the words, in any letter case.
func endsWithWord(text string, words ...string) bool {
	for _, word := range words {
		if start := len(text) - len(word); start >= 0 && strings.EqualFold(text[start:], word) && (start == 0 || !isNameByte(text[start-1])) {
			return true
		}
	}
	return false
}
