package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// checker is the examination of one workflow.
type checker struct {
	*workflow.Workflow
	report   Report
	language expr.Language
	listed   []string
	declared bool // a chat calls it, and not only other workflows
	isListed map[string]bool
	isNeeded map[string]bool
	setters  map[string][]setter
	readers  map[string][]reader

	withheld  map[string]bool         // names that look like inputs and are slips
	broken    map[*workflow.Node]bool // nodes with a fault that explains any other
	hidesRead bool
	samples   map[string][]js.Value
	origins   map[string]origin
	numeric   map[*workflow.Node]bool // see takesNumbers
	calls     int                     // how many have been checked
	needs     map[*workflow.Workflow][]string
}

type setter struct {
	at int
	workflow.Write
}

type reader struct {
	at int
	workflow.Read
}

func newChecker(w *workflow.Workflow, listed []string, declared bool) *checker {
	c := &checker{
		Workflow: w, language: w.Dialect.Executor.Language, listed: listed, declared: declared,
		isListed: setOf(listed), isNeeded: setOf(w.Inputs(nil)), setters: map[string][]setter{}, readers: map[string][]reader{},
		withheld: map[string]bool{}, broken: map[*workflow.Node]bool{}, numeric: map[*workflow.Node]bool{},
		samples: map[string][]js.Value{}, origins: map[string]origin{}, needs: map[*workflow.Workflow][]string{},
	}
	for at, node := range w.Nodes {
		for _, write := range node.Sets {
			if !write.Ignored {
				c.setters[write.Name] = append(c.setters[write.Name], setter{at, write})
			}
		}
		for _, read := range node.Reads {
			c.readers[read.Name] = append(c.readers[read.Name], reader{at, read})
		}
	}
	return c
}

func (c *checker) run() *Report {
	if c.Limit != nil {
		return &c.report
	}
	c.eachNode(c.checkKeys, c.checkCuts)
	if !c.Parses {
		return &c.report
	}
	c.findSlips()
	c.eachNode(c.checkLookalikes, c.checkValues, c.checkArithmetic, c.checkPaths, c.checkCondition, c.checkBranch, c.checkChoices,
		c.checkCall, c.checkScript, c.checkJSON)
	c.noteCaveats()
	paths := c.explore()
	c.checkLoops(paths)
	c.checkUnset(paths)
	c.chooseInputs()
	return &c.report
}

// eachNode runs checks on the nodes that can run. In a file that does not load, that is taken to be all of them.
// A node that is broken is left alone after that, since one fault gives one finding.
func (c *checker) eachNode(checks ...func(at int, node *workflow.Node)) {
	for at, node := range c.Nodes {
		for _, check := range checks {
			if (node.Reachable || !c.Parses) && !c.broken[node] {
				check(at, node)
			}
		}
	}
}

func (c *checker) add(problem Problem) {
	c.report.Problems = append(c.report.Problems, problem)
	c.hidesRead = c.hidesRead || problem.hidesRead
}

// addBreaking adds a problem after which nothing more can be said of the node.
func (c *checker) addBreaking(node *workflow.Node, problem Problem) {
	problem.hidesRead, c.broken[node] = true, true
	c.add(problem)
}

// guess returns the unsafe fix that writes text in place of span.
func (c *checker) guess(title string, span source.Span, text string) *source.Fix {
	return &source.Fix{Title: title, File: c.File, Unsafe: true, Edits: []source.Edit{{Span: span, Text: text}}}
}

// withhold keeps name out of the inputs, for a problem that has been added.
func (c *checker) withhold(name string, problem Problem) {
	if c.isNeeded[name] && !c.isListed[name] && !c.withheld[name] {
		c.report.Slips = append(c.report.Slips, Slip{name, problem})
	}
	c.withheld[name] = true
}

// chooseInputs adds no slip to the list, and drops nothing from it while a fault may hide a read.
func (c *checker) chooseInputs() {
	inputs := slices.DeleteFunc(c.Inputs(c.listed), func(name string) bool { return c.withheld[name] && !c.isListed[name] })
	if c.hidesRead || len(c.Dropped) > 0 || slices.ContainsFunc(c.Nodes, func(node *workflow.Node) bool { return len(node.Invalid) > 0 }) {
		inputs = append(inputs, slices.DeleteFunc(slices.Clone(c.listed), c.isNeverInput)...)
		slices.Sort(inputs)
	}
	c.report.Inputs = slices.Compact(inputs)
	c.noteAlikeInputs()
}

// isNeverInput reports whether name is private, or is asked of a person who is there to answer.
func (c *checker) isNeverInput(name string) bool {
	return c.Dialect.IsPrivate(name) ||
		c.Dialect.Audience != workflow.Nobody && slices.ContainsFunc(c.setters[name], func(s setter) bool { return c.Nodes[s.at].Action.Asks() })
}

// few is how many of a name's reads and writes are looked at, where each of those would look at all the others.
const few = 50

// fewSetters returns the nodes that set name, or nil if they are too many to tell anything from.
func (c *checker) fewSetters(name string) []setter {
	if len(c.setters[name]) > few {
		return nil
	}
	return c.setters[name]
}

// fewReaders returns the first reads of name.
func (c *checker) fewReaders(name string) []reader {
	return c.readers[name][:min(len(c.readers[name]), few)]
}

// isKnown reports whether name is one of the workflow's variables.
func (c *checker) isKnown(name string) bool {
	_, own := slices.BinarySearch(c.Variables(), name)
	return own || c.isListed[name] || c.isNeeded[name]
}

// isIdle reports whether name is listed or set, and yet nothing reads it.
func (c *checker) isIdle(name string) bool { return c.isKnown(name) && len(c.readers[name]) == 0 }

// locate returns where piece stands in the value of a node's key, or the value's first line if it is written in another way.
func (c *checker) locate(node *workflow.Node, key, piece string) (span source.Span, exact bool) {
	value := node.YAML.Get(key)
	if at := strings.Index(value.Of(c.File.Text), piece); at >= 0 && piece != "" {
		return source.Span{Start: value.Start + at, End: value.Start + at + len(piece)}, true
	}
	return c.valueSpan(node, key), false
}

func (c *checker) valueSpan(node *workflow.Node, key string) source.Span {
	value := node.YAML.Get(key)
	if end := strings.IndexAny(value.Of(c.File.Text), "\r\n"); end >= 0 {
		return source.Span{Start: value.Start, End: value.Start + end}
	}
	return value.Span
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
