package reference

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// How far from a path the text is read, in bytes.
const (
	nearbyBytes = 1000
	lookBehind  = 160
	lookAhead   = 60
)

// maxSentences bounds the costliest step. Past it, paths in a skill's text are passed over.
const maxSentences = 5000

// sense is a set of things that words say of a path.
type sense uint8

const (
	read     sense = 1 << iota // the model is sent to it
	run                        // the model is to run it
	made                       // it is written on the way
	shown                      // it stands for any such file
	optional                   // it need not be there
	foreign                    // it is the user's, or another skill's
	firm                       // what is unmeant is said of this very path, and not just near it

	unmeant = made | shown | optional | foreign
)

func (s sense) has(of sense) bool { return s&of != 0 }

func (s sense) hasFirmly(of sense) bool { return s.has(of) && s.has(firm) }

// isSent reports whether the model is told to read or run the file.
func (s sense) isSent() bool { return s.has(read | run) }

// senseOf reads the nearest word before a path that says anything, and what follows at once.
func (d *document) senseOf(span source.Span) (found sense) {
	d.sentences++
	text := d.file.Text
	isOfDocument := isDocument(span.Of(text))
	before := text[max(d.start, span.Start-lookBehind):span.Start]
	if d.parsed().FenceAt(span.Start) != nil {
		before = strings.ReplaceAll(strings.ReplaceAll(d.lineBefore(span), " >>", " >"), " >", " tee") // both write the file
	}
	before = strings.ToLower(lastSentence(before))
	ahead := strings.ToLower(text[span.End:min(len(text), span.End+lookAhead)])
	after := firstSentence(ahead)
	if next, ok := strings.CutPrefix(strings.TrimLeft(ahead[len(after):], ".;"), " if it "); ok && isOfDocument { // which goes on about the file
		after += " " + firstSentence(next)
	}

	words, isAdjacent := wordsOf(before), true
	for i, word := range slices.Backward(words) {
		if s := senseAt(words, i); s != 0 && (s != optional || isAdjacent) {
			if s != run || isAdjacent { // else it is an argument to some other program
				found = s | firmIf(s.has(unmeant) && !isPointedAt(before, words[i:]))
			}
			break
		}
		isAdjacent = isAdjacent && (word[0] == '-' || word == "the" || word == "script")
	}
	if isOfDocument && isDestination(before) {
		found = made | firm
	}
	earlier, later := sensesIn(before, phrasesBefore)|senseAtSpan(before), sensesIn(after, phrasesAfter)|stateOf(after)
	isDescribed := source.HasAnyPrefix(strings.TrimLeft(after, "`* "), "- ", "— ", "– ", ": ", "for ") // so an "etc." is about its subject
	found |= earlier | later | firmIf(earlier.has(unmeant) || later.has(optional|made) || later.has(shown) && !isDescribed)
	if d.givesOwner(before, words, after, isOfDocument) {
		found |= foreign | firm
	}
	return found
}

func firmIf(holds bool) sense {
	if holds {
		return firm
	}
	return 0
}

// speaksOfAnotherSkill reports whether the words around a path mention a skill or a plugin, or say whose it is.
func (d *document) speaksOfAnotherSkill(span source.Span) bool {
	text := d.file.Text
	before, after := text[max(d.start, span.Start-2*lookBehind):span.Start], text[span.End:min(len(text), span.End+lookBehind)]
	around := strings.ToLower(lastSentence(before) + d.lineBefore(span) + firstSentence(after))
	around = strings.ReplaceAll(strings.ReplaceAll(around, "this skill", ""), "the skill's", "")
	return source.ContainsAny(around, "skill", "plugin", "スキル", "스킬", "技能", "'s `", "` → `")
}

func senseAt(words []string, i int) sense {
	word, previous, isLast := words[i], words[max(0, i-1)], i == len(words)-1
	isNegated := previous == "never" || previous == "not" || previous == "don't"
	switch {
	case previous == "this" || previous == "the" && (word == "skill's" || word == "plugin's"):
		return sensesOfWord()[word] &^ foreign
	case isNegated && sensesOfWord()[word] != 0, word == "not" && isLast && previous != "if" && previous != "or":
		return shown
	case word == "copy" && isLast:
		return read // the source, and not the destination
	case word == "'s", strings.Contains(word, ":"): // `pdf`'s, office:pdf
		return foreign
	case slices.Contains(owners, word) && namesOwner(words[max(0, i-3):i+1]):
		return foreign
	}
	return sensesOfWord()[word]
}

func sensesIn(text string, groups map[sense][]string) (found sense) {
	for s, phrases := range groups {
		if source.ContainsAny(text, phrases...) {
			found |= s
		}
	}
	return found
}

func senseAtSpan(before string) sense {
	before = " " + strings.TrimLeft(before[:max(0, strings.LastIndexByte(before, '`'))], "\r\n")
	for s, phrases := range phrasesAtSpan {
		if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.HasSuffix(before, phrase) }) && strings.Count(before, "`")%2 == 0 {
			return s
		}
	}
	return 0
}
