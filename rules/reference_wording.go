package rules

import (
	"strings"
	"unicode/utf8"
)

// longestPath is how many characters of a path fit in a quotation.
const longestPath = 96

// quotePath is quote for a path. A long one loses folders from its middle, since its start says where it leads from and its end to what.
func quotePath(name string) string {
	if utf8.RuneCountInString(name) <= longestPath {
		return quote(name)
	}
	start := 0
	for range 3 {
		if next := start + strings.IndexAny(name[start:], `/\`) + 1; next < longestPath/3 {
			start = next
		}
	}
	tail := max(start, len(name)-longestPath+start+len("…"))
	end := strings.IndexAny(name[tail:], `/\`)
	if end < 0 {
		return quote(name)
	}
	return quote(name[:start] + "…" + name[tail+end:])
}
