package split

import (
	"encoding/binary"
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// class is a set of the kinds of character that the patterns tell apart.
// The end of the text has the empty class.
type class uint8

const (
	upper    class = 1 << iota // \p{Lu} and \p{Lt}
	lower                      // \p{Ll}
	caseless                   // \p{Lm} and \p{Lo}
	mark                       // \p{M}
	number                     // \p{N}
	lineEnd                    // \r and \n
	blank                      // the rest of \s
	symbol                     // everything else

	letter      = upper | lower | caseless
	punctuation = symbol | mark
)

// classAt returns the class and size of the character that starts at text[i].
func classAt(text string, i int) (class, int) {
	if i >= len(text) {
		return 0, 0
	}
	if text[i] < utf8.RuneSelf {
		return byteClasses[text[i]], 1
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	return classOf(r), size
}

// skip returns the end of the run of wanted characters that starts at text[i].
func skip(text string, i int, wanted class) int {
	for {
		for i < len(text) && byteClasses[text[i]]&wanted != 0 {
			i++
		}
		if i == len(text) || text[i] < utf8.RuneSelf {
			return i
		}
		found, size := classAt(text, i)
		if found&wanted == 0 {
			return i
		}
		i += size
	}
}

// skipSmallLetters passes up to eight of a to z at once, which spares the processor a guess at where the word ends.
func skipSmallLetters(text string, i int) int {
	if len(text)-i < 8 {
		return i
	}
	const each, highBits = 0x0101010101010101, 0x8080808080808080
	word := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
	low := word &^ highBits
	isSmall := (low + (0x80-'a')*each) &^ (low + (0x80-'z'-1)*each) &^ word
	return i + bits.TrailingZeros64(^isSmall&highBits)/8
}

// byteClasses is empty for bytes outside ASCII.
var byteClasses = func() (classes [256]class) {
	for r := range rune(utf8.RuneSelf) {
		classes[r] = classOf(r)
	}
	return classes
}()

func classOf(r rune) class {
	switch {
	// These are common, and searching the Unicode tables is slow.
	case 0x4E00 <= r && r <= 0x9FFF, 0xAC00 <= r && r <= 0xD7A3, 0x3041 <= r && r <= 0x3096, 0x30A1 <= r && r <= 0x30FA: // Han, Hangul, kana
		return caseless
	case 0x2010 <= r && r <= 0x2027, 0x2190 <= r && r <= 0x245F, 0x2500 <= r && r <= 0x2775, r == '、', r == '。', r == '，': // dashes and quotes, arrows, boxes to dingbats
		return symbol

	case unicode.IsLetter(r):
		if unicode.IsLower(r) {
			return lower
		}
		if unicode.IsUpper(r) || unicode.IsTitle(r) {
			return upper
		}
		return caseless
	case r == '\r', r == '\n':
		return lineEnd
	case unicode.IsSpace(r):
		return blank
	case unicode.IsNumber(r):
		return number
	case unicode.IsMark(r):
		return mark
	}
	return symbol
}
