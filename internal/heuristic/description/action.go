package description

import "strings"

// actionForm returns 1 for a plain command, less for any other clause that does something, and 0 for a text that only names a topic.
func (p *passage) actionForm() float64 {
	const action = 0.5
	form := 0.0
	for i := range len(p.tokens) - 1 {
		t, next := &p.tokens[i], &p.tokens[i+1]
		switch {
		case t.script.unspaced():
			// The object comes before a Japanese verb, or after a Chinese verb that follows no noun.
			if t.is(verb) && (p.japanese && i > 0 && p.followsObject(i) || !p.japanese && p.mayBeVerb(i) && next.meaningful()) {
				form = action
			}
		case !p.mayBeVerb(i):
		case p.isCommand(i):
			return 1
		case next.is(determiner), t.is(verb) && next.lower == "and",
			next.class < function && (t.is(verb) || t.lower == "manage" || isThirdPerson(t.lower)):
			form = action
		}
	}
	return form
}

// isCommand reports whether the word at i is beyond doubt a verb with an object, as in "Resize an image" and "Deploy to production".
func (p *passage) isCommand(i int) bool {
	t, next := &p.tokens[i], &p.tokens[i+1]
	hasObject := next.meaningful() || next.is(preposition|direction) && p.tokens[i+2].meaningful()
	return next.is(determiner) && (t.meaningful() || t.is(verb)) || next.lower == "up" ||
		t.is(verb) && t.class == specific && !p.titled && hasObject
}

// mayBeVerb goes by the word's place. A listed verb may also follow grammar, a comma or an adverb.
func (p *passage) mayBeVerb(i int) bool {
	t := &p.tokens[i]
	if t.class >= function || p.titled && !t.is(verb) || len(t.lower) > len("embed") && strings.HasSuffix(t.lower, "ed") {
		return false
	}
	return opensClause(p.tokens, i) || t.is(verb) && (p.tokens[i-1].class >= function || strings.HasSuffix(p.tokens[i-1].lower, "ly"))
}

func isThirdPerson(word string) bool {
	return strings.HasSuffix(word, "s") && cutSuffix(word, "ss", "ics", "us", "is") == word
}

// followsObject is true of the verb in 請求書を作成, and in 請求書作成 when that ends the sentence.
func (p *passage) followsObject(i int) bool {
	before := &p.tokens[i-1]
	return before.lower == "を" || before.class == specific && p.tokens[i+1].lower == fullStop
}
