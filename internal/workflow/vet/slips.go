package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// mostComparisons bounds the pairs of names that are compared in one workflow.
const mostComparisons = 2_000_000

// findSlips reports each name that looks like an input only because it, or what should set it, is mistyped.
func (c *checker) findSlips() {
	names := c.Inputs(nil)
	if len(c.Dropped) > 0 || (len(names)+len(c.Nodes))*(len(c.Variables())+len(c.listed)+len(c.Nodes)) > mostComparisons {
		return
	}
	for _, name := range names {
		if c.withheld[name] || c.isListed[name] && !c.declared {
			continue
		}
		if problem, ok := c.slip(name); ok {
			problem.Topic, problem.Subject, problem.hidesRead = Unset, name, true
			c.add(problem)
			c.withhold(name, problem)
		}
	}
	c.eachNode(c.checkPassedNames)
}

func (c *checker) slip(name string) (Problem, bool) {
	reads := c.unsetReads(name)
	if len(reads) == 0 {
		return c.slipInDeclaration(name)
	}
	if _, declared := slices.BinarySearch(c.Variables(), name); declared && len(c.setters[name]) == 0 {
		return Problem{}, false // the author has written it twice
	}
	for _, find := range []func(string, reader) (Problem, bool){c.slipForResult, c.slipForInput, c.slipForPart, c.slipForCall, c.slipForUnsaved} {
		if problem, ok := find(name, reads[0]); ok {
			problem.Span = reads[0].Span
			return problem, true
		}
	}
	return Problem{}, false
}

// unsetReads returns the reads of name that a run can reach before it is set.
func (c *checker) unsetReads(name string) []reader {
	return slices.DeleteFunc(slices.Clone(c.fewReaders(name)), func(r reader) bool {
		key, _ := c.Nodes[r.at].Key(r.Key)
		return !r.MayBeUnset || r.Kind == workflow.IfSet || r.Kind == workflow.InBraces && key.Role == workflow.Result
	})
}

// precedes reports whether the node at can run before every read that would find name unset.
func (c *checker) precedes(at int, name string) bool {
	if !c.Parses {
		return false
	}
	reads := c.unsetReads(name)
	return len(reads) > 0 && !slices.ContainsFunc(reads, func(r reader) bool { return !c.RunsBefore(at, r.at) })
}

// slipForResult finds an earlier result with nearly the name. The more reason there is to trust the name, the nearer it must be.
func (c *checker) slipForResult(name string, read reader) (Problem, bool) {
	for _, meant := range c.Variables() {
		written := name
		if strings.Contains(meant, ".") && read.Path != "" && len(c.readers[meant]) == 0 {
			written = read.Path
		}
		idle, alike := len(c.readers[meant]) == 0, compare(written, meant)
		least := mistyped
		if idle && !c.isListed[name] {
			least = similar
		}
		if alike > unlike && !c.isListed[name] && c.fits(meant, read) {
			least = oneEdit
		}
		sameButCase := written != meant && strings.EqualFold(written, meant)
		if alike < least && !sameButCase || !idle && c.isListed[name] ||
			!slices.ContainsFunc(c.setters[meant], func(s setter) bool { return c.precedes(s.at, name) }) {
			continue
		}
		problem := Problem{
			Message: "nothing has set " + quote(written) + " when this node reads it; it looks like a slip for the earlier result " + quote(meant),
			Help:    "Spell the two alike." + c.unlessInput(name),
		}
		if idle {
			problem.Message += ", which is never read"
		}
		if c.isListed[name] {
			problem.Help, problem.Age = "Spell it "+meant+", and take "+name+" out of inputVariables.", NewScope
			if sameButCase {
				problem.Age = Found
			}
		}
		return problem, true
	}
	return Problem{}, false
}

// fits reports whether a variable is just what a read is after: it has the parts that are asked for,
// or is a counter in the place of an index, or is what the reading node counts up.
func (c *checker) fits(meant string, read reader) bool {
	node := c.Nodes[read.at]
	rest, isRoot := strings.CutPrefix(read.Path, read.Name)
	switch {
	case read.Kind != workflow.InBraces:
		return false
	case !isRoot:
		return c.isNumeric(meant)
	case rest != "":
		return c.samplesAt(meant+rest) != nil || c.isIdle(meant) && slices.Contains(c.originOf(meant).words, expr.Root(rest[1:]))
	}
	sum, isSum := readSum(node.Property("value"))
	return isSum && sum.isMeant() && node.Property("name") == meant && len(node.Reads) == 1
}

