package description

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// A long text gathers unlisted words whatever it says, so it is also judged by how empty its average word is.
const (
	everydayEmptiness = 14
	fillerEmptiness   = 10
	broadEmptiness    = 4
	verbEmptiness     = -10
	nameEmptiness     = -12
	specificEmptiness = -14

	// Talk has at least this average. It takes more to outweigh a trigger.
	talkEmptiness     = 7
	cuedTalkEmptiness = 10
	fewestTalkWords   = 15
)

var (
	// everydayData lists words that a text picks up by the way, in figures of speech and in remarks on work in general.
	// In a short text they can be the subject, so english.txt leaves them specific. They are in order, to be searched
	// without building a map, and inflections are implied.
	//go:embed data/everyday.txt
	everydayData  string
	everydayWords = sync.OnceValue(func() []string { return strings.Fields(everydayData) })
)

// isTalk reports whether a long English text is filler and figures of speech, with next to nothing for a request to match.
func (p *passage) isTalk(name names, cued bool) bool {
	words, fillers := 0, 0
	for i := range p.tokens {
		t := &p.tokens[i]
		if t.class == specific && (t.script.unspaced() || p.isProperName(i)) {
			return false
		}
		if t.class < function {
			words++
		}
		if t.class == filler {
			fillers++
		}
	}
	// With little filler about them, everyday words are meant literally.
	if words < fewestTalkWords || 4*fillers < words {
		return false
	}
	least := talkEmptiness
	if cued {
		least = cuedTalkEmptiness
	}
	// Counting down from the highest possible sum clears most texts after a few words.
	sum := words * everydayEmptiness
	for i := 0; i < len(p.tokens) && sum >= words*least; i++ {
		if t := &p.tokens[i]; t.class < function {
			sum -= everydayEmptiness - t.emptiness(name)
		}
	}
	return sum >= words*least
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
	case strings.HasSuffix(t.lower, "ly") || isEveryday(t.lower):
		return everydayEmptiness
	}
	return specificEmptiness
}

func isEveryday(word string) bool {
	all, start := everydayWords(), stem(word)
	at, _ := slices.BinarySearch(all, start)
	for ; at < len(all) && strings.HasPrefix(all[at], start); at++ {
		if stem(all[at]) == start {
			return true
		}
	}
	return false
}
