package vet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// What a value holds is guessed, where nothing else tells, from the last word of its name.
const (
	numberWords = " n i count total index number limit offset size amount price quantity year days hours minutes max min enabled "
	// A token is text with no quote or line break in it.
	tokenWords = " id uuid now today date time timestamp at start end month day status url email phone slug token sha version " +
		"lang language locale currency timezone domain repo channel "
	proseWords = " name title heading label subject topic text summary author city "
)

// isNamed reports whether the last word of a path is one of words.
func isNamed(path, words string) bool {
	last := strings.TrimRightFunc(path, unicode.IsUpper) // an acronym, as in userID, is one word
	if last == path {
		last = path[max(0, strings.LastIndexFunc(path, func(r rune) bool { return r == '.' || r == '_' || unicode.IsUpper(r) })):]
	} else {
		last = path[len(last):]
	}
	return strings.Contains(words, " "+strings.ToLower(strings.TrimLeft(last, "._"))+" ")
}

// isHarmless reports whether a placeholder is known to hold nothing that needs escaping.
func (c *checker) isHarmless(path string) bool {
	if slices.Contains(c.Dialect.Provided, path) || c.isNumeric(path) {
		return true
	}
	samples := c.samplesAt(path)
	if samples == nil {
		return isNamed(path, numberWords) || isNamed(path, tokenWords) || c.isTokenInput(path) || c.isComputedAlone(expr.Root(path))
	}
	return !slices.ContainsFunc(samples, func(sample js.Value) bool { return strings.ContainsAny(js.Text(sample), "\"'`\\\n") })
}

// isTokenInput reports whether the workflow treats an input as one word: it is part of an address's path, or is compared with a word.
func (c *checker) isTokenInput(name string) bool {
	return c.isListed[name] && slices.ContainsFunc(c.fewReaders(name), func(r reader) bool {
		node := c.Nodes[r.at]
		address, _, _ := strings.Cut(node.Property("url"), "?")
		t, _ := c.language.Split(node.Property("condition"))
		return strings.Contains(address, "/{{"+name+"}}") ||
			t.Operator == "==" && c.language.Operand(t.Left) == "{{"+name+"}}" && expr.IsWord(c.language.Operand(t.Right))
	})
}

// holdsText reports whether a placeholder is known to hold text that is no number.
func (c *checker) holdsText(path string) bool {
	isAnswer := slices.ContainsFunc(c.fewSetters(path), func(s setter) bool { return c.Nodes[s.at].Action == workflow.AskModel })
	return !c.isNumeric(path) && (c.samplesAt(path) != nil || isNamed(path, proseWords) || isAnswer && !isNamed(path, numberWords))
}

// isComputedAlone reports whether only scripts without placeholders set name, so that it holds nobody's text but the author's.
func (c *checker) isComputedAlone(name string) bool {
	setters := c.fewSetters(name)
	return len(setters) > 0 && !c.isListed[name] && !slices.ContainsFunc(setters, func(s setter) bool {
		return c.Nodes[s.at].Action != workflow.RunScript || len(c.Nodes[s.at].Reads) > 0
	})
}

// isNumeric reports whether a placeholder holds a number, or the workflow treats it as one.
func (c *checker) isNumeric(path string) bool {
	if samples := c.samplesAt(path); samples != nil {
		return !slices.ContainsFunc(samples, func(sample js.Value) bool { return !isNumber(js.Text(sample)) })
	}
	return strings.HasSuffix(path, ".length") || slices.ContainsFunc(c.fewReaders(path), func(r reader) bool {
		if r.Path != path {
			return r.Kind == workflow.InBraces && expr.Root(r.Path) != path // an index
		}
		return c.takesNumbers(c.Nodes[r.at])
	})
}

// takesNumbers reports whether a node orders or computes what it reads. The answer is kept, since each of its placeholders may ask.
func (c *checker) takesNumbers(node *workflow.Node) bool {
	if _, known := c.numeric[node]; !known {
		t, _ := c.language.Split(node.Property("condition"))
		s, isSum := readSum(node.Property("value"))
		c.numeric[node] = strings.ContainsAny(t.Operator, "<>") || isSum && s.isMeant()
	}
	return c.numeric[node]
}
