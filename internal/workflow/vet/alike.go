package vet

import (
	"slices"
	"strings"
	"unicode"
)

// likeness is how plainly one word is a slip for another.
type likeness uint8

const (
	unlike   likeness = iota
	oneEdit           // one letter differs, as in date and rate
	similar           // a slip, or a relative such as a plural
	mistyped          // nobody would give two things these two names
)

// compare judges two different words.
func compare(a, b string) likeness {
	if len(a) > len(b) {
		a, b = b, a
	}
	if a == b || len(a) < 2 || len(b) < 3 || len(b) > 64 || len(b)-len(a) > 4 {
		return unlike
	}
	if plain(a) == plain(b) {
		if (a[0] == '_') != (b[0] == '_') {
			return similar // _x is often a private copy of x
		}
		return mistyped
	}
	at := 0
	for at < len(a) && a[at] == b[at] {
		at++
	}
	switch {
	case len(b) == len(a)+1 && a[at:] == b[at+1:]:
		return compareLonger(b, at)
	case len(b) != len(a) || isSerial(a, at) || isSerial(b, at):
		return unlike
	case at+1 < len(a) && a[at] == b[at+1] && a[at+1] == b[at] && a[at+2:] == b[at+2:]:
		return mistyped
	case a[at+1:] != b[at+1:]:
		return unlike
	case at > 0 && a[at-1] != '_' && (areNeighbourKeys(a[at], b[at]) || len(a) > 4 && at < len(a)-1 && (len(a) > 8 || soundAlike(a[at], b[at]))):
		return mistyped
	case at > 0 && len(a) > 4:
		return similar // content and context, size_kb and size_mb
	}
	return oneEdit
}

// compareLonger judges a word against itself without the letter at an offset.
func compareLonger(word string, at int) likeness {
	last := at == len(word)-1
	switch {
	case unicode.IsDigit(rune(word[at])) || last && isSerial(word, at):
		return unlike
	case at == 0 && len(word) <= 4:
		return oneEdit // id and uid
	case at == 0 && len(word) <= 6 || last && strings.IndexByte("sdr", word[at]) >= 0:
		return similar // note and notes, save and saved
	}
	return mistyped
}

// isSerial reports whether the character at an offset only numbers the name, as in plan2, planB or plan_b.
func isSerial(word string, at int) bool {
	c := rune(word[at])
	return unicode.IsDigit(c) || at > 0 && at == len(word)-1 && (unicode.IsUpper(c) && unicode.IsLower(rune(word[at-1])) || word[at-1] == '_')
}

func areNeighbourKeys(a, b byte) bool {
	const rows = "qwertyuiop asdfghjkl zxcvbnm"
	return strings.Contains(rows, string([]byte{a, b})) || strings.Contains(rows, string([]byte{b, a}))
}

func soundAlike(a, b byte) bool {
	return slices.ContainsFunc([]string{"aeiouy", "cksz", "dt", "bp", "fv", "gj", "lr"}, func(group string) bool {
		return strings.IndexByte(group, a) >= 0 && strings.IndexByte(group, b) >= 0
	})
}

// plain drops what people vary when they recall a name: letter case, and the marks between its words.
func plain(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}

// closest returns the first of words that word is at least so like, or "".
func closest(word string, words []string, least likeness) string {
	if i := slices.IndexFunc(words, func(other string) bool { return compare(word, other) >= least }); i >= 0 {
		return words[i]
	}
	return ""
}
