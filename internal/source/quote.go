package source

import (
	"strings"
	"unicode/utf8"
)

// longestQuote is how many characters of a skill's text a message repeats.
const longestQuote = 100

// Quote returns a piece of a skill's text for a message: on one line, in quotes, and cut at a word if it is long.
func Quote(text string) string {
	text = OneLine(text[:min(len(text), 8*longestQuote)])
	if utf8.RuneCountInString(text) > longestQuote {
		text = string([]rune(text)[:longestQuote])
		// Half a credential would no longer be recognised and masked, so no ASCII word is cut.
		text = strings.TrimRightFunc(text, func(r rune) bool { return ' ' < r && r < utf8.RuneSelf }) + "…"
	}
	return `"` + text + `"`
}

// OneLine returns text with each run of white space as one space, and none at the ends.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
