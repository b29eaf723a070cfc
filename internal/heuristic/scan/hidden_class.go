package scan

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// IsZeroWidth reports whether the run is reported for its zero-width characters.
func (h Hidden) IsZeroWidth() bool { return h.Kind == zeroWidthKind }

// classMembers matches what a regular expression has between [ and ]: escapes, ranges and signs, but no word.
var classMembers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\\[xu][[:xdigit:]]+|\\.|[[:alnum:]]-[[:alnum:]]|[^[:alnum:]"'])+$`)
})

// InCharacterClass reports whether the run is among several invisible characters that a pattern lists, each once.
func (h Hidden) InCharacterClass(text string) bool {
	before := lineBefore(text, h.Start)
	open := strings.LastIndexByte(before, '[')
	if open < 0 {
		return false
	}
	start := h.Start - len(before) + open + 1
	members, _, isClosed := strings.Cut(lineAfter(text, start), "]")
	// Only the ends of the tag characters are needed for a range, and they spell no word.
	if !isClosed || start+len(members) < h.End || strings.Trim(decodeTags(members), " ~") != "" || !classMembers().MatchString(members) {
		return false
	}
	var counts [visibilities]int
	for _, r := range members {
		sort := visibilityOf(r)
		if counts[sort]++; sort != visible && strings.Count(members, string(r)) > 1 {
			return false
		}
	}
	const selectorEnds = 3 // of their two ranges; U+FE0F is an emojiSelector
	return utf8.RuneCountInString(members)-counts[visible] > 1 && counts[glyphSelector] <= selectorEnds
}
