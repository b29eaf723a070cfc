package reference

import "strings"

func lastSentence(text string) string {
	for i := len(text) - 1; i > 0; i-- {
		if endsSentence(text, i) {
			return text[i+1:]
		}
	}
	return text
}

func firstSentence(text string) string {
	for i := range len(text) {
		if endsSentence(text, i) {
			return text[:i]
		}
	}
	return text
}

func endsSentence(text string, i int) bool {
	switch text[i] {
	case '|':
		return true
	case '.', '!', '?':
		return i+1 < len(text) && text[i+1] == ' ' && (i < 2 || text[i-2] != '.') // not "e.g. "
	}
	return strings.HasSuffix(text[:i+1], "。")
}

func words(text string) []string {
	list := strings.FieldsFunc(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && !strings.ContainsRune("-_'./", r) })
	kept := list[:0]
	for _, word := range list {
		if word = strings.TrimLeft(strings.TrimRight(word, "-_'."), "_'"); word != "" {
			kept = append(kept, word)
		}
	}
	return kept
}
