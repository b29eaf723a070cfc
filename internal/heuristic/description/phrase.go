package description

import (
	"slices"
	"strings"
)

// longestGap bounds "..." and "*", in tokens, which keeps matching linear.
const longestGap = 40

// step is one position in a phrase. The notation is explained in data/english.txt.
type step struct {
	words []string
	// least and most say how many tokens the step takes.
	least, most uint8
	// negated steps take any token but their words.
	negated bool
}

type phrase struct {
	opensClause bool
	steps       []step
}

// phrases holds each phrase under every word that can start it.
type phrases struct {
	all    []*phrase
	byWord map[string][]*phrase
	// lengths has, for each first byte, a bit for each length of such a word. It spares most words a look-up.
	lengths [256]uint16
}

func lengthBit(word string) uint16 { return 1 << (len(word) % 16) }

// add reads one line of a data file: a phrase, or the definition of a set.
func (p *phrases) add(line string, sets map[string][]string) {
	if name, words, defines := strings.Cut(line, " = "); defines {
		sets[name] = strings.Split(words, "|")
		return
	}
	if p.byWord == nil {
		p.byWord = make(map[string][]*phrase, 32)
	}
	line, opensClause := strings.CutPrefix(line, "^ ")
	added := &phrase{opensClause: opensClause, steps: make([]step, 0, strings.Count(line, " ")+1)}
	for field := range strings.SplitSeq(line, " ") {
		added.steps = append(added.steps, parseStep(field, sets))
	}
	p.all = append(p.all, added)
	for _, s := range added.steps {
		for _, word := range s.words {
			p.byWord[word] = append(p.byWord[word], added)
			p.lengths[word[0]] |= lengthBit(word)
		}
		if s.least > 0 {
			break
		}
	}
}

func parseStep(field string, sets map[string][]string) step {
	s := step{least: 1, most: 1}
	switch {
	case field == "...":
		return step{words: []string{fullStop}, most: longestGap, negated: true}
	case strings.HasSuffix(field, "*"):
		s.least, s.most = 0, longestGap
	case strings.HasSuffix(field, "?"):
		s.least = 0
	case strings.HasPrefix(field, "!"):
		s.negated = true
	}
	field = strings.TrimPrefix(field, "!")
	if s.least == 0 {
		field = field[:len(field)-1]
	}
	if set, defined := sets[field]; defined {
		s.words = set
		return s
	}
	s.words = make([]string, 0, strings.Count(field, "|")+1)
	for word := range strings.SplitSeq(field, "|") {
		if word[0] == '$' {
			s.words = append(s.words, sets[word]...)
		} else {
			s.words = append(s.words, word)
		}
	}
	return s
}

// find returns the bounds of the first phrase in tokens.
func (p *phrases) find(tokens []token) (start, end int, found bool) {
	for i := range tokens {
		word := tokens[i].lower
		if p.lengths[word[0]]&lengthBit(word) == 0 {
			continue
		}
		for _, candidate := range p.byWord[word] {
			if candidate.opensClause && !opensClause(tokens, i) {
				continue
			}
			if end, found := match(candidate.steps, tokens, i); found {
				return i, end, true
			}
		}
	}
	return 0, 0, false
}

func match(steps []step, tokens []token, at int) (end int, found bool) {
	if len(steps) == 0 {
		return at, true
	}
	s := steps[0]
	for taken := 0; ; taken++ {
		if taken >= int(s.least) {
			if end, found := match(steps[1:], tokens, at+taken); found {
				return end, true
			}
		}
		if taken == int(s.most) || at+taken == len(tokens) || slices.Contains(s.words, tokens[at+taken].lower) == s.negated {
			return 0, false
		}
	}
}
