package reference

import (
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// How far from a path its cues are looked for.
const (
	lookBehind = 200 // bytes
	lookAhead  = 80
	nearWords  = 3
)

// maxSentences bounds the costliest step. Past it, a skill's links are taken at their word,
// and paths in its text only add to the counts of those already found.
const maxSentences = 5000

// cue is a set of things that a word, or all the words around a path, say about it.
type cue uint16

const (
	readCue     cue = 1 << iota // the model is sent to it
	runCue                      // the model is to run it
	leadsCue                    // it opens a list item or a table cell
	exampleCue                  // it stands for any such file
	likenessCue                 // the same, on weaker evidence
	outputCue                   // it is made on the way
	optionalCue                 // it need not be there
	foreignCue                  // it is the user's, or another skill's

	// Parts of cues, which cuesAround never returns.
	fillerWord
	placeWord
	ownerWord
	meansWord
	transferWord
	negationWord
)

func (c cue) has(of cue) bool { return c&of != 0 }

var cuesOfWord = sync.OnceValue(func() map[string]cue {
	cues := map[string]cue{}
	for _, list := range cueWords {
		for word := range strings.FieldsSeq(list.words) {
			cues[word] |= list.cue
		}
	}
	return cues
})

// cuesAround reads the sentence that holds span.
func (d *document) cuesAround(span source.Span) cue {
	d.sentences++
	text := d.file.Text
	before := text[max(d.start, span.Start-lookBehind):span.Start]
	after := text[span.End:min(len(text), span.End+lookAhead)]
	lineStart := strings.LastIndexByte(before, '\n') + 1
	above, line := before[:lineStart], before[lineStart:]

	var found cue
	opening := strings.Trim(line, " \t`*_>-+.)[]0123456789")
	isItem := opening == "" && strings.ContainsAny(line, "-*+.)")
	if isItem || strings.HasSuffix(opening, "|") || strings.HasSuffix(opening, ":") || opening != "" && strings.Trim(opening, "#") == "" {
		found = leadsCue
	}
	if isItem {
		found |= cuesOfList(above)
	} else if d.doc.FenceAt(span.Start) == nil && startsMidSentence(line, above) {
		line = before[strings.LastIndexByte(above[:len(above)-1], '\n')+1:]
	}
	after, _, _ = strings.Cut(after, "\n")
	return found | cuesBefore(strings.ToLower(lastSentence(line))) | cuesAfter(strings.ToLower(firstSentence(after)))
}

// startsMidSentence reports whether line goes on from the one above, as in wrapped prose.
func startsMidSentence(line, above string) bool {
	above, ok := strings.CutSuffix(above, "\n")
	above = strings.TrimRight(above, " \r")
	line = strings.TrimLeft(line, " `")
	return ok && above != "" && (isLetter(above[len(above)-1]) || above[len(above)-1] == ',') &&
		!strings.HasPrefix(above[strings.LastIndexByte(above, '\n')+1:], "#") && (line == "" || isLetter(line[0]))
}

// cuesOfList reads the line that introduces a list, such as "This creates:".
func cuesOfList(above string) cue {
	for above = strings.TrimSpace(above); above != ""; {
		start := strings.LastIndexByte(above, '\n') + 1
		line := strings.Trim(above[start:], " \t*_")
		if lead, ok := strings.CutSuffix(line, ":"); ok {
			return cuesBefore(strings.ToLower(lastSentence(lead))) & (exampleCue | likenessCue | outputCue | foreignCue)
		}
		if first := strings.TrimLeft(above[start:], " \t"); strings.IndexByte("-*+0123456789", first[0]) < 0 {
			break
		}
		above = strings.TrimSpace(above[:start])
	}
	return 0
}

func cuesBefore(text string) cue {
	list := words(text)
	verb, at := nearestVerb(list, min(clauseLength(text), nearWords+1))
	found := verb | cuesInPhrases(text, phrasesBefore)
	if isRedirection(text) {
		found |= outputCue
	}
	for i, word := range list {
		said := cuesOfWord()[word]
		isNear := i > at && i >= len(list)-nearWords
		switch {
		case said.has(exampleCue), said.has(negationWord) && i == at-1:
			found |= exampleCue
		case said.has(likenessCue) && i > at, i == len(list)-1 && (word == "a" || word == "an"):
			found |= likenessCue
		case said.has(optionalCue):
			found |= optionalCue
		case word == "your" && isNear, said.has(ownerWord) && isOwnedByAnother(list[:i], word, isNear):
			found |= foreignCue
		}
	}
	if at >= 0 && at == len(list)-1 && list[at] == "see" {
		return found &^ exampleCue // "for an example, see X" does send the model there
	}
	return found
}

// nearestVerb reads backwards from a path to the verb that says what happens to it, so that in
// "to write a report, see X" it is read, and in "read the log and save it to X" it is written.
// A verb among the last objectLength words takes the path as its object. It returns the verb's cue and index, or -1.
func nearestVerb(list []string, objectLength int) (cue, int) {
	isAdjacent, isPlace, isMeans := true, false, false
	for i, word := range slices.Backward(list) {
		said := cuesOfWord()[word]
		isObject := isAdjacent || i >= len(list)-objectLength
		switch {
		case !isMeans && (said.has(outputCue) && isObject || said.has(outputCue|transferWord) && isPlace):
			return outputCue, i
		case said.has(readCue), said.has(transferWord) && isAdjacent:
			return readCue, i
		case said.has(runCue) && isAdjacent:
			return runCue, i
		case said.has(runCue):
			return 0, i // an argument to some other program
		case said.has(meansWord):
			isMeans = true // "write it from X"
		case isAdjacent && (said.has(placeWord) || word == "to" || strings.Contains(word, "/")):
			isPlace = true // "save it to X", and "cp a/b X"
		}
		isAdjacent = isAdjacent && (said.has(fillerWord) || word[0] == '-')
	}
	return 0, -1
}

// clauseLength counts the words since the last pause, to tell "create a script X" from the label in "Create a script: X".
func clauseLength(text string) int {
	text = strings.ReplaceAll(text, " - ", ",")
	return len(words(text[strings.LastIndexAny(text, ",:;*>→—")+1:]))
}

func isRedirection(text string) bool {
	text = strings.TrimRight(text, " \"'")
	return (strings.HasSuffix(text, " >") || strings.HasSuffix(text, ">>")) && strings.Trim(text, "> ") != ""
}

func cuesAfter(text string) cue {
	found := cuesInPhrases(text, phrasesAfter)
	list := words(text)
	if len(list) > 0 && list[0] == "exists" {
		found |= optionalCue
	}
	for i, word := range list[:min(len(list), nearWords+1)] {
		if cuesOfWord()[word].has(ownerWord) && cuesOfWord()[list[0]].has(placeWord) && isOwnedByAnother(list[:i], word, true) {
			found |= foreignCue
		}
	}
	return found
}

// isOwnedByAnother tells "the project's X" and "in the pdf skill, X" from "this skill's X" and "to set up a project, run X".
func isOwnedByAnother(before []string, owner string, isNear bool) bool {
	if len(before) == 0 || before[len(before)-1] == "this" {
		return false
	}
	isPossessive := strings.HasSuffix(owner, "'s")
	says := func(of cue) func(string) bool {
		return func(word string) bool { return cuesOfWord()[word].has(of) }
	}
	nearby := before[max(0, len(before)-nearWords):]
	if strings.HasPrefix(owner, "skill") {
		isNamed := !says(fillerWord | placeWord)(before[len(before)-1])
		return isNamed && (isPossessive || slices.ContainsFunc(nearby, says(fillerWord|placeWord)))
	}
	return isPossessive && isNear || slices.ContainsFunc(nearby, says(placeWord))
}

func cuesInPhrases(text string, lists []phraseList) cue {
	var found cue
	for _, list := range lists {
		if containsAny(text, list.phrases) {
			found |= list.cue
		}
	}
	return found
}
