package description

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A description is vague when too little is left of it. Each distinct word earns points by how far it narrows the requests.
const (
	properPoints   = 3
	specificPoints = 2
	// Broad words and the name's words earn one point each, up to these sums.
	mostBroadPoints = 5
	mostNamePoints  = 2
	// The same words say more as a condition, a command, an action or a list than as a padded topic.
	triggerPoints = 4
	commandPoints = 4
	actionPoints  = 3
	listPoints    = 3
	plainPoints   = 2
	enoughPoints  = 6
	// This many filler words are free, and one more for each specific word.
	freePadding = 4
	// The rest cost a point for every so many.
	paddingPerPoint = 2
	// Plain words have at most one filler word for this many others.
	wordsPerFiller = 3
	// Each repeat of the whole name counts as this many filler words.
	pastePadding = 3
	// templatePoints is more than a template's own wording earns.
	templatePoints = 8
	// plentyPoints is more than any amount of padding outweighs.
	plentyPoints = 20
	// A text with this many specific words is its own list of triggers.
	selfEvidentWords = 18
	// sharedCodeCost is for a text that says whom it serves in place of what it does.
	sharedCodeCost = 6
)

// substance is what is left of a description without its name, its filler and its repeats.
type substance struct {
	points int
	// These count words of each sort.
	specific, padding, grammar int
	// pastes counts the times that the whole name is pasted in.
	pastes int
	// words are the first few that are left, as written.
	words []string
}

// weigh stops once it has plenty.
func (p *passage) weigh(name names) substance {
	s := substance{words: make([]string, 0, mostQuotes)}
	// One word can be both filler and a thing, as in "this skill makes a new skill".
	type sense struct {
		root   string
		filler bool
	}
	seen := make([]sense, 0, 64)
	broad, fromName, namesProduct := 0, 0, false
	for i := 0; i < len(p.tokens) && s.points < plentyPoints && len(seen) < cap(seen); i++ {
		t := &p.tokens[i]
		if t.class == function && len(t.lower) > 1 {
			s.grammar++
			// "Before" and "after" narrow the occasion as a specific word does.
			if t.is(contrast) {
				s.points += specificPoints
			}
		}
		if t.class >= function || t.script == digit {
			continue
		}
		word := sense{root(t.lower), t.class == filler}
		if slices.Contains(seen, word) {
			continue
		}
		seen = append(seen, word)
		inName := name.hasRoot(t, word.root)
		switch {
		case t.class == filler:
			if !inName {
				s.padding++
			}
			continue
		case inName:
			// After "a" or "about" it is what a request is about, and no pasted label.
			if fromName++; i > 0 && t.class == specific && (p.tokens[i-1].is(determiner) || p.tokens[i-1].lower == "about") {
				fromName++
			}
			namesProduct = namesProduct || t.class == specific && p.isProperName(i)
			continue
		case t.class != specific:
			broad++
		case p.isProperName(i):
			s.specific++
			s.points += properPoints
		default:
			s.specific++
			s.points += specificPoints * t.wordCount()
		}
		if len(s.words) < mostQuotes {
			s.words = append(s.words, clip(t.text))
		}
	}
	if s.points += min(broad, mostBroadPoints); s.points >= plentyPoints {
		return s
	}
	s.pastes = name.timesPastedInto(p)
	// A product in the name says nothing alone, but gives the other words a subject. It at most doubles their points.
	if namesProduct && s.pastes < 2 {
		s.points += min(properPoints, s.points)
	}
	s.points += min(fromName, max(0, mostNamePoints-s.pastes))
	s.padding += pastePadding * max(0, s.pastes-1)
	return s
}

// saysEnough reports whether a model could tell from what is left which requests fit.
func (p *passage) saysEnough(left substance, cued bool) bool {
	if left.points >= plentyPoints {
		return true
	}
	lacking := enoughPoints - left.points + p.paddingCost(left, cued)
	switch {
	case lacking <= 0:
		return true
	case cued:
		return triggerPoints >= lacking
	case p.tokens[0].class == filler && left.padding >= 3 && p.count(specific) == 0:
		// "Improves the experience" has the form of an action, but is none.
		return p.topicPoints(left) >= lacking
	}
	return max(p.actionPoints(), p.topicPoints(left)) >= lacking
}

func (p *passage) paddingCost(left substance, cued bool) int {
	cost := max(0, left.padding-freePadding-left.specific+1) / paddingPerPoint
	if cost > 0 && cued && left.pastes < 2 {
		// However wordy a real trigger is, its padding costs less than it earns, and less again beside a plain command.
		cost = min(cost, triggerPoints-1)
		if p.actionPoints() == commandPoints {
			cost /= 2
		}
	}
	if p.isSharedCode() {
		cost += sharedCodeCost
	}
	return cost
}

// isSharedCode is true of "Shared utilities for the other skills".
func (p *passage) isSharedCode() bool {
	return (p.tokens[0].lower == "shared" || p.tokens[0].lower == "common") && p.tokens[1].is(container) &&
		slices.ContainsFunc(p.tokens, func(t token) bool { return stem(t.lower) == "skill" })
}

func (p *passage) count(c class) (words int) {
	for i := range p.tokens {
		if p.tokens[i].class == c {
			words++
		}
	}
	return words
}

// blankCliches makes filler of the words in sayings such as "world-class".
func (p *passage) blankCliches() {
	for rest := p.tokens; ; {
		start, end, found := english().cliches.find(rest)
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
	}
}

// topicPoints returns what a text with little padding earns for naming topics side by side, as "logs, metrics and alerts" does,
// or for narrowing the name in plain words.
func (p *passage) topicPoints(left substance) int {
	items, specifics, narrowest := 0, 0, filler
	for i := range p.tokens {
		t := &p.tokens[i]
		if t.class != punctuation && t.lower != "and" && t.lower != "or" {
			narrowest = min(narrowest, t.class)
			continue
		}
		if narrowest <= broad {
			items++
		}
		if narrowest == specific {
			specifics++
		}
		narrowest = filler
	}
	switch {
	case left.padding <= items && (items >= 3 || specifics >= 2 && left.specific > 0):
		return listPoints
	case left.specific > 0 && !p.titled && left.padding*wordsPerFiller <= p.count(specific)+p.count(broad):
		return plainPoints
	}
	return 0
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
