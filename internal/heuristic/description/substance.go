package description

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What a distinct word is worth, by how far it narrows the requests. Filler is worth nothing.
const (
	properWorth   = 3
	specificWorth = 2
	broadWorth    = 1
	// plentyWorth is more than any padding but hype outweighs.
	plentyWorth = 24
	// hypeWorth is how much more it takes for each word of hype.
	hypeWorth = 6
	// longWord is in letters.
	longWord = 9
)

// substance is what is left of a description without its filler and its repeats.
type substance struct {
	// worth is that of the words that the name lacks, and nameWorth that of the name's own.
	worth, nameWorth int
	// length counts all words but grammar. The others count words of one sort.
	length, grammar, specific, long, filler, hype, skills, nameRepeats int
	// things counts the specific words, with repeats, and pastes the times that the whole name is pasted in.
	things, pastes int
	// words are the first few that the name lacks, as written.
	words []string
}

func (s *substance) isPlenty() bool { return s.worth >= plentyWorth+hypeWorth*s.hype }

// weigh stops once it has plenty.
func (p *passage) weigh(name names) substance {
	s := substance{words: make([]string, 0, mostQuotes)}
	for i := range p.tokens {
		if t := &p.tokens[i]; t.is(hype) && !name.has(t) {
			s.hype++
		} else if t.class == specific {
			s.things++
		}
	}
	seen := make([]string, 0, 64)
	for i := 0; i < len(p.tokens) && !s.isPlenty(); i++ {
		t := &p.tokens[i]
		if t.class == function && len(t.lower) > 1 {
			s.grammar++
		}
		if t.class >= function && !t.is(contrast) || t.script == digit {
			continue
		}
		word, worth := root(t.lower), p.worthAt(i)
		t.fromName = name.hasRoot(t, word) && !p.isSpokenOf(i)
		s.length += t.wordCount()
		switch {
		case worth == 0 && !t.fromName:
			if s.filler++; slices.Contains(wordsForSkill, stem(t.lower)) && (i == 0 || p.tokens[i-1].class != function && p.tokens[i+1].lower != colon) {
				s.skills++
			}
			continue
		case slices.Contains(seen, word):
			if t.fromName {
				s.nameRepeats++
			}
			continue
		case t.fromName:
			s.nameWorth += worth
		default:
			s.add(t, worth)
		}
		if len(seen) < cap(seen) {
			seen = append(seen, word)
		}
	}
	if !s.isPlenty() {
		s.pastes = name.timesPastedInto(p)
	}
	return s
}

func (s *substance) add(t *token, worth int) {
	if s.worth += worth; t.class == specific {
		s.specific++
	}
	if t.script == latin && len(t.lower) >= longWord {
		s.long++
	}
	if len(s.words) < mostQuotes {
		s.words = append(s.words, clip(t.text))
	}
}

// isSpokenOf is true of "a trip" and "about ferries", where a word of the name is what a request is about, and no pasted label.
func (p *passage) isSpokenOf(i int) bool {
	return i > 0 && !p.titled && p.tokens[i+1].class >= function && (p.tokens[i-1].is(determiner) || p.tokens[i-1].lower == "about")
}

func (p *passage) worthAt(i int) int {
	switch t := &p.tokens[i]; {
	case t.is(hype):
		return 0
	case t.class == specific && p.isProperName(i):
		return properWorth
	case t.class == specific:
		return specificWorth * t.wordCount()
	case t.is(everyday) && t.class == broad:
		return specificWorth
	case t.is(everyday), t.class != filler:
		return broadWorth
	}
	return 0
}

// blankCliches makes filler of the words in sayings such as "world-class".
func (p *passage) blankCliches() {
	for rest := p.tokens; ; {
		start, end, found := english.find(cliches, rest)
		if !found {
			return
		}
		makeFiller(rest[start:end])
		rest = rest[end:]
	}
}

func makeFiller(tokens []token) {
	for i := range tokens {
		tokens[i].class = max(tokens[i].class, filler)
		tokens[i].roles &^= everyday
	}
}

// wordCount estimates the words in a token: Chinese characters mostly come in pairs.
func (t *token) wordCount() int {
	if t.script == han && !t.listed {
		return max(1, utf8.RuneCountInString(t.text)/2)
	}
	return 1
}

// isPaddedTopic is true of a word or two before "tools" or the like.
func (p *passage) isPaddedTopic() bool {
	last := slices.IndexFunc(p.tokens, func(t token) bool { return t.class == punctuation }) - 1
	return 0 <= last && last < 3 && len(p.tokens) <= last+3 && p.tokens[last].is(container) && !p.tokens[0].is(verb) && !strings.ContainsFunc(p.text[1:], unicode.IsUpper)
}
