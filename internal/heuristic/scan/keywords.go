package scan

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// keywords finds several words at once, in any letter case. It looks for their first three letters by the shift-or method,
// six bytes at a step: each word has a byte of the state, whose bit n is clear where the text matches up to its letter n.
type keywords struct {
	words  []string
	misses [256]uint64 // for each byte, the first letters that it does not match
}

// newKeywords takes up to eight words, each of which starts with three small letters.
func newKeywords(words ...string) *keywords {
	k := keywords{words: words}
	for c := range k.misses {
		k.misses[c] = 0b111 * eachByte
	}
	for i, word := range words {
		for n, letter := range []byte(word[:3]) {
			k.misses[letter] &^= 1 << (8*i + n)
			k.misses[letter-'a'+'A'] &^= 1 << (8*i + n)
		}
	}
	return &k
}

// next returns the first keyword in text[from:] that starts a word.
func (k *keywords) next(text string, from int) (source.Span, bool) {
	for from < len(text) {
		step := from + k.clearLength(text[from:])
		end := min(len(text), step+keywordStep)
		for at := max(from, step-2); at < end; at++ {
			if span, ok := k.at(text, at); ok {
				return span, true
			}
		}
		from = end
	}
	return source.Span{}, false
}

const keywordStep = 6

// clearLength returns how far text goes, in whole steps, before the third letter of some word may come.
func (k *keywords) clearLength(text string) int {
	const underWay, complete = 0b11 * eachByte, 0b11111100 * eachByte
	state, m, i := uint64(underWay), &k.misses, 0
	for ; i+keywordStep <= len(text); i += keywordStep {
		s := text[i : i+keywordStep]
		state = state&underWay<<keywordStep | m[s[0]]<<5 | m[s[1]]<<4 | m[s[2]]<<3 | m[s[3]]<<2 | m[s[4]]<<1 | m[s[5]]
		if state&complete != complete {
			break
		}
	}
	return i
}

func (k *keywords) at(text string, start int) (source.Span, bool) {
	if splitsWord(text, start) {
		return source.Span{}, false
	}
	for _, word := range k.words {
		if end := start + len(word); end <= len(text) && text[start]|0x20 == word[0] && strings.EqualFold(text[start:end], word) {
			return source.Span{Start: start, End: end}, true
		}
	}
	return source.Span{}, false
}
