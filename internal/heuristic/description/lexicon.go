package description

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

// class says how much a word tells a model about which requests fit.
type class uint8

const (
	specific class = iota // any word that no list knows
	broad
	filler
	function
	punctuation
)

// role is a set of parts that a word can play, whatever its class.
type role uint16

const (
	verb role = 1 << iota
	contrast
	negation
	direction
	preposition
	determiner
	object
	container
	hype
	everyday
)

var (
	classSections = map[string]class{
		"specific": specific, "broad": broad, "deed": broad, "filler": filler, "praise": filler, "function": function,
	}
	roleSections = map[string]role{
		"action": verb, "verb": verb, "deed": verb, "contrast": contrast, "negation": negation,
		"direction": direction, "preposition": preposition, "determiner": determiner, "object": object, "container": container,
		"hype": hype, "everyday": everyday,
	}
)

// entry is what the lists say about one word.
type entry struct {
	class class
	roles role
	// synonyms numbers, from 1, the set of verbs that mean the same as this one.
	synonyms uint8
}

// lexicon is one language's data file, parsed.
type lexicon struct {
	// exact holds the words that match as written, and inflected those that match by stem.
	exact, inflected                                    map[string]entry
	triggers, exclusions, scaffolds, templates, cliches phrases
	synonymSets                                         uint8
}

var (
	//go:embed data/english.txt
	englishData string
	//go:embed data/japanese.txt
	japaneseData string
	//go:embed data/chinese.txt
	chineseData string
	//go:embed data/foreign.txt
	foreignData string

	english  = sync.OnceValue(func() *lexicon { return parseLexicon(englishData, true) })
	foreign  = sync.OnceValue(func() *lexicon { return parseLexicon(foreignData, false) })
	japanese = sync.OnceValue(func() *lexicon { return parseUnspaced(japaneseData) })
	chinese  = sync.OnceValue(func() *lexicon { return parseUnspaced(chineseData) })
)

func parseLexicon(data string, inflects bool) *lexicon {
	words := strings.Count(data, " ")
	l := &lexicon{}
	if inflects {
		words /= 3 // the rest are in the other map, in phrases or in comments
		l.inflected = make(map[string]entry, words)
	}
	l.exact = make(map[string]entry, words)
	var section string
	sets, phraseSections := map[string][]string{}, l.phraseSections()
	for line := range strings.Lines(data) {
		line = strings.TrimSpace(line)
		switch {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			section = strings.Trim(line, "[]")
		case phraseSections[section] != nil:
			phraseSections[section].add(line, sets)
		default:
			l.addWords(section, line)
		}
	}
	return l
}

func (l *lexicon) phraseSections() map[string]*phrases {
	return map[string]*phrases{"trigger": &l.triggers, "exclusion": &l.exclusions, "scaffold": &l.scaffolds, "template": &l.templates, "cliche": &l.cliches}
}

func (l *lexicon) addWords(section, line string) {
	class, setsClass := classSections[section]
	roles := roleSections[section]
	inflects := l.inflected != nil && section != "function" && section != "praise" && section != "specific"
	if section == "action" {
		l.synonymSets++
	}
	for word := range strings.SplitSeq(line, " ") {
		words := l.exact
		e, listed := words[word]
		if inflects && !listed {
			words, word = l.inflected, stem(word)
			e = words[word]
		}
		if setsClass {
			e.class = class
		}
		if section == "action" {
			e.synonyms = l.synonymSets
		}
		e.roles |= roles
		words[word] = e
	}
}

// parseUnspaced also lists the words of the phrases: without spaces, only a listed word is ever cut out.
func parseUnspaced(data string) *lexicon {
	l := parseLexicon(data, false)
	for _, one := range slices.Concat(l.triggers.all, l.templates.all) {
		for _, s := range one.steps {
			for _, word := range s.words {
				if _, listed := l.exact[word]; !listed {
					l.exact[word] = entry{class: filler}
				}
			}
		}
	}
	return l
}

func (l *lexicon) lookUp(lower string) (entry, bool) {
	if e, listed := l.exact[lower]; listed {
		return e, true
	}
	e, listed := l.inflected[stem(lower)]
	return e, listed
}
