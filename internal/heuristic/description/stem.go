package description

import "strings"

// shortestStem keeps short words, such as "bus" and "ring", whole.
const shortestStem = 3

// stem drops an English inflection, so that "utility" and "utilities" meet. It only ever shortens
// the word, which a full stemmer does not, and so never allocates.
func stem(word string) string {
	n := len(word)
	if n > shortestStem && word[n-1] == 's' && word[n-2] != 's' && word[n-2] != 'u' {
		n--
	}
	switch {
	case n-3 >= shortestStem && word[n-3:n] == "ing":
		n -= 3
	case n-2 >= shortestStem && word[n-2:n] == "ed":
		n -= 2
	case n > shortestStem && word[n-1] == 'e':
		n--
	}
	if n > shortestStem && (word[n-1] == 'y' || word[n-1] == 'i') {
		n--
	}
	return undouble(word[:n])
}

// root also drops a derivation, so that "generator", "generation" and "generates" meet.
func root(word string) string {
	word = stem(word)
	if n := len(word); n <= shortestStem || word[n-1] != 'n' && word[n-1] != 'r' && word[n-1] != 't' {
		return word
	}
	if short := cutSuffix(word, "ication", "ation", "ator", "ment", "ion", "at", "er", "or"); len(short) > shortestStem {
		return undouble(short)
	}
	return word
}

func cutSuffix(word string, suffixes ...string) string {
	for _, suffix := range suffixes {
		// The last byte rules out most suffixes.
		if n := len(word) - len(suffix); n >= shortestStem && word[len(word)-1] == suffix[len(suffix)-1] && word[n:] == suffix {
			return word[:n]
		}
	}
	return word
}

func undouble(word string) string {
	if n := len(word); n > shortestStem && word[n-1] == word[n-2] && strings.IndexByte("bdgmnprt", word[n-1]) >= 0 {
		return word[:n-1]
	}
	return word
}
