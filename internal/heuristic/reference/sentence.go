package reference

import "strings"

// lastSentence reads back over wrapped lines, but not out of a paragraph or a list item.
func lastSentence(text string) string {
	for i := len(text) - 1; i > 0; i-- {
		rest := text[i+1:]
		if text[i] == '\n' && (strings.IndexAny(strings.TrimLeft(rest, " \t>"), "\r\n-*+#0123456789") == 0) || endsSentence(text, i) {
			return rest
		}
	}
	return text
}

func firstSentence(text string) string {
	for i := range len(text) {
		if text[i] == '\n' || endsSentence(text, i) {
			return text[:i]
		}
	}
	return text
}

func endsSentence(text string, i int) bool {
	if c := text[i]; c == '.' || c == '!' || c == '?' || c == ';' {
		return i+1 < len(text) && text[i+1] <= ' ' && (i < 2 || text[i-2] != '.') // not "e.g. "
	}
	return text[i] == '|' || strings.HasSuffix(text[:i+1], "。")
}

func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && !strings.ContainsRune("-'./:", r) }) {
		if word = strings.TrimRight(word, "-'.:"); word != "" {
			words = append(words, word)
		}
	}
	return words
}
