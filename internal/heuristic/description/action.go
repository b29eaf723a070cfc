package description

import "strings"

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
	if !opensClause(p.tokens, i) && (p.tokens[i-1].class != function || !t.is(verb)) {
		return false
	}
	if t.class != specific && !t.is(verb) || t.class == filler && next.class == filler {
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

// hasObject wants one of the two to be specific: "Compress files" will do, and "Analyze files" will not.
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
	return general > 1 || general == 1 && p.tokens[verbAt].class == specific && p.tokens[verbAt].is(verb)
}

// actsInUnspaced looks for the object where each language puts it: before を, or after the Chinese verb.
func (p *passage) actsInUnspaced(verbAt int) bool {
	if p.japanese {
		if verbAt < 2 || p.tokens[verbAt-1].lower != "を" {
			return false
		}
		acted := &p.tokens[verbAt-2]
		return acted.class == specific || acted.class == broad && p.tokens[verbAt].class == specific
	}
	// After a noun the same word is a noun, as in 网络分析 (network analysis).
	return (verbAt == 0 || !p.tokens[verbAt-1].meaningful()) && p.hasObject(verbAt)
}
