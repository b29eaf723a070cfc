package scan

import (
	"math/bits"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// keywords finds several words at once, in any letter case, by the shift-and method:
// each bit of the state stands for one letter of one word, and is set while the text matches up to it.
type keywords struct {
	positions     [256]uint64 // for each byte, the letters that it matches
	firsts, lasts uint64
	lengths       [64]uint8 // at each word's last letter
}

// newKeywords takes words in small letters, 64 bytes in all at most.
func newKeywords(words ...string) *keywords {
	var k keywords
	bit := 0
	for _, word := range words {
		k.firsts |= 1 << bit
		for _, letter := range []byte(word) {
			k.positions[letter] |= 1 << bit
			if letters[letter] {
				k.positions[letter-'a'+'A'] |= 1 << bit
			}
			bit++
		}
		k.lasts |= 1 << (bit - 1)
		k.lengths[bit-1] = uint8(len(word))
	}
	return &k
}

// next returns the first keyword in text[from:] that starts a word.
func (k *keywords) next(text string, from int) (source.Span, bool) {
	var state uint64
	firsts, lasts := k.firsts, k.lasts
	for i := from; i < len(text); i++ {
		state = (state<<1 | firsts) & k.positions[text[i]]
		if state&lasts == 0 {
			continue
		}
		if start := i + 1 - int(k.lengths[bits.TrailingZeros64(state&lasts)]); !splitsWord(text, start) {
			return source.Span{Start: start, End: i + 1}, true
		}
	}
	return source.Span{}, false
}
