package reference

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// isPointedAt reports whether a sentence turns to the path as a source after the first of words, as in "write it following" and "the output format is in".
func isPointedAt(before string, words []string) bool {
	last := len(words) - 1
	isOperand := words[0] == "cp" && (last == 0 || words[last][0] == '-') || words[0] == "export" && strings.HasSuffix(strings.TrimRight(before, `"`), "=")
	return isOperand || last > 0 && (slices.Contains(pointers, words[last]) || slices.Contains(pointers, words[last-1]+" "+words[last]))
}

// isDestination reports whether the last clause of before puts something in the path that follows.
func isDestination(before string) bool {
	words := wordsOf(before[strings.LastIndexByte(before, ',')+1:])
	if len(words) < 3 {
		return false
	}
	clause := words[max(0, len(words)-7) : len(words)-1]
	// The verb needs an object: "move the rest to", and not "move on to".
	hasVerb := func(verbs []string) bool {
		at := slices.IndexFunc(clause[:len(clause)-1], func(word string) bool { return slices.Contains(verbs, word) })
		return at >= 0 && !slices.ContainsFunc(clause[at+1:], func(word string) bool { return sensesOfWord()[word].isSent() || slices.Contains(movingOn, word) })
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
	rest, _, _ = strings.Cut(strings.ToLower(rest), ". ")
	for clause := range strings.FieldsFuncSeq(rest, func(r rune) bool { return strings.ContainsRune(",;(|—–", r) }) {
		if verb, how, _ := strings.Cut(strings.TrimLeft(clause, "`*-: "), " "); (verb == "created" || verb == "generated") && source.HasAnyPrefix(how, "at ", "during ", "on ", "when ") {
			return true
		}
	}
	return false
}

// givesOwner reports whether a sentence says that its path is someone else's. words are those of before.
func (d *document) givesOwner(before string, words []string, after string, isOfDocument bool) bool {
	if following := wordsOf(after); len(following) > 1 && slices.Contains(places, following[0]) && namesOwner(following[:min(len(following), 6)]) {
		return true
	}
	if named, ok := strings.CutSuffix(strings.TrimRight(before, "`*:(→ "), "` skill"); ok && !strings.HasSuffix(named, strings.ToLower(d.folder.Name())) {
		return true // as in "the `hotel` skill: "
	}
	return !isOfDocument && namesOwner(words) // a document that follows such words is mostly about the project, and not in it
}

// namesOwner is true of "in the hotel skill" and "in the target repo".
func namesOwner(words []string) bool {
	place := slices.IndexFunc(words, func(word string) bool { return slices.Contains(places, word) })
	owner := slices.IndexFunc(words, func(word string) bool { return slices.Contains(owners, strings.TrimSuffix(word, "'s")) })
	return place >= 0 && owner > place && owner <= place+5 && words[owner-1] != "this" && (words[owner-1] != "the" || !source.HasAnyPrefix(words[owner], "skill", "plugin"))
}