// slipForInput finds a listed or declared input with nearly the name.
func (c *checker) slipForInput(name string, _ reader) (Problem, bool) {
	if c.isListed[name] {
		return Problem{}, false
	}
	declared := slices.DeleteFunc(slices.Clone(c.Variables()), func(other string) bool { return len(c.setters[other]) > 0 })
	for _, meant := range slices.Concat(c.listed, declared) {
		if !c.declared && !c.IsRead(meant) {
			continue // the call is at fault
		}
		least := mistyped
		if len(c.readers[meant]) == 0 {
			least = oneEdit
		}
		if compare(name, meant) >= least {
			return Problem{
				Message: "nothing sets " + quote(name) + " and it is not a listed input; it looks like a slip for the input " + quote(meant),
				Help:    "Spell the two alike." + c.unlessInput(name),
			}, true
		}
	}
	return Problem{}, false
}

// slipForPart finds a path that has lost its first dot.
func (c *checker) slipForPart(name string, read reader) (Problem, bool) {
	for _, root := range slices.Concat(c.Variables(), c.listed) {
		rest, ok := strings.CutPrefix(read.Path, root)
		if !ok || len(root) >= len(name) || c.isListed[name] {
			continue
		}
		meant, key := root+"."+rest, name[len(root):]
		if c.samplesAt(meant) != nil || slices.ContainsFunc(c.fieldsOf(root), func(f field) bool { return f.name == key }) ||
			len(c.fieldsOf(root)) > 0 && slices.Contains(c.originOf(root).words, key) {
			return Problem{
				Message: "nothing sets " + quote(name) + "; it looks like a slip for " + quote(shown(meant)),
				Help:    "Put the dot in." + c.unlessInput(name),
			}, true
		}
	}
	return Problem{}, false
}

// unlessInput says how to overrule a slip.
func (c *checker) unlessInput(name string) string {
	if !c.declared {
		return " If " + name + " really is an input, pass it in the call."
	}
	return " If " + name + " really is an input, add it to inputVariables."
}

// slipInDeclaration finds a variable node that declares a name which nothing reads, beside a listed one that is nearly the same.
func (c *checker) slipInDeclaration(name string) (Problem, bool) {
	at := slices.IndexFunc(c.Nodes, func(node *workflow.Node) bool { return node.Declares == name })
	meant := closest(name, c.listed, similar)
	if at < 0 || meant == "" || !c.declared || c.isListed[name] || len(c.readers[name]) > 0 {
		return Problem{}, false
	}
	return Problem{
		Span:    c.valueSpan(c.Nodes[at], "name"),
		Message: "nothing reads " + quote(name) + "; it looks like a slip for the input " + quote(meant) + ", which is then unset when it is not passed",
		Help:    "Spell the two alike.",
	}, true
}

// noteAlikeInputs finds inputs that differ by a slip, when nothing tells which of the two was meant.
func (c *checker) noteAlikeInputs() {
	inputs := c.report.Inputs
	if !c.declared || len(inputs)*len(inputs) > mostComparisons {
		return
	}
	for i, first := range inputs {
		second := closest(first, inputs[i+1:], mistyped)
		if second == "" || len(c.readers[first]) == 0 || len(c.readers[second]) == 0 || c.withheld[first] || c.withheld[second] {
			continue
		}
		c.report.Alike = append(c.report.Alike, [2]string{first, second})
		read := c.readers[second][0]
		if other := c.readers[first][0]; other.Start > read.Start {
			read = other
		}
		c.add(Problem{
			Span: read.Span, Topic: Unset, Level: severity.Info, Subject: first + " " + second,
			Message: "the inputs " + quote(first) + " and " + quote(second) + " are nearly alike, and the model will be asked for both",
			Help:    "If one is a slip for the other, spell them alike.",
		})
	}
}
