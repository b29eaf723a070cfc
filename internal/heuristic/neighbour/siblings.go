package neighbour

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// siblings are the entries of the folder that holds a skill. They answer for most names without a search of the repository.
type siblings struct {
	names map[string]bool
	// openings are the first words, with their hyphens, that names start with.
	openings map[string]bool
	// family is the first word, with its hyphen, that most of the names start with, or "".
	family string
}

type siblingsKey string

func siblingsOf(folder *bundle.Folder) *siblings {
	const smallestFamily = 4
	return bundle.Once(folder.Shared, siblingsKey(path.Dir(folder.Dir)), func() *siblings {
		entries := folder.EntriesOf(path.Dir(folder.Dir))
		s, sharers := &siblings{names: make(map[string]bool, len(entries)), openings: map[string]bool{}}, 0
		for i, entry := range entries {
			s.names[entry.Name()] = true
			first := firstWord(entry.Name())
			if sharers++; i == 0 || first != firstWord(entries[i-1].Name()) { // the entries are sorted
				sharers, s.openings[first] = 1, first != ""
			}
			if sharers >= smallestFamily && 2*sharers > len(entries) {
				s.family = first
			}
		}
		return s
	})
}

// firstWord returns a name up to and with its first hyphen, or "" if it has none.
func firstWord(name string) string { return name[:strings.IndexByte(name, '-')+1] }

func isSibling(folder *bundle.Folder, name string) bool { return siblingsOf(folder).names[name] }

func (s *siblings) isFamily(name string) bool {
	return s.family != "" && strings.HasPrefix(name, s.family)
}

// placesIn returns where text has a word with a hyphen that is the name of a sibling other than own, or starts like most of them.
// others are the words with a hyphen that are no sibling's, and that backticks, bold or a table's cell set off.
func (s *siblings) placesIn(text, own string) (places []int, others []mention) {
	for at := 0; len(s.names) > 1; {
		i := strings.IndexByte(text[at:], '-')
		if i < 0 {
			break
		}
		if at += i + 1; i == 0 || !isNameByte(text[at-2]) {
			continue
		}
		word := wordAround(text, at-1)
		name := word.Of(text)
		if name != own && len(s.names) > 2 && (s.names[name] || s.isFamily(name)) {
			places = append(places, word.Start)
		}
		if isSetOff(text, word) && !s.names[name] && len(others) < maxNames {
			others = append(others, mention{Span: word, name: name, form: marked})
		}
		at = word.End
	}
	return places, others
}

func isSetOff(text string, word source.Span) bool {
	return source.HasAnySuffix(text[:word.Start], "`", "**", "| ") && source.HasAnyPrefix(text[word.End:], "`", "**", " |")
}
