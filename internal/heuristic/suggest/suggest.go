// Package suggest finds the word that a mistyped one was meant to be.
package suggest

import (
	"slices"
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
	if distance == 1 || distance == 2 {
		if i := slices.IndexFunc(known, func(candidate string) bool { return swapsTwo(bare(word), bare(candidate)) }); i >= 0 {
			return known[i], true
		}
	}
	return nearest, nearest != "" && distance <= max(2, len(nearest)/3)
}

// Hint returns ` (did you mean "x"?)`, or nothing when no known word is close.
func Hint(word string, known []string) string {
	if nearest, ok := Likely(word, known); ok {
		return ` (did you mean "` + nearest + `"?)`
	}
	return ""
}

// IsOneSlip reports whether two words differ by one edit, or by an exchange of two neighbouring letters.
func IsOneSlip(a, b string) bool { return levenshtein.ComputeDistance(a, b) == 1 || swapsTwo(a, b) }

// IsAnagram reports whether two words have the same letters, in any order.
func IsAnagram(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

// swapsTwo reports whether a is b with two neighbouring letters exchanged. That is one slip, though it takes two edits.
func swapsTwo(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

func bare(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(word))
}
