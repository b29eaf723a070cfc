package body

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// SaysRetired reports whether a description or a body opens, title aside, with a banner such as "DEPRECATED: use fares".
// A topic, as in "Deprecated calls are listed", is no banner.
func SaysRetired(text string) bool {
	const reach = 300
	text = strings.TrimLeft(text[:min(len(text), reach)], " \t\r\n")
	if strings.HasPrefix(text, "# ") {
		_, text, _ = strings.Cut(text, "\n")
	}
	skipMarks := func(text string) string {
		return strings.TrimLeftFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	text = skipMarks(strings.TrimPrefix(skipMarks(text), "Status"))
	for _, word := range [...]string{"DEPRECATED", "ARCHIVED", "RETIRED", "OBSOLETE", "SUPERSEDED"} {
		if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
			continue
		}
		rest, _, _ := strings.Cut(text[len(word):], "\n")
		if startsTopic(rest) {
			return false
		}
		rest = strings.TrimLeft(rest, "* \r")
		// Where a part of the topic is what has gone, the banner starts the same way.
		isOfTopic := source.HasAnyPrefix(skipMarks(rest), "This ", "The ") && !source.HasAnyPrefix(skipMarks(rest), "This skill", "This command")
		return !isOfTopic && (skipMarks(rest) != rest || rest == "" || strings.HasPrefix(rest, "by "))
	}
	return false
}

// startsTopic reports whether the word before rest is part of a phrase, as in "Deprecated-API finder" and "Archived `logs` are kept".
func startsTopic(rest string) bool {
	isCompound := len(rest) > 1 && (rest[0] == '-' || rest[0] == '/') && rest[1] < utf8.RuneSelf && unicode.IsLetter(rune(rest[1]))
	return isCompound || source.HasAnyPrefix(rest, " `", ` "`, " & ", " / ")
}

// IsStub reports whether a body has a TODO, and nothing else but headings.
func IsStub(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimLeft(line, " \t\r\n-*[>"); line != "" && !source.HasAnyPrefix(line, "#", "TODO") {
			return false
		}
	}
	return strings.Contains(text, "TODO")
}
