// Package excerpt shortens text for a person to read. It never cuts a word, since half of a credential is not recognised and so not masked.
package excerpt

import "strings"

// Head returns at most the first bytes of text, with … for the rest.
func Head(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return Part(text, 0, bytes)
}

// Part copies at most the bytes from start to end, with … for the rest.
func Part(text string, start, end int) string {
	const longestWord = 256
	inWord := func(at int) bool { return at > 0 && at < len(text) && isWordByte(text[at-1]) && isWordByte(text[at]) }
	end = min(end, len(text))
	for least := max(start, end-longestWord); end > least && inWord(end); {
		end--
	}
	for most := min(end, start+longestWord); start < most && inWord(start); {
		start++
	}
	part := strings.Clone(strings.ToValidUTF8(text[start:end], ""))
	if start > 0 {
		part = "…" + part
	}
	if end < len(text) {
		part += "…"
	}
	return part
}

func isWordByte(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || strings.IndexByte("_-+/", c) >= 0
}
