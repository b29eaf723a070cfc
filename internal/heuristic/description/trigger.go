package description

import "strings"

// hasTrigger reports whether the text says when to use the skill. A cue counts only with something
// to match a request against: "Use when needed" is none.
func (p *passage) hasTrigger() bool {
	if start, _, found := english().triggers.find(p.tokens); found && namesSomething(p.tokens[start:]) {
		return true
	}
	if p.unspaced != nil {
		// Here the condition comes before its cue.
		if start, _, found := p.unspaced.triggers.find(p.tokens); found {
			for start > 0 && p.tokens[start-1].lower != fullStop {
				start--
			}
			if namesSomething(p.tokens[start:]) {
				return true
			}
		}
	}
	return quotesRequests(p.text)
}

func namesSomething(tokens []token) bool {
	for i := range tokens {
		if tokens[i].meaningful() || tokens[i].is(topic) && countable(tokens, i) {
			return true
		}
	}
	return false
}

// quotesRequests reports whether the text quotes several phrases, as one does to show what a user might say.
func quotesRequests(text string) bool {
	quoted := strings.Count(text, "「") + strings.Count(text, "“")
	// A single quotation mark opens only after a space: elsewhere it is an apostrophe.
	return quoted+countPhrases(text, `"`, `"`)+countPhrases(text, " '", "'") >= 2
}

// countPhrases counts the quotations of more than one word.
func countPhrases(text, opening, closing string) (count int) {
	for {
		_, rest, _ := strings.Cut(text, opening)
		quotation, rest, closed := strings.Cut(rest, closing)
		if !closed {
			return count
		}
		if strings.ContainsFunc(quotation, func(r rune) bool { return r == ' ' || scriptOf(r).unspaced() }) {
			count++
		}
		text = rest
	}
}

// claims returns the tokens without the clauses that say what the skill is not for.
func (p *passage) claims() []token {
	var kept []token
	for rest := p.tokens; ; {
		start, end, found := english().exclusions.find(rest)
		if !found && kept == nil {
			return rest
		} else if !found {
			return append(kept, rest...)
		}
		for rest[end].lower != fullStop {
			end++
		}
		kept, rest = append(kept, rest[:start]...), rest[end:]
	}
}
