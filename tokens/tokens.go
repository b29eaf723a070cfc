// Package tokens counts the tokens in text, exactly and offline.
package tokens

import (
	"fmt"
	"unicode/utf8"
)

// Encoding is a tokenizer's vocabulary and splitting rules. The zero value is O200kBase.
type Encoding int

// The encodings that Count knows.
const (
	O200kBase Encoding = iota
	Cl100kBase
)

// ParseEncoding returns the encoding called name: "o200k_base" or "cl100k_base".
func ParseEncoding(name string) (Encoding, error) {
	for _, encoding := range []Encoding{O200kBase, Cl100kBase} {
		if name == encoding.String() {
			return encoding, nil
		}
	}
	return O200kBase, fmt.Errorf("unknown encoding %q: choose %s or %s", name, O200kBase, Cl100kBase)
}

// String returns the name that ParseEncoding accepts.
func (e Encoding) String() string {
	switch e {
	case O200kBase:
		return "o200k_base"
	case Cl100kBase:
		return "cl100k_base"
	}
	return fmt.Sprintf("Encoding(%d)", int(e))
}

// Count returns the number of tokens in text. It is safe for concurrent use.
//
// Special-token text such as "<|endoftext|>" counts as ordinary text, and each byte
// of invalid UTF-8 as U+FFFD. Characters are classed by Go's Unicode tables, so a
// letter newer than those can count differently than in OpenAI's tiktoken.
//
// O200kBase needs no start-up work. The first use of Cl100kBase loads its vocabulary,
// which then stays in memory. Count panics on any other Encoding.
func Count(text string, encoding Encoding) int { return count(text, encoding, 0) }

// Fits reports whether Count would be at most limit. It is faster, since it stops once that is certain.
func Fits(text string, encoding Encoding, limit int) bool {
	return count(text, encoding, limit) <= limit
}

// count may return an upper bound in place of the count, if that is at most enough.
func count(text string, encoding Encoding, enough int) int {
	if !utf8.ValidString(text) {
		// Not strings.ToValidUTF8, which replaces a whole run of bad bytes with one character.
		text = string([]rune(text))
	}
	switch encoding {
	case O200kBase:
		return countO200k(text, enough)
	case Cl100kBase:
		return loadCl100k().count(text)
	}
	panic("tokens: unknown " + encoding.String())
}
