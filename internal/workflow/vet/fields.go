package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// mostWords bounds the words that a field's name is compared with.
const mostWords = 500

// origin is what can be told of a value with no sample, from the text of the nodes that make it.
type origin struct {
	words []string // of the prompts and code that make it, sorted
	// plain is set if only a model makes it, and is not asked for JSON.
	plain bool
}

func (c *checker) originOf(name string) origin {
	if known, done := c.origins[name]; done {
		return known
	}
	c.origins[name] = origin{} // while a value is made from itself
	setters := c.fewSetters(name)
	o := origin{plain: len(setters) > 0 && !c.isListed[name]}
	for _, s := range setters {
		node := c.Nodes[s.at]
		text, holes := workflow.Fill(node.Property("prompt")+" "+node.Property("systemPrompt")+" "+node.Property("code"), ' ')
		lower := strings.ToLower(text)
		mayAskForJSON := strings.Contains(lower, "json") || strings.Contains(lower, "array") || strings.ContainsAny(text, "[{")
		o.plain = o.plain && node.Action == workflow.AskModel && !mayAskForJSON &&
			!slices.ContainsFunc(holes, func(p workflow.Placeholder) bool { return c.IsSet(expr.Root(p.Path)) })
		if node.Action == workflow.ParseJSON && len(node.Reads) > 0 {
			o.words = append(o.words, c.originOf(node.Reads[0].Name).words...)
		} else {
			o.words = append(o.words, namesIn(text, node.Action == workflow.RunScript)...)
		}
	}
	slices.Sort(o.words)
	if o.words = slices.Compact(o.words); len(o.words) > mostWords {
		o.words = nil
	}
	c.origins[name] = o
	return o
}

// namesIn returns the words of text that may be keys: any of a prompt that asks for JSON, and otherwise those that stand as keys do.
func namesIn(text string, isCode bool) (names []string) {
	asksForJSON := !isCode && strings.Contains(strings.ToLower(text), "json")
	for _, word := range codeWords(text, make([]context, len(text))) {
		after := text[word.End:]
		if isCode && startsWithAny(after, ",} ") || startsWithAny(after, ":\"'`") || asksForJSON {
			names = append(names, word.Of(text))
		}
	}
	return names
}

// misspeltField finds a step of a path that is nearly a key which the value's maker names, or which another placeholder asks the same value for.
func (c *checker) misspeltField(p workflow.Placeholder) (step, meant string) {
	root := expr.Root(p.Path)
	if len(c.setters[p.Path]) > 0 || c.samplesOf(root) != nil {
		return "", ""
	}
	words, asked := c.originOf(root).words, c.fieldsOf(root)
	for _, step := range fieldNames(p.Path) {
		if _, named := slices.BinarySearch(words, step); named || step == "length" {
			continue
		}
		if meant := closest(step, append([]string{"length"}, words...), mistyped); meant != "" && !strings.EqualFold(meant, step) {
			return step, meant
		}
		// With nothing else to go by, the rarer of two spellings is the slip, or else the later.
		own := slices.IndexFunc(asked, func(f field) bool { return f.name == step })
		for _, other := range asked {
			if own >= 0 && compare(step, other.name) == mistyped && other.outweighs(asked[own]) && closest(other.name, words, mistyped) == "" {
				return step, other.name
			}
		}
	}
	return "", ""
}

type field struct {
	name         string
	count, first int
}

func (f field) outweighs(other field) bool {
	return f.count > other.count || f.count == other.count && f.first < other.first
}

// fieldsOf returns the keys that placeholders ask a variable for.
func (c *checker) fieldsOf(root string) []field {
	var fields []field
	for i, r := range c.fewReaders(root) {
		if expr.Root(r.Path) != root {
			continue
		}
		for _, name := range fieldNames(r.Path) {
			if at := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); at >= 0 {
				fields[at].count++
			} else {
				fields = append(fields, field{name, 1, i})
			}
		}
	}
	return fields
}

// fieldNames returns the first few keys that a path goes through, without its root and its indexes.
func fieldNames(path string) (names []string) {
	const deepest = 6
	parts := strings.SplitN(path, ".", deepest+2)
	for _, part := range parts[1:min(len(parts), deepest+1)] {
		if name := expr.Root(part); expr.IsWord(name) {
			names = append(names, name)
		}
	}
	return names
}

func startsWithAny(text, marks string) bool {
	return text != "" && strings.IndexByte(marks, text[0]) >= 0
}
