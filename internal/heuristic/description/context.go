package description

import "strings"

// spareMeantFiller makes specific the filler words that mean something where they stand.
func (p *passage) spareMeantFiller() {
	for i := 1; i < len(p.tokens); i++ {
		if t := &p.tokens[i]; t.class == filler && (p.continuesProductName(i) || t.is(object) && p.isActedOn(i)) {
			t.class = specific
		}
	}
}

// continuesProductName is true of the second word in "Cloudflare Workflows".
func (p *passage) continuesProductName(i int) bool {
	previous := &p.tokens[i-1]
	return previous.class == specific && previous.capitalised() && p.isProperName(i) && p.tokens[i].lower != "skill"
}

func (p *passage) isActedOn(i int) bool {
	for at := i - 1; at >= max(0, i-3) && p.tokens[at].class != punctuation; at-- {
		if p.tokens[at].is(verb) && p.tokens[at].meaningful() {
			return countable(p.tokens, i)
		}
	}
	return false
}

// countable tells "skills" and "a new skill" from "this skill".
func countable(tokens []token, i int) bool {
	for _, before := range tokens[max(0, i-2):i] {
		if before.lower == "a" || before.lower == "an" {
			return true
		}
	}
	return strings.HasSuffix(tokens[i].lower, "s")
}

// discountCliches makes filler of the words in phrases such as "state of the art".
func (p *passage) discountCliches() {
	for rest := p.tokens; ; {
		start, end, found := english().cliches.find(rest)
		if !found {
			return
		}
		for i := start; i < end; i++ {
			rest[i].entry = entry{class: filler}
		}
		rest = rest[end:]
	}
}
