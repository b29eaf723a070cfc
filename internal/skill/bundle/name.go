package bundle

import (
	"strings"
	"unicode/utf16"
)

// Hyphenated returns the name of a plugin's skill as Claude Code calls it, with a hyphen for each UTF-16 unit of an odd character.
func Hyphenated(name string) string {
	if !strings.ContainsFunc(name, isOdd) {
		return name
	}
	var plain strings.Builder
	for _, r := range name {
		if isOdd(r) {
			plain.WriteString("--"[:utf16.RuneLen(r)])
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

func isOdd(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '-' && r != '_'
}
