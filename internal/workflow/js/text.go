package js

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// IsSpace is JavaScript's white space, which has U+FEFF and lacks U+0085.
func IsSpace(r rune) bool { return r == 0xFEFF || r != 0x85 && unicode.IsSpace(r) }

// Trim drops white space from both ends.
func Trim(text string) string { return strings.TrimFunc(text, IsSpace) }

// surrogateLead is the first of the three bytes of a surrogate.
const surrogateLead = 0xED

// decodeRune is utf8.DecodeRuneInString, and also reads a surrogate that stands alone.
func decodeRune(text string) (r rune, size int) {
	if len(text) >= 3 && text[0] == surrogateLead && text[1]&0xE0 == 0xA0 && text[2]&0xC0 == 0x80 {
		return 0xD000 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(text)
}

func appendRune(out []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(out, surrogateLead, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(out, r)
}

func units(text string) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for text != "" {
			r, size := decodeRune(text)
			if text = text[size:]; r > 0xFFFF {
				high, low := utf16.EncodeRune(r)
				if r = low; !yield(high) {
					return
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

// Length counts UTF-16 units.
func Length(text string) int {
	n := 0
	for range units(text) {
		n++
	}
	return n
}

func unitAt(text string, index uint64) Value {
	for unit := range units(text) {
		if index == 0 {
			return String(appendRune(nil, unit))
		}
		index--
	}
	return nil
}

// Compare orders text by its UTF-16 units, in which an emoji comes before U+FF21.
func Compare(a, b string) int {
	return slices.Compare(slices.Collect(units(a)), slices.Collect(units(b)))
}

// Contains is includes, which also finds half of a surrogate pair.
func Contains(text, part string) bool {
	if utf8.ValidString(part) {
		return strings.Contains(text, part)
	}
	return strings.Contains(splitPairs(text), splitPairs(part))
}

func splitPairs(text string) string {
	var out []byte
	for unit := range units(text) {
		out = appendRune(out, unit)
	}
	return string(out)
}

// JoinPairs makes one character of two halves that have come to stand side by side.
func JoinPairs(text string) string {
	if strings.IndexByte(text, surrogateLead) < 0 {
		return text
	}
	out := make([]byte, 0, len(text))
	for text != "" {
		r, size := decodeRune(text)
		next, nextSize := decodeRune(text[size:])
		if whole := utf16.DecodeRune(r, next); whole != unicode.ReplacementChar {
			r, size = whole, size+nextSize
		}
		out, text = appendRune(out, r), text[size:]
	}
	return string(out)
}
