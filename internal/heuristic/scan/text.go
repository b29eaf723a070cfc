package scan

import (
	"iter"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// reach bounds how far a scanner looks around a match, which keeps it linear on one huge line.
const reach = 240

// lineBefore returns the part of the line that comes before offset, within reach.
func lineBefore(text string, offset int) string {
	before := text[max(0, offset-reach):offset]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

// lineAfter returns the rest of the line from offset, within reach.
func lineAfter(text string, offset int) string {
	after, _, _ := strings.Cut(text[offset:min(len(text), offset+reach)], "\n")
	return strings.TrimSuffix(after, "\r")
}

// occurrences yields the offset of each needle in text.
func occurrences(text, needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := strings.Index(text[from:], needle)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + len(needle)
		}
	}
}

func splitsWord(text string, offset int) bool {
	return wordBytes.at(text, offset-1) && wordBytes.at(text, offset)
}

func isListItem(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return source.HasAnyPrefix(line, "- ", "* ", "+ ") || source.HasAnyPrefix(line[digits.end(line, 0):], ". ", ") ")
}
