package bundle

import (
	"strings"
	"unicode/utf16"
)

// Hyphenated returns the name of a plugin's skill as Claude Code calls it, with a hyphen for each UTF-16 unit of any other character than IsNameRune allows.
func Hyphenated(name string) string {
	if strings.TrimLeftFunc(name, IsNameRune) == "" {
		return name
	}
	var plain strings.Builder
	for _, r := range name {
		if IsNameRune(r) {
			plain.WriteRune(r)
		} else {
			plain.WriteString("--"[:utf16.RuneLen(r)])
		}
	}
	return plain.String()
}

// IsNameRune reports whether Claude Code keeps r in the name of a plugin's skill or of a server's tool.
func IsNameRune(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' || r == '_'
}
