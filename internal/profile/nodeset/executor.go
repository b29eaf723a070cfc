package nodeset

import "strings"

// NotePath adds .md to a path that does not end in it.
func NotePath(path string) string { return strings.TrimSuffix(path, ".md") + ".md" }

// SafePath puts a hyphen for each character that some file systems refuse.
func SafePath(path string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`*"\<>:|?`, r) {
			return '-'
		}
		return r
	}, path)
}
