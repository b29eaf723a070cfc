// Package suggest finds the word that a mistyped one was meant to be.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestWord keeps the cost of comparing a stranger's text small.
const longestWord = 64

// Nearest returns the known word closest to word and its distance in edits.
// Letter case, hyphens and underscores do not count. The first of equals wins.
func Nearest(word string, known []string) (nearest string, distance int) {
	word = bare(word[:min(len(word), longestWord)])
	for _, candidate := range known {
		if d := levenshtein.ComputeDistance(word, bare(candidate)); nearest == "" || d < distance {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}

// Likely returns the known word that word is probably a slip for.
func Likely(word string, known []string) (string, bool) {
	nearest, distance := Nearest(word, known)
	return nearest, nearest != "" && distance <= max(2, len(nearest)/3)
}

// Hint returns ` (did you mean "x"?)`, or nothing when no known word is close.
func Hint(word string, known []string) string {
	if nearest, ok := Likely(word, known); ok {
		return ` (did you mean "` + nearest + `"?)`
	}
	return ""
}

func bare(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(word))
}
