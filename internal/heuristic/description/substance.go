package description

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Points for what a text says. A topic alone, which is a word or two, stays under enoughPoints.
const (
	specificPoints = 4
	broadPoints    = 2
	// The name's words add little, since the model has read them already.
	namePoints     = 2
	mostNamePoints = 4
	// A product narrows the requests more than a common noun does.
	productPoints = 4
	// Each further phrase is a further subject rather than a longer name for the first.
	phrasePoints = 2
	enoughPoints = 11
	// Long praise brings unlisted words with it, so each filler word past freeFiller costs a point.
	freeFiller = 6
	// plentyPoints is more than any amount of filler outweighs.
	plentyPoints = 28
)

// concrete reports whether the text says more than a topic and filler.
func (p *passage) concrete(name names) bool {
	p.discountCliches()
	points, padding := p.weigh(name)
	if points >= plentyPoints {
		return true
	}
	excess := max(0, padding-freeFiller)
	return points-excess >= enoughPoints || excess == 0 && p.statesAction() && !p.isTitleOf(name)
}

// isTitleOf reports whether the text is the name dressed as a heading, whose first word only looks like a verb.
func (p *passage) isTitleOf(name names) bool {
	return p.titled && !slices.ContainsFunc(p.tokens, func(t token) bool {
		return t.class == function || t.meaningful() && !name.has(&t)
	})
}

// weigh adds up the points of the distinct meaningful words, and counts the filler.
func (p *passage) weigh(name names) (points, padding int) {
	var seen []string
	fromName, phrases, products := 0, 0, 0
	inPhrase, inProduct, listed := false, false, false
	for i := 0; i < len(p.tokens) && points < plentyPoints; i++ {
		t := &p.tokens[i]
		if !t.meaningful() {
			inPhrase, inProduct = false, false
			if t.class == filler {
				padding++
			}
			listed = listed || t.lower == comma && len(seen) > 0
			continue
		}
		word := root(t.lower)
		if t.script == digit || slices.Contains(seen, word) {
			continue
		}
		switch {
		case name.has(t):
			if fromName < mostNamePoints {
				fromName += namePoints
				seen = append(seen, word)
			}
		case t.class == broad, p.isFragment(t):
			points += broadPoints
			seen = append(seen, word)
		default:
			points += specificPoints * t.wordCount()
			seen = append(seen, word)
		}
		if t.class == specific && !inProduct && (p.isProperName(i) || p.isInstrument(i)) {
			products, inProduct = products+1, true
		}
		// In a list, even a broad word is a subject of its own.
		if !inPhrase && (t.class == specific || listed) {
			phrases, inPhrase = phrases+1, true
		}
	}
	return points + fromName + productPoints*min(2, products) + phrasePoints*min(2, max(0, phrases-1)), padding
}

// wordCount estimates the words in a token: Chinese characters mostly come in pairs.
func (t *token) wordCount() int {
	if t.script == han && !t.listed {
		return max(1, utf8.RuneCountInString(t.text)/2)
	}
	return 1
}

// isFragment is true of a lone Chinese character, which is mostly what a listed one left of a word.
func (p *passage) isFragment(t *token) bool {
	return t.script == han && !p.japanese && utf8.RuneCountInString(t.text) == 1
}

// isInstrument finds a product that is written in lower case by its place, as in "linting with ruff".
func (p *passage) isInstrument(i int) bool {
	return i > 1 && p.tokens[i-2].meaningful() && slices.Contains([]string{"with", "using", "via"}, p.tokens[i-1].lower)
}

func (p *passage) isProperName(i int) bool {
	t := &p.tokens[i]
	if t.script != latin || p.titled {
		return false
	}
	if t.capitalised() && !opensClause(p.tokens, i) {
		return true
	}
	return strings.ContainsFunc(t.text[1:], func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) || r == '.' })
}
