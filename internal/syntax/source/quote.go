package source

import (
	"strings"
	"unicode/utf8"
)

// longestQuote is how many characters of a skill's text a message repeats.
const longestQuote = 100

// Quote returns a piece of a skill's text for a message: on one line, in quotes, and cut at a word if it is long.
// A space that only looks like one is spelt out, since it is often the fault.
func Quote(text string) string {
	text = strings.ReplaceAll(text[:min(len(text), 8*longestQuote)], "\u00a0", "<no-break space>")
	if strings.Trim(text, "\u3000") != text {
		text = strings.ReplaceAll(text, "\u3000", "<wide space>")
	}
	text = OneLine(text)
	if utf8.RuneCountInString(text) > longestQuote {
		text = string([]rune(text)[:longestQuote])
		// Half a credential would no longer be recognised and masked, so no ASCII word is cut.
		text = strings.TrimRightFunc(text, func(r rune) bool { return ' ' < r && r < utf8.RuneSelf }) + "…"
	}
	return `"` + text + `"`
}

// OneLine returns text with each run of white space as one space, and none at the ends.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Unwrap returns text with its lines joined as YAML folds them. Unlike OneLine it keeps the no-break and wide spaces inside.
func Unwrap(text string) string {
	words := strings.FieldsFunc(strings.TrimSpace(text), func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\n' })
	return strings.Join(words, " ")
}
