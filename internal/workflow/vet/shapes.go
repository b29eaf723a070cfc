package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// mostSamples bounds the forms that one value is taken to have. With more it can be anything.
const mostSamples = 32

// samplesOf returns a sample of each form that a variable can have, or nil if it can be anything.
func (c *checker) samplesOf(name string) []js.Value {
	if samples, done := c.samples[name]; done {
		return samples
	}
	c.samples[name] = nil // while a value is made from itself
	if c.isListed[name] || c.isNeeded[name] || c.IsAccumulator(name) || c.MaySetAnything() || len(c.Dropped) > 0 {
		return nil
	}
	var samples []js.Value
	for _, s := range c.setters[name] {
		more := c.samplesFrom(s)
		if samples = append(samples, more...); more == nil || len(samples) > mostSamples {
			return nil
		}
	}
	c.samples[name] = samples
	return samples
}

func (c *checker) samplesFrom(s setter) []js.Value {
	node := c.Nodes[s.at]
	text := node.Property("value")
	if value, fixed := c.constant(node); fixed {
		if parsed := js.Parse(expr.Unfence(js.Text(value))); parsed != nil {
			return []js.Value{parsed}
		}
		if s.Keeps && !c.declared {
			return nil
		}
		return []js.Value{value}
	}
	switch key, _ := node.Key(s.Property); {
	case key.Sample != "":
		return []js.Value{js.Parse(key.Sample)}
	case node.Action == workflow.ParseJSON:
		source := node.Property("source")
		if path, ok := onlyPlaceholder(source); ok {
			source = path
		}
		if samples := c.samplesAt(source); !slices.ContainsFunc(samples, isText) {
			return samples
		}
	case node.Assigns():
		if sum, ok := readSum(text); ok && sum.isMeant() && node.Action == workflow.Assign {
			return []js.Value{js.Number(0)}
		}
		// Text inside a result may itself be JSON, which a variable of its own opens up.
		if path, ok := onlyPlaceholder(text); ok {
			if samples := c.samplesAt(path); path == expr.Root(path) || !slices.ContainsFunc(samples, isText) {
				return samples
			}
		}
	}
	return nil
}

func isText(value js.Value) bool {
	_, ok := value.(js.String)
	return ok
}

// samplesAt is samplesOf for a placeholder's whole path.
func (c *checker) samplesAt(path string) []js.Value {
	samples, _ := c.follow(path)
	return samples
}

// deadEnd is the step of a path that no sample has.
type deadEnd struct {
	before, step string
	sample       js.Value
}

// follow walks a path through the samples of its root. Both results are nil if too little is known.
func (c *checker) follow(path string) ([]js.Value, *deadEnd) {
	root := expr.Root(path)
	if len(c.setters[path]) > 0 {
		root = path
	}
	samples := c.samplesOf(root)
	for rest := path[len(root):]; rest != "" && samples != nil; {
		before, isIndex := path[:len(path)-len(rest)], rest[0] == '['
		end := len(expr.Root(rest[1:]))
		step := strings.TrimSuffix(rest[1:1+end], "]")
		rest = rest[1+end:]
		var next []js.Value
		for _, sample := range samples {
			if isText(sample) && before == root {
				continue // text that is not JSON has no parts
			}
			more, known := c.step(sample, step, isIndex)
			if next = append(next, more...); !known || len(next) > mostSamples {
				return nil, nil
			}
		}
		if next == nil {
			return nil, &deadEnd{before, step, samples[0]}
		}
		samples = next
	}
	return samples, nil
}

// step returns what one step of a path finds in a sample, and whether that can be known.
func (c *checker) step(sample js.Value, step string, isIndex bool) (found []js.Value, known bool) {
	computed := strings.Contains(step, workflow.Computed) || c.language.LoosePaths && c.isKnown(step)
	byNumber := computed || step != "" && strings.Trim(step, digits) == ""
	switch sample := sample.(type) {
	case js.List:
		if isIndex || byNumber {
			return sample, len(sample) > 0
		}
	case *js.Object:
		if isIndex && !c.language.LoosePaths {
			return nil, true
		}
		if value := sample.Get(step); value != nil {
			return []js.Value{value}, true
		}
		return nil, !computed && sample.Len() > 0
	case js.String:
		if byNumber && (!isIndex || c.language.LoosePaths) {
			return []js.Value{sample}, true
		}
	case js.Null:
		return nil, false
	default:
		return nil, true
	}
	if step == "length" && !isIndex {
		return []js.Value{js.Number(0)}, true
	}
	return nil, true
}

// checkPaths reports a placeholder that asks a value for a part which it never has.
func (c *checker) checkPaths(_ int, node *workflow.Node) {
	done := map[string]bool{}
	for _, p := range node.Placeholders {
		isThis := func(invalid workflow.Invalid) bool { return invalid.Span == p.Span }
		if p.Path == expr.Root(p.Path) || done[p.Path] || slices.ContainsFunc(node.Invalid[:min(len(node.Invalid), 20)], isThis) {
			continue
		}
		done[p.Path] = true
		_, end := c.follow(p.Path)
		if root, asksLength := strings.CutSuffix(p.Path, ".length"); end == nil && asksLength && c.originOf(root).plain {
			end = &deadEnd{root, "length", js.String("")}
		}
		if end != nil {
			message, help := end.explain(shown(end.before))
			c.add(Problem{Span: p.Span, Topic: Value, Message: braced(shown(p.Path)) + " will stay in the text, because " + message, Help: help})
		} else if step, meant := c.misspeltField(p); meant != "" {
			c.add(Problem{
				Span: p.Span, Topic: Value, Help: "Spell the key as the value has it.",
				Message: quote(step) + " looks like a slip for " + quote(meant) + ", and if so " + braced(shown(p.Path)) + " will stay in the text",
			})
		}
	}
}

// shown writes a path for a message.
func shown(path string) string { return strings.ReplaceAll(path, workflow.Computed, "…") }

func (e *deadEnd) explain(before string) (message, help string) {
	switch sample := e.sample.(type) {
	case *js.Object:
		var keys []string
		for key := range sample.All() {
			keys = append(keys, key)
		}
		message, help = quote(before)+" has no "+quote(e.step), "It has "+quoteEach(keys)+"."
		if meant, ok := suggest.Likely(e.step, keys); ok {
			help = "Did you mean " + quote(meant) + "? " + help
		}
	case js.List:
		message = quote(before) + " is a list, which has no " + quote(e.step)
		help = "Take an item first, as in " + braced(before+"[0]") + ", or count the items with " + braced(before+".length") + "."
	case js.String:
		message, help = quote(before)+" is plain text, which has no parts", "Only JSON has parts. Correct the value, or take the text apart in a script node."
	default:
		message, help = quote(before)+" is a single value, which has no parts", "Write "+braced(before)+"."
	}
	return message, help
}
