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
	points, padding := p.weigh(name)
	if points >= plentyPoints {
		return true
	}
	excess := max(0, padding-freeFiller)
	return points-excess >= enoughPoints || excess == 0 && p.statesAction()
}

// weigh adds up the points of the distinct meaningful words, and counts the filler.
func (p *passage) weigh(name names) (points, padding int) {
	var seen []string
	fromName, phrases, products := 0, 0, 0
	inPhrase, inProduct := false, false
	for i := 0; i < len(p.tokens) && points < plentyPoints; i++ {
		t := &p.tokens[i]
		if !t.meaningful() {
			inPhrase, inProduct = false, false
			if t.class == filler {
				padding++
			}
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
		case t.class == broad:
			points += broadPoints
			seen = append(seen, word)
		default:
			points += specificPoints * t.wordCount()
			seen = append(seen, word)
		}
		if t.class == specific {
			if !inProduct && p.isProperName(i) {
				products, inProduct = products+1, true
			}
			if !inPhrase {
				phrases, inPhrase = phrases+1, true
			}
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

// statesAction reports whether some clause does a definite thing to a definite object, as "Send an email" does.
func (p *passage) statesAction() bool {
	for i := range p.tokens {
		t := &p.tokens[i]
		if t.script.unspaced() && t.is(verb) && p.actsInUnspaced(i) || t.script == latin && p.opensWithVerb(i) && p.hasObject(i) {
			return true
		}
	}
	return false
}

func (p *passage) opensWithVerb(i int) bool {
	t, next := &p.tokens[i], &p.tokens[i+1]
	if !opensClause(p.tokens, i) && (p.tokens[i-1].class != function || !t.is(verb)) || t.class != specific {
		return false
	}
	// An unlisted verb shows by its grammar: a noun takes no article after it, and is singular before another noun.
	thirdPerson := cutSuffix(t.lower, "ss", "ics", "us", "is") == t.lower && strings.HasSuffix(t.lower, "s")
	if next.is(determiner) || thirdPerson && next.meaningful() && (t.is(verb) || !p.titled) {
		return true
	}
	return t.is(verb) && opensClause(p.tokens, i) && !p.headsCompound(i)
}

// headsCompound reports whether the word starts a noun such as "search engine utilities".
func (p *passage) headsCompound(i int) bool {
	for limit := i + longestGap; i < limit && p.tokens[i].meaningful(); {
		i++
	}
	return p.tokens[i].class == filler && !p.tokens[i+1].meaningful()
}

func (p *passage) hasObject(verbAt int) bool {
	general := 0
	for i := verbAt + 1; p.tokens[i].lower != fullStop && i <= verbAt+longestGap; i++ {
		switch p.tokens[i].class {
		case specific:
			return true
		case broad:
			general++
		}
	}
	return general > 1
}

// actsInUnspaced looks for the object where each language puts it: before を, or after the Chinese verb.
func (p *passage) actsInUnspaced(verbAt int) bool {
	if p.japanese {
		return verbAt > 1 && p.tokens[verbAt-1].lower == "を" && p.tokens[verbAt-2].class == specific
	}
	return p.hasObject(verbAt)
}
