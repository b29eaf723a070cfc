package neighbour

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// shortestSlipped keeps out words that lie one letter from another by design, as "ecs" does from "eks".
const shortestSlipped = 4

// addSlips takes the names that no word calls a skill's, but that are set off and are one slip from a sibling's.
func (s *search) addSlips(names []mention) {
	for _, m := range names {
		meant := slipFor(s.folder, m.name)
		if meant == "" {
			continue
		}
		isInRow := opensItem(s.text, m.Span) || strings.HasSuffix(strings.TrimRight(s.text[:m.Start], markup), "| ")
		isPlaced := isInRow && s.isListOfSkills(m) || isSentTo(s.text, m) && !isAdjective(s.text, m)
		// "hotel-bookings" is as good a name for a table or a folder, unless it stands where a skill would.
		mayBeNoun := strings.HasPrefix(m.name, meant) || strings.HasPrefix(meant, m.name)
		if mayBeNoun && !isPlaced {
			continue
		}
		s.addStray(m)
		if i, ok := s.index[m.name]; ok && i >= 0 && s.found[i].Evidence == Company {
			u := &s.found[i]
			u.Nearest, u.IsSure, u.Since = meant, isPlaced && !mayBeNoun && !hasOtherLetter(m.name, meant), 2
		}
	}
}

// hasOtherLetter is true of "user-store" and "user-story". That is how real words differ, while a slip drops, doubles or exchanges letters.
func hasOtherLetter(name, other string) bool {
	return len(name) == len(other) && !suggest.IsAnagram(name, other)
}

// isListOfSkills reports whether the paragraph around a name has a sibling's too.
func (s *search) isListOfSkills(m mention) bool {
	const reach = 500
	before, after := s.text[max(0, m.Start-reach):m.Start], s.text[m.End:min(len(s.text), m.End+reach)]
	around := before + after
	places, _ := siblingsOf(s.folder).placesIn(paragraphAround(around, len(before)).Of(around), s.folder.Name())
	return len(places) > 0
}

// isAdjective is true of "use the `hotel-bookings` table".
func isAdjective(text string, m mention) bool {
	return endsWithWord(strings.TrimRight(justBefore(text, m.Start), markup), "the ") && !strings.HasPrefix(strings.TrimLeft(text[m.End:], markup), " workflow")
}

type byEndsKey string

// slipFor returns the skill beside folder whose name differs from this one by one slip in one word, or "".
func slipFor(folder *bundle.Folder, name string) string {
	parent := path.Dir(folder.Dir)
	byEnds := bundle.Once(folder.Shared, byEndsKey(parent), func() map[string][]string {
		index := map[string][]string{}
		for _, entry := range folder.EntriesOf(parent) {
			if first, last := endsOf(entry.Name()); first != "" {
				index[first], index[last] = append(index[first], entry.Name()), append(index[last], entry.Name())
			}
		}
		return index
	})
	first, last := endsOf(name)
	for _, alike := range [][]string{byEnds[first], byEnds[last]} {
		for _, other := range alike[:min(len(alike), maxNames)] {
			if other != folder.Name() && isSlip(name, other) && folder.Exists(parent, other+"/SKILL.md") {
				return other
			}
		}
	}
	return ""
}

// endsOf returns the first and the last word of a name, each with its hyphen.
func endsOf(name string) (first, last string) {
	return firstWord(name), name[max(0, strings.LastIndexByte(name, '-')):]
}

func isSlip(name, other string) bool {
	if max(len(name)-len(other), len(other)-len(name)) > 1 {
		return false
	}
	for name != "" || other != "" {
		word, rest, _ := strings.Cut(name, "-")
		meant, otherRest, _ := strings.Cut(other, "-")
		if word != meant {
			return rest == otherRest && min(len(word), len(meant)) >= shortestSlipped && word[0] == meant[0] &&
				!strings.ContainsAny(word+meant, "0123456789") && suggest.IsOneSlip(word, meant)
		}
		name, other = rest, otherRest
	}
	return false
}
