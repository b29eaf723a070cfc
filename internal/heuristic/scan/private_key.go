package scan

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// privateKeys returns the PEM blocks that hold a whole key, each from its header to the end of its data.
func privateKeys(text string) []credential {
	const (
		begin, dashes = "-----BEGIN ", "-----"
		// An Ed25519 key, the smallest, is this long in base64.
		shortestKey = 64
	)
	var keys []credential
	for i := range occurrences(text, "BEGIN ") {
		start := i - len(dashes)
		if start < 0 || !strings.HasPrefix(text[start:], begin) {
			continue
		}
		label, _, closed := strings.Cut(lineAfter(text, start+len(begin)), dashes)
		if !closed || !strings.Contains(label, "PRIVATE KEY") {
			continue
		}
		headerEnd := start + len(begin) + len(label) + len(dashes)
		data, end, whole := keyData(text, headerEnd)
		// Real keys hold runs of "A" and repeat parts of themselves, so only typed marks count.
		if whole && len(data) >= shortestKey && isMixed(data) && !containsPlaceholderWord(data) && !isCounted(data) {
			keys = append(keys, credential{Secret{Span: source.Span{Start: start, End: end}, Kind: "a private key"}, headerEnd})
		}
	}
	return keys
}

// keyData joins the base64 lines from text[i:], which may be quoted or written with \n.
// A key is whole when its closing line follows; one cut short with "..." is not.
func keyData(text string, i int) (data string, end int, whole bool) {
	var joined strings.Builder
	for i < len(text) {
		switch {
		case base64Bytes[text[i]]:
			end = base64Bytes.end(text, i)
			joined.WriteString(text[i:end])
			i = end
		case source.HasAnyPrefix(text[i:], `\n`, `\r`):
			i += len(`\n`)
		case strings.IndexByte(" \t\r\n\"'>\\", text[i]) >= 0:
			i++
		default:
			return joined.String(), end, strings.HasPrefix(text[i:], "-----END ")
		}
	}
	return "", 0, false
}

// containsPlaceholderWord skips the short marks, which a long key can hold by chance.
func containsPlaceholderWord(data string) bool {
	data = strings.ToLower(data)
	for _, mark := range placeholderMarks {
		if len(mark) > len("your") && strings.Contains(data, mark) {
			return true
		}
	}
	return false
}

// isCounted reports whether most of data was typed by counting, as "a1b2c3" is.
func isCounted(data string) bool {
	steps := 0
	for i := 2; i < len(data); i++ {
		if data[i]-data[i-2] == 1 {
			steps++
		}
	}
	return 2*steps >= len(data)
}
