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
			if p.japanese && i > 0 && p.followsObject(i) || !p.japanese && t.is(verb) && p.mayBeVerb(i) && next.meaningful() {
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

// isPlainAction is true of a few words that do something to a real thing, as in "Gmail: Send an email."
// A command may hold one word that is filler elsewhere, as "Set a timer" does.
func (s *substance) isPlainAction(form float64) bool {
	const longest = 3
	return form > 0 && s.length <= longest && s.things > 0 && (s.filler == 0 || s.filler == 1 && form == 1 && s.pastes == 0)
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
	before, t, next := &p.tokens[i-1], &p.tokens[i], &p.tokens[i+1]
	if !t.is(verb) {
		// する makes a verb of any noun.
		return t.class == specific && before.lower == "を" && strings.HasPrefix(next.lower, "する")
	}
	return before.lower == "を" || before.is(direction) || before.class == specific && next.lower == fullStop
}
