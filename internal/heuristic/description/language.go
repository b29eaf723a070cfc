package description

import (
	"strings"
	"unicode/utf8"
)

// judgeable reports whether the text is English, Japanese, Chinese or a mix of them. Doubt means no:
// a trigger in a language without lists would go unseen.
func (p *passage) judgeable() bool {
	var words, unspaced, grammar, familiar, alien int
	for i := range p.tokens {
		t := &p.tokens[i]
		switch {
		case t.script.unspaced():
			unspaced++
		case t.script == otherScript:
			// A lone letter is a symbol, as in "λ calculus".
			if utf8.RuneCountInString(t.text) > 1 {
				alien += 2
			}
		case t.script == latin:
			if t.listed || !p.isProperName(i) {
				words++
			}
			switch {
			case t.class == function && len(t.text) > 1:
				grammar++
				familiar++
			case t.listed && t.class != function, hasEnglishEnding(t.lower):
				familiar++
			case p.isForeignWord(i):
				alien++
			}
		}
	}
	if alien > 0 && 2*alien > grammar+unspaced {
		return false
	}
	return unspaced > 0 || 5*familiar >= words && familiar > 0
}

func (p *passage) isForeignWord(i int) bool {
	t := &p.tokens[i]
	// A name, such as "MIT" or "Schrödinger", says nothing about the sentence around it.
	if t.capitalised() && (!opensClause(p.tokens, i) || t.text == strings.ToUpper(t.text)) {
		return false
	}
	return decodeEntry(foreign.get(exact, t.lower)).class == function || utf8.RuneCountInString(t.text) != len(t.text)
}

func hasEnglishEnding(word string) bool {
	return cutSuffix(word, "ing", "ed", "ly", "ity", "ities", "ness", "ous", "ship", "tion", "tions", "ysis", "ics") != word
}

// longestForeign is in tokens. The lists for other languages are too thin to weigh a longer text by.
const longestForeign = 24

// classifyForeign looks up, in the lists for other languages, the words that English lacks.
func (p *passage) classifyForeign() {
	p.foreign = true
	for i := range p.tokens {
		if t := &p.tokens[i]; !t.listed && (t.script == latin || t.script == otherScript) {
			t.class = foreignClass(t.lower)
		}
	}
}

// foreignClass goes by the whole word, or else by its longest listed stem.
func foreignClass(word string) class {
	const longestStem = 32 // in bytes
	value := foreign.get(exact, word)
	for end := min(len(word), longestStem); value == "" && end >= shortestStem; end-- {
		value = foreign.get(inflected, word[:end])
	}
	return decodeEntry(value).class
}
