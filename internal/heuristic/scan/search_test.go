package scan

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// eachPlace calls check at every offset of seeded texts that are made of pieces.
func eachPlace(pieces []string, check func(text string, from int)) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		var text strings.Builder
		for range random.IntN(20) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		for from := range text.Len() + 1 {
			check(text.String(), from)
		}
	}
}

func TestKeywordsAreFoundAsByPlainSearch(t *testing.T) {
	k := downloaders()
	eachPlace([]string{" ", " ", "a", "-", "é", "curl", "CuRL", "cur", "wget", "IRM", "iw", "r", "Invoke-", "WebRequest", "other words "}, func(text string, from int) {
		var want source.Span
		for at := len(text) - 1; at >= from; at-- {
			for _, word := range k.words {
				if end := at + len(word); end <= len(text) && strings.ToLower(text[at:end]) == word && !splitsWord(text, at) {
					want = source.Span{Start: at, End: end}
				}
			}
		}
		if got, ok := k.next(text, from); got != want || ok != (want.End > 0) {
			t.Fatalf("%q from %d: %v, want %v", text, from, got, want)
		}
	})
}

func TestRunsAreFoundAsByteByByte(t *testing.T) {
	pieces := []string{" ", ",", "-", "z", "{", ":", "@", "A", "Z", "[", "é", "→", "\xc1", "\xff", "AB", "a.b/c_0", "abcdefghijklmnop"}
	eachPlace(pieces, func(text string, from int) {
		start, end := secretBytes.nextRun(text, from, shortestSecret)
		if gotStart, gotEnd := nextLongWord(text, from); gotStart != start || gotEnd != end {
			t.Fatalf("%q from %d: a long word at %d-%d, want %d-%d", text, from, gotStart, gotEnd, start, end)
		}
		for end = from; end < len(text) && !suspects[text[end]]; {
			end++
		}
		if got := nextSuspect(text, from); got != end {
			t.Fatalf("%q from %d: a suspect byte at %d, want %d", text, from, got, end)
		}
	})
}

func TestEveryInvisibleCharacterIsASuspect(t *testing.T) {
	for r := range rune(unicode.MaxRune) {
		if (r == blackFlag || visibilityOf(r) != visible) && !suspects[string(r)[0]] {
			t.Errorf("%U would be passed over", r)
		}
	}
}

func TestEachFormatHasABit(t *testing.T) {
	if len(secretFormats) > 64 {
		t.Errorf("formatsWith has no room for %d formats", len(secretFormats))
	}
}
