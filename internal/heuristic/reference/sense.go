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
	before := text[max(d.start, span.Start-lookBehind):span.Start]
	if d.parsed().FenceAt(span.Start) != nil {
		before = strings.ReplaceAll(strings.ReplaceAll(d.lineBefore(span), " >>", " >"), " >", " tee") // both write the file
	}
	before = strings.ToLower(lastSentence(before))
	ahead := strings.ToLower(text[span.End:min(len(text), span.End+lookAhead)])
	after := firstSentence(ahead)
	if next, ok := strings.CutPrefix(strings.TrimLeft(ahead[len(after):], ".;"), " if it "); ok && isDocument(span.Of(text)) { // which goes on about the file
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
	if isDocument(span.Of(text)) && isDestination(words) {
		found = made | firm
	}
	earlier, later := sensesIn(before, phrasesBefore)|senseAtSpan(before), sensesIn(after, phrasesAfter)|stateOf(after)
	isDescribed := source.HasAnyPrefix(strings.TrimLeft(after, "`* "), "- ", "— ", "– ", ": ", "for ") // so an "etc." is about its subject
	found |= earlier | later | firmIf(earlier.has(unmeant) || later.has(optional|made) || later.has(shown) && !isDescribed)
	if following := wordsOf(after); len(following) > 1 && slices.Contains(places, following[0]) && namesOwner(following[:min(len(following), 6)]) ||
		!isDocument(span.Of(text)) && (namesOwner(words) || strings.Contains(before, " has a") && strings.Contains(before, " script, ")) || d.followsOtherSkill(before) {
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

// isPointedAt reports whether a sentence turns to the path as a source after the first of words, as in "write it following" and "the output format is in".
func isPointedAt(before string, words []string) bool {
	last := len(words) - 1
	isOperand := words[0] == "cp" && (last == 0 || words[last][0] == '-') || words[0] == "export" && strings.HasSuffix(strings.TrimRight(before, `"`), "=")
	return isOperand || last > 0 && (slices.Contains(pointers, words[last]) || slices.Contains(pointers, words[last-1]+" "+words[last]))
}

// isDestination reports whether words end by putting something in the path that follows.
func isDestination(words []string) bool {
	if len(words) < 2 {
		return false
	}
	clause := words[max(0, len(words)-7) : len(words)-1]
	hasVerb := func(verbs []string) bool {
		at := slices.IndexFunc(clause, func(word string) bool { return slices.Contains(verbs, word) })
		return at >= 0 && !slices.ContainsFunc(clause[at:], func(word string) bool { return sensesOfWord()[word].isSent() })
	}
	switch words[len(words)-1] {
	case "to", "into":
		return hasVerb(sendingVerbs)
	case "in", "en", "em", "dans":
		return hasVerb(savingVerbs) || strings.HasPrefix(strings.Join(clause, " "), "keep a ")
	}
	return false
}

// stateOf reads the verb whose subject is the path that after follows.
func stateOf(after string) sense {
	words := wordsOf(after)
	verb := slices.IndexFunc(words, func(word string) bool { return !slices.Contains(auxiliaries, word) })
	if verb < 0 || !strings.HasPrefix(strings.TrimLeft(after, "`* "), words[0]) {
		return 0
	}
	isNegated := slices.ContainsFunc(words[:verb], func(word string) bool {
		return strings.HasSuffix(word, "not") || strings.HasSuffix(word, "n't") || word == "no"
	})
	switch state := statesOfFile[words[verb]]; {
	case isNegated && slices.Contains(statesOnceNegated, words[verb]):
		return optional
	case isNegated && words[verb] == "optional":
		return 0
	default:
		return state
	}
}

// isSaidToBeMade reports whether a clause in the rest of a path's sentence or table row opens as "created on first run" does.
func isSaidToBeMade(rest string) bool {
	rest, _, _ = strings.Cut(strings.ToLower(rest), "\n")
	rest, _, _ = strings.Cut(rest, ". ")
	for clause := range strings.FieldsFuncSeq(rest, func(r rune) bool { return strings.ContainsRune(",;(|—–", r) }) {
		if verb, how, _ := strings.Cut(strings.TrimLeft(clause, "`*-: "), " "); (verb == "created" || verb == "generated") && source.HasAnyPrefix(how, "at ", "by ", "during ", "on ", "when ") {
			return true
		}
	}
	return false
}

// followsOtherSkill reports whether a path comes right after the name of a skill other than this one, as in "`hotel` skill: ".
func (d *document) followsOtherSkill(before string) bool {
	named, ok := strings.CutSuffix(strings.TrimRight(before, "`*:(→ "), "` skill")
	return ok && !strings.HasSuffix(named, strings.ToLower(d.folder.Name()))
}

// namesOwner is true of "in the hotel skill" and "in the target repo".
func namesOwner(words []string) bool {
	place := slices.IndexFunc(words, func(word string) bool { return slices.Contains(places, word) })
	owner := slices.IndexFunc(words, func(word string) bool { return slices.Contains(owners, strings.TrimSuffix(word, "'s")) })
	return place >= 0 && owner > place && owner <= place+5 && words[owner-1] != "this" && (words[owner-1] != "the" || !source.HasAnyPrefix(words[owner], "skill", "plugin"))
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

// lastSentence reads back over wrapped lines, but not out of a paragraph or a list item.
func lastSentence(text string) string {
	for i := len(text) - 1; i > 0; i-- {
		rest := text[i+1:]
		if text[i] == '\n' && (strings.IndexAny(strings.TrimLeft(rest, " \t>"), "\r\n-*+#0123456789") == 0) || endsSentence(text, i) {
			return rest
		}
	}
	return text
}

func firstSentence(text string) string {
	for i := range len(text) {
		if text[i] == '\n' || endsSentence(text, i) {
			return text[:i]
		}
	}
	return text
}

func endsSentence(text string, i int) bool {
	if c := text[i]; c == '.' || c == '!' || c == '?' || c == ';' {
		return i+1 < len(text) && text[i+1] <= ' ' && (i < 2 || text[i-2] != '.') // not "e.g. "
	}
	return text[i] == '|' || strings.HasSuffix(text[:i+1], "。")
}

func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && !strings.ContainsRune("-'./:", r) }) {
		if word = strings.TrimRight(word, "-'.:"); word != "" {
			words = append(words, word)
		}
	}
	return words
}
