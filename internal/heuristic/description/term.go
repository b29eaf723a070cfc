package description

import (
	"slices"
	"strconv"
	"strings"
)

// What a shared word says about shared requests. Skills from one template share their verbs.
const (
	subjectWeight = 1.0
	broadWeight   = 0.6
	verbWeight    = 0.4
	fillerWeight  = 0.05
)

// These start the key of a set of synonyms, and of a word that is ruled out.
const (
	synonymKey = "verb "
	negatedKey = "not "
)

// mark is a set of signs of the part that a term plays in its description.
type mark uint16

const (
	named     mark = 1 << iota // a proper name or a number
	repeated                   // said more than once
	leading                    // in the first phrase that names a thing
	slotted                    // after a preposition or before を, where templates keep their blanks
	firstVerb                  // the action that the description opens with
	target                     // what something is turned into
	qualifier                  // a word such as "before"
	ruledOut                   // after a negation
	thing                      // neither a verb nor filler
	housed                     // said by most of a large listing
	ownName                    // a word of the skill's name
)

// term is one distinct word of a description, or a pair of Chinese characters.
type term struct {
	key, text string
	// id is the key's number in the listing.
	id     int
	weight float64
	marks  mark
}

// termReader collects the terms of one passage.
type termReader struct {
	*passage
	found    []term
	position map[string]int
	// pending marks go to the next phrase that names a thing.
	pending mark
	// given marks have been handed out, for those that only one phrase gets.
	given   mark
	negated bool
}

// terms returns the text's terms in order of appearance. position is scratch space.
func (p *passage) terms(name string, position map[string]int) []term {
	clear(position)
	r := termReader{passage: p, position: position, pending: leading}
	r.found = make([]term, 0, len(r.tokens)/2+1)
	for i := range r.tokens {
		r.take(i)
	}
	if len(r.found) == 0 {
		return []term{{key: strings.ToLower(p.text), text: p.text, weight: fillerWeight}}
	}
	// A verb's key is that of its set, so go by the word as written.
	roots := rootsOf(wordsOf(name))
	for i := range r.found {
		t := &r.found[i]
		if slices.Contains(roots, t.key) || strings.HasPrefix(t.key, synonymKey) && slices.Contains(roots, root(strings.ToLower(t.text))) {
			t.marks |= ownName
		}
	}
	return r.found
}

func (r *termReader) take(i int) {
	t := &r.tokens[i]
	switch {
	case t.is(contrast):
		r.add(t.lower, t.text, fillerWeight, qualifier)
	case t.is(object) && r.isJapaneseObject(i):
		r.takeThing(i)
	case t.class == filler:
		r.add(root(t.lower), t.text, fillerWeight, 0)
	case !t.meaningful():
		r.takeGrammar(t)
	case r.actsAsVerb(i):
		key := root(t.lower)
		if t.synonyms != 0 {
			key = synonymKey + strconv.Itoa(int(t.synonyms))
		}
		r.add(key, t.text, verbWeight, firstVerb&^r.given)
		r.given |= firstVerb
		// That "to" was an infinitive's.
		r.pending &^= target
	default:
		r.takeThing(i)
	}
}

func (r *termReader) takeGrammar(t *token) {
	switch {
	case t.lower == fullStop:
		r.negated = false
		r.pending &= leading
	case t.is(negation):
		r.negated = true
	case t.is(direction) && !r.japanese && r.pending&leading == 0:
		r.pending |= target &^ r.given
	case t.is(preposition):
		r.pending |= slotted
	}
}

// actsAsVerb tells "book a room" from "a book" and "Google Search".
func (r *termReader) actsAsVerb(i int) bool {
	return r.tokens[i].is(verb) && (i == 0 || !r.tokens[i-1].is(determiner)) && !r.isProperName(i)
}

func (r *termReader) isJapaneseObject(i int) bool {
	return r.japanese && r.tokens[i+1].lower == "を"
}

func (r *termReader) takeThing(i int) {
	t := &r.tokens[i]
	weight, marks := subjectWeight, r.pending|thing
	if i == 0 {
		marks |= firstVerb // most verbs are in no list
	}
	if t.class == broad {
		weight = broadWeight
	}
	if t.script == digit || r.isProperName(i) || r.unspaced != "" && t.script == latin {
		marks |= named
	}
	if r.japanese && r.tokens[i+1].is(direction) {
		marks |= target
	}
	if r.isJapaneseObject(i) {
		marks |= slotted
	}
	if !r.tokens[i+1].meaningful() || r.actsAsVerb(i+1) {
		r.given |= r.pending
		r.pending = 0
	}
	if t.wordCount() > 1 {
		weight /= 2 // there are two pairs of characters for each word
	}
	for key := range t.keys() {
		r.add(key, t.text, weight, marks)
	}
}

func (r *termReader) add(key, text string, weight float64, marks mark) {
	if r.negated && weight > fillerWeight {
		// Siblings rule out each other's subjects, and so share words but no requests.
		key, marks = negatedKey+key, ruledOut
	}
	at, seen := r.position[key]
	if !seen {
		r.position[key] = len(r.found)
		r.found = append(r.found, term{key: key, text: text, weight: weight, marks: marks})
	} else if weight > verbWeight {
		r.found[at].marks |= marks&named | repeated
	}
}
