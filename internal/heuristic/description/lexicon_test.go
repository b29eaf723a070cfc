package description

import (
	"strings"
	"testing"
	"unicode/utf8"
)

var dataFiles = map[string]string{"english": englishData, "japanese": japaneseData, "chinese": chineseData, "foreign": foreignData}

func TestDataFilesAreWellFormed(t *testing.T) {
	for name, data := range dataFiles {
		for line := range strings.Lines(data) {
			if strings.Contains(line, "  ") || strings.Contains(line, "\t") {
				t.Errorf("%s: more than one space between words in %q", name, line)
			}
			section, opens := strings.CutPrefix(strings.TrimRight(line, "]\r\n"), "[")
			_, isClass := classSections[section]
			if opens && !isClass && roleSections[section] == 0 && english().phraseSections()[section] == nil {
				t.Errorf("%s: unknown section %q", name, section)
			}
		}
	}
}

func TestUnspacedWordsCanBeCutOut(t *testing.T) {
	for _, l := range []*lexicon{japanese(), chinese()} {
		for word := range l.exact {
			if utf8.RuneCountInString(word) > longestListed {
				t.Errorf("%s is longer than longestListed", word)
			}
		}
	}
}

// BenchmarkFirstUse measures what the first description in each language costs on top.
func BenchmarkFirstUse(b *testing.B) {
	for name, parse := range map[string]func() *lexicon{
		"english":  func() *lexicon { return parseLexicon(englishData, true) },
		"foreign":  func() *lexicon { return parseLexicon(foreignData, false) },
		"japanese": func() *lexicon { return parseUnspaced(japaneseData) },
		"chinese":  func() *lexicon { return parseUnspaced(chineseData) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				parse()
			}
		})
	}
}
