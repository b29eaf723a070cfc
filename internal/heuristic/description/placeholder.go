package description

import (
	"slices"
	"strings"
)

const (
	// templateVocabulary is how many specific words a template's own wording may hold. With more, the
	// text is about descriptions rather than a stand-in for one.
	templateVocabulary = 3
	// Lengths in tokens.
	longestBlanks  = 24
	longestHeading = 8
)

var (
	reminders   = []string{"todo", "tbd", "tba", "fixme", "wip", "xxx", "placeholder", "changeme"}
	emptyValues = []string{"n/a", "na", "none", "null", "nil", "undefined", "unknown", "untitled", "empty", "test", "description", "foo", "asdf"}
	brackets    = []string{"[]", "<>", "{}", "【】"}
)

// placeholder returns the part of the text that shows it to be a stand-in, or "".
func (p *passage) placeholder(name names) string {
	if !slices.ContainsFunc(p.tokens, func(t token) bool { return t.script > digit }) {
		return p.text
	}
	if slices.Contains(emptyValues, strings.ToLower(strings.TrimSuffix(p.text, "."))) || p.isSlot() || p.onlyBlanks() {
		return p.text
	}
	if p.opensWithReminder(name) {
		return p.tokens[0].text
	}
	if p.isHeading() {
		return p.text
	}
	return p.templatePhrase(name)
}

// opensWithReminder tells "TODO: write this" from "TODO comments are collected".
func (p *passage) opensWithReminder(name names) bool {
	first := &p.tokens[0]
	if !slices.Contains(reminders, first.lower) {
		return false
	}
	if p.tokens[1].class == punctuation && p.tokens[1].lower != comma {
		return !name.has(first) || len(p.tokens) <= 3
	}
	return first.text == strings.ToUpper(first.text) && !name.has(first) && p.tokens[1].is(verb) && !p.hasTrigger()
}

// isSlot reports whether the whole text is in one pair of brackets, as "{{summary}}" is.
func (p *passage) isSlot() bool {
	text := strings.TrimPrefix(p.text, "$")
	for _, pair := range brackets {
		opening, closing := pair[:len(pair)/2], pair[len(pair)/2:]
		if strings.HasPrefix(text, opening) && strings.HasSuffix(text, closing) {
			return !strings.ContainsAny(strings.Trim(text, pair), pair) && (len(p.tokens) <= longestHeading || !p.hasTrigger())
		}
	}
	return false
}

// onlyBlanks reports whether all that the text says is in blanks to fill, as in "Use when [some situation]".
// A blank holds filler, which tells it from an element such as <dialog>.
func (p *passage) onlyBlanks() bool {
	inside, blank, end := false, false, 0
	for i := range p.tokens {
		t := &p.tokens[i]
		gap := p.text[end:t.offset]
		if at := strings.LastIndexAny(gap, "[]<>{}"); at >= 0 {
			inside = strings.ContainsAny(gap[at:at+1], "[<{")
		}
		if t.meaningful() && !inside {
			return false
		}
		blank = blank || inside && t.class == filler
		end = t.offset + len(t.text)
	}
	return blank && len(p.tokens) <= longestBlanks
}

func (p *passage) isHeading() bool {
	return p.text[0] == '#' && strings.HasPrefix(strings.TrimLeft(p.text, "#"), " ") &&
		len(p.tokens) <= longestHeading && !p.hasTrigger()
}

func (p *passage) templatePhrase(name names) string {
	start, end, found := english().templates.find(p.tokens)
	if !found && p.unspaced != nil {
		start, end, found = p.unspaced.templates.find(p.tokens)
	}
	if !found {
		return ""
	}
	// Lorem ipsum is all unknown words.
	if p.tokens[start].lower != "lorem" || start > 0 {
		own := 0
		for i := range p.tokens {
			if t := &p.tokens[i]; (i < start || i >= end) && t.class == specific && !t.is(verb) && !name.has(t) {
				own += t.wordCount()
			}
		}
		if own >= templateVocabulary {
			return ""
		}
	}
	last := &p.tokens[end-1]
	return strings.TrimSpace(p.text[p.tokens[start].offset : last.offset+len(last.text)])
}
