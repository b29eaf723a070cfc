package reference

import (
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/source"
)

// How far from a path its cues are looked for, in bytes.
const (
	lookBehind = 200
	lookAhead  = 80
)

// cue is a set of things that a word, or all the words around a path, say about it.
type cue uint16

const (
	readCue     cue = 1 << iota // the model is sent to it
	runCue                      // the model is to run it
	leadsCue                    // it opens a list item or a table cell
	exampleCue                  // it stands for any such file
	outputCue                   // it is made on the way
	optionalCue                 // it need not be there
	foreignCue                  // it is the user's, or another skill's

	// Parts of cues, which cuesAround never returns.
	fillerWord
	placeWord
	ownerWord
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
			return cuesBefore(strings.ToLower(lastSentence(lead))) & (exampleCue | outputCue | foreignCue)
		}
		if first := strings.TrimLeft(above[start:], " \t"); strings.IndexByte("-*+0123456789", first[0]) < 0 {
			break
		}
		above = strings.TrimSpace(above[:start])
	}
	return 0
}

func lastSentence(text string) string {
	for i := len(text) - 1; i > 0; i-- {
		if endsSentence(text, i) {
			return text[i+1:]
		}
	}
	return text
}

func firstSentence(text string) string {
	for i := range len(text) {
		if endsSentence(text, i) {
			return text[:i]
		}
	}
	return text
}

func endsSentence(text string, i int) bool {
	switch text[i] {
	case '|':
		return true
	case '.', '!', '?':
		return i+1 < len(text) && text[i+1] == ' ' && !(i > 1 && text[i-2] == '.') // not "e.g. "
	}
	return strings.HasSuffix(text[:i+1], "。")
}

func words(text string) []string {
	list := strings.FieldsFunc(text, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && !strings.ContainsRune("-_'./", r) })
	kept := list[:0]
	for _, word := range list {
		if word = strings.TrimLeft(strings.TrimRight(word, "-_'."), "_'"); word != "" {
			kept = append(kept, word)
		}
	}
	return kept
}

// cuesBefore reads backwards from a path. The nearest verb says what happens to it,
// so that in "to write a report, see X" it is read, and in "read the log and save it to X" it is written.
func cuesBefore(text string) cue {
	found := cuesInPhrases(text, phrasesBefore)
	if mark := strings.TrimRight(text, " \"'"); strings.HasSuffix(mark, " >") && strings.Trim(mark, "> ") != "" || strings.HasSuffix(mark, ">>") {
		found |= outputCue
	}
	list := words(text)
	isAdjacent, isPlace, hasVerb := true, false, false
	for i := len(list) - 1; i >= 0; i-- {
		word := list[i]
		said := cuesOfWord()[word]
		switch {
		case hasVerb:
		case said.has(outputCue) && (isAdjacent || isPlace):
			found, hasVerb = found|outputCue, true
		case said.has(readCue):
			found, hasVerb = found|readCue, true
		case said.has(runCue):
			if hasVerb = true; isAdjacent { // else it is an argument to some other program
				found |= runCue
			}
		case isAdjacent && (said.has(placeWord) || strings.Contains(word, "/")):
			isPlace = true // "save it to X", and "cp a/b X"
		}
		if i == len(list)-1 && (word == "a" || word == "an") {
			found |= exampleCue
		}
		isNear := !hasVerb && i >= len(list)-3
		if word == "your" && isNear || said.has(ownerWord) && (isNear || !strings.HasSuffix(word, "'s")) && isOwnedByAnother(list[:i], word) {
			found |= foreignCue
		}
		isAdjacent = isAdjacent && (said.has(fillerWord) || word[0] == '-')
		found |= said & (exampleCue | optionalCue)
	}
	if len(list) > 0 && list[len(list)-1] == "see" {
		return found &^ exampleCue // "for an example, see X" does send the model there
	}
	return found
}

func cuesAfter(text string) cue {
	found := cuesInPhrases(text, phrasesAfter)
	list := words(text)
	if len(list) > 1 && cuesOfWord()[list[0]].has(placeWord) {
		for i, word := range list[:min(len(list), 5)] {
			if cuesOfWord()[word].has(ownerWord) && isOwnedByAnother(list[:i], word+"'s") {
				found |= foreignCue
			}
		}
	}
	return found
}

// isOwnedByAnother tells "the project's X" and "the pdf skill: X" from "this skill's X" and "to set up a project, run X".
func isOwnedByAnother(before []string, owner string) bool {
	var last string
	if len(before) > 0 {
		last = before[len(before)-1]
	}
	if strings.HasPrefix(owner, "skill") {
		return last != "" && !cuesOfWord()[last].has(fillerWord|placeWord)
	}
	isLocated := len(before) > 1 && cuesOfWord()[before[len(before)-2]].has(placeWord)
	return last != "this" && (strings.HasSuffix(owner, "'s") || isLocated)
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
