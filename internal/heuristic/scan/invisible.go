package scan

import (
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// visibility sorts characters by why they cannot be seen.
type visibility int

const (
	visible visibility = iota
	tag
	rightOverride
	leftOverride
	rightEmbedding
	otherDirection // cannot reorder left-to-right text
	emojiSelector
	glyphSelector
	joiner // and the direction marks, which the same scripts need
	zeroWidth
	visibilities
)

const (
	firstTag  = 0xE0000
	cancelTag = 0xE007F
	blackFlag = 0x1F3F4
)

func visibilityOf(r rune) visibility {
	switch r {
	case 0x202E:
		return rightOverride
	case 0x202D:
		return leftOverride
	case 0x202B, 0x2067:
		return rightEmbedding
	case 0x202A, 0x202C, 0x2066, 0x2068, 0x2069:
		return otherDirection
	case 0xFE0E, 0xFE0F:
		return emojiSelector
	case 0x200C, 0x200D, 0x200E, 0x200F, 0x061C:
		return joiner
	case 0x034F, 0x180E, 0x200B, 0x2060, 0x2061, 0x2062, 0x2063, 0x2064, 0xFEFF:
		return zeroWidth
	}
	switch {
	case firstTag <= r && r <= cancelTag:
		return tag
	case 0xFE00 <= r && r <= 0xFE0D, 0xE0100 <= r && r <= 0xE01EF:
		return glyphSelector
	}
	return visible
}

// invisibleRun is a stretch of invisible characters, with how many it holds of each sort.
type invisibleRun struct {
	source.Span
	counts [visibilities]int
}

// nextInvisibleRun returns the first run in text[from:], or an empty one at the end of text.
func nextInvisibleRun(text string, from int) invisibleRun {
	start := nextInvisible(text, from)
	run := invisibleRun{Span: source.At(start)}
	for _, r := range text[start:] {
		sort := visibilityOf(r)
		if sort == visible {
			break
		}
		run.counts[sort]++
		run.End += utf8.RuneLen(r)
	}
	return run
}

// nextInvisible passes over a leading byte-order mark and the invisible ends of emoji.
func nextInvisible(text string, i int) int {
	if i == 0 {
		i = source.AfterBOM(text)
	}
	for i = nextSuspect(text, i); i < len(text); i = nextSuspect(text, i) {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch sort := visibilityOf(r); {
		case r == blackFlag:
			size += flagTagsLength(text[i+size:])
		case sort == emojiSelector && followsVisibleSymbol(text[:i]):
		case sort != visible:
			return i
		}
		i += size
	}
	return len(text)
}

func followsVisibleSymbol(before string) bool {
	last, size := utf8.DecodeLastRuneInString(before)
	return size > 1 && visibilityOf(last) == visible
}

// flagTagsLength returns the length of the region code, such as "gbsct", that text starts with.
func flagTagsLength(text string) int {
	const tagSize, shortestCode, longestCode = 4, 3, 7
	for i, r := range text {
		ascii := r - firstTag
		switch {
		case r == cancelTag && i >= shortestCode*tagSize:
			return i + tagSize
		case i >= longestCode*tagSize, (ascii < 'a' || ascii > 'z') && (ascii < '0' || ascii > '9'):
			return 0
		}
	}
	return 0
}

// suspects has the first bytes of the invisible characters and of blackFlag.
var suspects = byteSet{0xCD: true, 0xD8: true, 0xE1: true, 0xE2: true, 0xEF: true, 0xF0: true, 0xF3: true}

// nextSuspect passes over ASCII a block at a time, and over most other scripts without decoding them.
func nextSuspect(text string, i int) int {
	const block = 32
	for i < len(text) && !suspects[text[i]] {
		for ; i+block <= len(text); i += block {
			if s := text[i : i+block]; (eightBytes(s)|eightBytes(s[8:])|eightBytes(s[16:])|eightBytes(s[24:]))&(utf8.RuneSelf*eachByte) != 0 {
				break
			}
		}
		for end := min(len(text), i+block); i < end && !suspects[text[i]]; {
			i++
		}
	}
	return i
}
