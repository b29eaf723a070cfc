package description

import "strings"

// longestGap bounds "..." and "*", in tokens, which keeps matching linear.
const longestGap = 40

const clauseStart = "^ "

// step is one position in a phrase. The notation is explained in data/english.txt.
type step struct {
	// words are separated by "|".
	words string
	// least and most say how many tokens the step takes.
	least, most int
	// negated steps take any token but their words.
	negated bool
}

func parseStep(field string) step {
	switch last := len(field) - 1; {
	case field == "...":
		return step{words: fullStop, most: longestGap, negated: true}
	case field[last] == '*':
		return step{words: field[:last], most: longestGap}
	case field[last] == '?':
		return step{words: field[:last], most: 1}
	case field[0] == '!':
		return step{words: field[1:], least: 1, most: 1, negated: true}
	}
	return step{words: field, least: 1, most: 1}
}

func (s step) takes(word string) bool {
	for start := 0; ; start++ {
		at := strings.Index(s.words[start:], word)
		if at < 0 {
			return s.negated
		}
		start += at
		if end := start + len(word); (start == 0 || s.words[start-1] == '|') && (end == len(s.words) || s.words[end] == '|') {
			return !s.negated
		}
	}
}

// find returns the bounds of the first phrase from the shelf in tokens.
func (l lexicon) find(on shelf, tokens []token) (start, end int, found bool) {
	for i := range tokens {
		if tokens[i].opens&(1<<on) == 0 {
			continue
		}
		for line := range strings.Lines(l.get(on, tokens[i].lower)) {
			rest, needsClause := strings.CutPrefix(line[:len(line)-1], clauseStart)
			if needsClause && !opensClause(tokens, i) {
				continue
			}
			if end, found := match(rest, tokens, i+1); found {
				return i, end, true
			}
		}
	}
	return 0, 0, false
}

func match(steps string, tokens []token, at int) (end int, found bool) {
	if steps == "" {
		return at, true
	}
	field, rest, _ := strings.Cut(steps, " ")
	s := parseStep(field)
	for taken := 0; ; taken++ {
		if taken >= s.least {
			if end, found := match(rest, tokens, at+taken); found {
				return end, true
			}
		}
		if taken == s.most || at+taken == len(tokens) || !s.takes(tokens[at+taken].lower) {
			return 0, false
		}
	}
}
