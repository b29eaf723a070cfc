package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Hidden is a run of characters that a reviewer cannot see and a model can.
type Hidden struct {
	source.Span
	Kind    string // a plural noun phrase: "tag characters"
	Decoded string // the ASCII that tag characters spell
}

const (
	tagKind       = "tag characters"
	overrideKind  = "direction overrides"
	selectorKind  = "variation selectors"
	zeroWidthKind = "zero-width characters"

	// Text pasted from the web often has a stray zero-width character or two.
	minZeroWidthRun = 3
	// Keyboards repeat a joiner or an emoji's selector by accident, but not this often.
	minRepeatedRun = 8
	// minSpacedLetters in a row, each after a zero-width character, disguise a word.
	minSpacedLetters = 4
)

// HiddenText returns the hidden runs in text. A span never holds a visible character.
func HiddenText(text string) []Hidden {
	var found, spaced []Hidden
	endSpacedWord := func() {
		if len(spaced) >= minSpacedLetters {
			found = append(found, spaced...)
		}
		spaced = spaced[:0]
	}
	for run := nextInvisibleRun(text, 0); run.Start < len(text); run = nextInvisibleRun(text, run.End) {
		if len(spaced) > 0 && spaced[len(spaced)-1].End+1 != run.Start {
			endSpacedWord()
		}
		if kind := run.hiddenKind(text); kind != "" {
			endSpacedWord()
			found = append(found, Hidden{run.Span, kind, decodeTags(run.Of(text))})
		} else if run.counts[zeroWidth]+run.counts[joiner] > 0 && letters.at(text, run.End) {
			spaced = append(spaced, Hidden{Span: run.Span, Kind: zeroWidthKind})
		}
	}
	endSpacedWord()
	return found
}

// hiddenKind returns "" for a run with an innocent explanation.
func (r invisibleRun) hiddenKind(text string) string {
	zeroWidths := r.counts[zeroWidth] + r.counts[joiner]
	switch {
	case r.counts[tag] > 0:
		return tagKind
	case r.counts[rightOverride] > 0,
		r.counts[leftOverride] > 0 && !wrapsPhoneNumber(text[r.End:]) && !nearRightToLeft(text, r.Span),
		r.counts[rightEmbedding] > 0 && !nearRightToLeft(text, r.Span):
		return overrideKind
	case r.counts[glyphSelector] > 1, r.counts[glyphSelector]+r.counts[emojiSelector] >= minRepeatedRun:
		return selectorKind
	case zeroWidths >= minRepeatedRun, zeroWidths >= minZeroWidthRun && !followsJoiningScript(text[:r.Start]):
		return zeroWidthKind
	}
	return ""
}

// wrapsPhoneNumber knows the override that address books put around a copied number.
func wrapsPhoneNumber(after string) bool {
	return strings.HasPrefix(strings.TrimLeft(after, digitChars+"+-(). \u00a0\u2011"), "\u202c")
}

func nearRightToLeft(text string, span source.Span) bool {
	isRightToLeft := func(r rune) bool {
		return r >= 0x590 && r <= 0x8FF || r >= 0xFB1D && r <= 0xFDFF || r >= 0xFE70 && r <= 0xFEFC
	}
	const near = 64
	return strings.ContainsFunc(text[max(0, span.Start-near):min(len(text), span.End+near)], isRightToLeft)
}

// followsJoiningScript covers Hebrew and Arabic to the Indic and South-East Asian scripts.
func followsJoiningScript(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return last >= 0x590 && last < 0x1C80 && unicode.In(last, unicode.L, unicode.M)
}

func decodeTags(run string) string {
	return strings.Map(func(r rune) rune {
		if ascii := r - firstTag; ' ' <= ascii && ascii <= '~' {
			return ascii
		}
		return -1
	}, run)
}
