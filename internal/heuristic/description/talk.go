package description

import (
	"slices"
	"strings"
)

// A long text gathers unlisted words whatever it says, so it is also judged by the average of its words.
// These are what each sort of word adds to its emptiness, out of 10.
const (
	fillerEmptiness   = 10
	broadEmptiness    = 4
	verbEmptiness     = -5
	nameEmptiness     = -7
	specificEmptiness = -20
	// Talk has at least this many words, and this average.
	fewestInTalk   = 15
	talkEmptiness  = 6.4
	cuedEmptiness  = 9
	mostTalkTokens = 200
)

// isTalk reports whether a long English text is filler and figures of speech, with next to nothing for a request to match.
func (p *passage) isTalk(name names, cued bool) bool {
	if p.unspaced != nil || len(p.tokens) > mostTalkTokens {
		return false
	}
	words, fillers := 0, 0
	for i := range p.tokens {
		switch t := &p.tokens[i]; {
		case t.class == specific && p.isProperName(i):
			return false
		case t.class == filler:
			fillers++
			fallthrough
		case t.class < function:
			words++
		}
	}
	// With little filler, everyday words are meant literally. With a trigger, nearly every word must be empty.
	if words < fewestInTalk || 4*fillers < words || cued && 5*fillers < 2*words {
		return false
	}
	seen, sum := make([]string, 0, words), 0
	for i := range p.tokens {
		if t := &p.tokens[i]; t.class < function && !slices.Contains(seen, t.lower) {
			seen, sum = append(seen, t.lower), sum+t.emptiness(name)
		}
	}
	average := float64(sum) / float64(len(seen))
	return len(seen) >= fewestInTalk && (average >= cuedEmptiness || !cued && average >= talkEmptiness)
}

func (t *token) emptiness(name names) int {
	switch {
	case name.has(t):
		return nameEmptiness
	case t.class == filler:
		return fillerEmptiness
	case t.class == broad:
		return broadEmptiness
	case t.is(verb):
		return verbEmptiness
	}
	if _, listed := everyday().lookUp(t.lower); listed || strings.HasSuffix(t.lower, "ly") {
		return fillerEmptiness
	}
	return specificEmptiness
}
