package description

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// hasTrigger reports whether the text says when to use the skill. A cue counts only with something
// to match a request against: "Use when needed" is none.
func (p *passage) hasTrigger() bool {
	if start, _, found := english.find(triggers, p.tokens); found && namesSomething(p.tokens[start:]) {
		return true
	}
	if p.unspaced != "" {
		// Here the condition comes before its cue.
		if start, _, found := p.unspaced.find(triggers, p.tokens); found {
			for start > 0 && p.tokens[start-1].lower != fullStop {
				start--
			}
			if namesSomething(p.tokens[start:]) {
				return true
			}
		}
	}
	// An opening slash command, and phrases in quotation marks, show what a user might say.
	if p.text[0] == '/' {
		return true
	}
	quoted := 0
	for phrase := range quotations(p.text) {
		if quoted++; quoted > 1 || strings.HasSuffix(phrase.Of(p.text), "?") {
			return true
		}
	}
	return false
}

// GuidesChoice reports whether a piece of a description says when to use the skill, or when not to.
func GuidesChoice(text string) bool {
	if text = strings.TrimSpace(text); text == "" {
		return false
	}
	p := readInto(nil, text)
	_, _, excludes := english.find(exclusions, p.tokens)
	return excludes || p.hasTrigger()
}

// severalRequests is how many quoted phrases give a model enough to match, however common their words.
const severalRequests = 3

// quotesRequests reports whether the text quotes several different things that a user might say, each with more than filler.
func (p *passage) quotesRequests() bool {
	var seen []string
	for phrase := range quotations(p.text) {
		at := func(offset int) int {
			return sort.Search(len(p.tokens), func(i int) bool { return p.tokens[i].offset >= offset })
		}
		said := strings.ToLower(strings.Trim(phrase.Of(p.text), ",. "))
		if namesSomething(p.tokens[at(phrase.Start):at(phrase.End)]) && !slices.Contains(seen, said) {
			if seen = append(seen, said); len(seen) == severalRequests {
				return true
			}
		}
	}
	return false
}

func namesSomething(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.meaningful() })
}

// quotations yields what stands between quotation marks, where that is more than one word.
func quotations(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for _, marks := range [...][2]string{{`"`, `"`}, {"“", "”"}, {"「", "」"}, {" '", "'"}} { // elsewhere ' is an apostrophe
			for at := 0; ; {
				_, rest, _ := strings.Cut(text[at:], marks[0])
				phrase, after, closed := strings.Cut(rest, marks[1])
				if !closed {
					break
				}
				start := len(text) - len(rest)
				if strings.ContainsFunc(phrase, func(r rune) bool { return r == ' ' || scriptOf(r).unspaced() }) && !yield(source.Span{Start: start, End: start + len(phrase)}) {
					return
				}
				at = len(text) - len(after)
			}
		}
	}
}

// claims returns the tokens without the clauses that say what the skill is not for.
func (p *passage) claims() []token {
	var kept []token
	for rest := p.tokens; ; {
		start, end, found := english.find(exclusions, rest)
		if !found && kept == nil {
			return rest
		} else if !found {
			return append(kept, rest...)
		}
		for rest[end].lower != fullStop {
			end++
		}
		kept, rest = append(kept, rest[:start]...), rest[end:]
	}
}
