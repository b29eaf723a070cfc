package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// mostCalls bounds the calls of one workflow whose names are held against their callees.
const mostCalls = 200

// checkCall holds a call against the workflow that it runs. Where that may be one of several, it reports what is wrong with them all.
func (c *checker) checkCall(_ int, node *workflow.Node) {
	if node.Action != workflow.Call {
		return
	}
	if wrong := node.Callee.Wrong; wrong != nil {
		c.add(Problem{
			Span: c.valueSpan(node, "path"), Topic: Call, Level: severity.Error,
			Message: "the run will fail at this call, because " + wrong.Problem, Help: wrong.Advice,
		})
	}
	if !c.checkBindings(node, "input") || !c.checkBindings(node, "output") {
		return
	}
	if callees := node.Callee.Workflows; len(callees) == 1 && !c.checkCallee(node, callees[0]) {
		return
	}
	if c.calls++; c.calls > mostCalls {
		return
	}
	if len(node.Callee.Workflows) > 0 && !slices.ContainsFunc(node.Callee.Workflows, func(w *workflow.Workflow) bool { return !w.Parses || len(w.Dropped) > 0 }) {
		c.checkPassed(node)
	}
	if node.KnowsCallee() {
		c.checkReturned(node)
	}
}

// checkBindings reports an input or output that names nothing, and whether the call can be checked further.
func (c *checker) checkBindings(node *workflow.Node, key string) bool {
	text, b := node.Property(key), node.Bindings(key)
	filled, _ := workflow.Fill(text, hole)
	if text == "" || b.JSON || node.HasUnquoted() || (b.Open || len(b.Pairs) > 0) && !looksLikeJSON(filled) {
		return !node.HasUnquoted()
	}
	problem := Problem{
		Span: c.valueSpan(node, key), Topic: Call, Level: severity.Error, Subject: node.ID + " " + key,
		Message: key + " is neither a JSON object nor name=value pairs, so the called workflow will get nothing",
		Help:    `Write it as '{"name": "{{value:json}}"}', or as name=variable.`,
	}
	if key == "output" {
		problem.Message = key + " is neither a JSON object nor name=name pairs, so nothing will come back"
		problem.Help = "Write it as here=there: a name for this workflow, and the name in the called one."
	}
	c.addBreaking(node, problem)
	for _, word := range strings.FieldsFunc(filled, func(r rune) bool { return !expr.InWord(r) }) {
		if key == "output" && c.isNeeded[word] {
			c.withhold(word, problem)
		}
	}
	return false
}

// checkCallee reports a call that cannot get as far as the called workflow's first node, or never gets back from it.
func (c *checker) checkCallee(node *workflow.Node, callee *workflow.Workflow) bool {
	problem := Problem{Span: c.valueSpan(node, "path"), Topic: Call, Level: severity.Error, Subject: node.ID + " callee"}
	fault, refused := callee.Refusal()
	switch {
	case refused && fault.Kind == workflow.NoSuchItem:
		problem.Span, problem.Help = c.valueSpan(node, "name"), "The file has "+quoteEach(callee.Items())+"."
		problem.Message = "the run will fail at this call, because " + fault.Problem
	case callee == c.Workflow && !slices.ContainsFunc(c.Nodes, (*workflow.Node).Branches):
		problem.Message = "this workflow calls itself whatever happens, so the run will fail at the limit on nested calls"
		problem.Help = "Put the call behind an if node, or use a while node."
	default:
		return true
	}
	c.add(problem)
	return false
}

// checkPassed reports the names that the called workflow needs and does not get. It sees no other variable of its caller.
func (c *checker) checkPassed(node *workflow.Node) {
	passed := node.Bindings("input")
	if passed.Open {
		return
	}
	names, callees := passed.Names(), node.Callee.Workflows
	unused := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return slices.ContainsFunc(callees, func(w *workflow.Workflow) bool { return w.IsRead(name) })
	})
	isPassed := setOf(names)
	var missing []string
	for _, callee := range callees {
		missing = slices.DeleteFunc(slices.Clone(c.needsOf(callee)), func(name string) bool { return isPassed[name] })
		if len(missing) == 0 {
			break
		}
	}
	problem := Problem{Span: node.Head(), Topic: Call, Subject: node.ID + " input", hidesRead: true}
	if node.YAML.Get("input") != nil {
		problem.Span = c.valueSpan(node, "input")
	}
	switch {
	case len(missing) > 0:
		problem.Message = "the called workflow reads " + quoteEach(missing) + ", which this call does not pass, so the placeholder will stay in its text"
		problem.Help = `It sees only what input gives it, as in input: '{"` + missing[0] + `": "{{` + missing[0] + `:json}}"}'.`
		if len(unused) > 0 {
			problem.Help = "The call passes " + quoteEach(unused) + ", which it never reads. Use the same name on both sides."
		}
	case len(unused) > 0:
		problem.Level, problem.hidesRead = severity.Info, false
		problem.Message, problem.Help = "the called workflow never reads "+quoteEach(unused), "Remove it from input."
		if meant := closest(unused[0], callees[0].Inputs(nil), similar); meant != "" && !isPassed[meant] {
			problem.Level, problem.Help = 0, "Did you mean "+quote(meant)+"?"
		}
	default:
		return
	}
	c.add(problem)
}

// needsOf returns the names without which a called workflow goes wrong. Its own slips are not its caller's fault.
func (c *checker) needsOf(callee *workflow.Workflow) []string {
	if needs, done := c.needs[callee]; done {
		return needs
	}
	inner := newChecker(callee, nil, false)
	inner.eachNode(inner.checkKeys)
	inner.findSlips()
	optional := map[string]bool{}
	for _, node := range callee.Nodes {
		optional[node.Declares] = true
		if node.Action == workflow.AskValue && node.Property("default") != "" {
			optional[node.Property("saveTo")] = true
		}
	}
	c.needs[callee] = slices.DeleteFunc(callee.Inputs(nil), func(name string) bool {
		return optional[name] || inner.withheld[name] || callee.MaySetAnything() || len(inner.unsetReads(name)) == 0
	})
	return c.needs[callee]
}

// checkReturned reports a name in output that the called workflow does not have.
func (c *checker) checkReturned(node *workflow.Node) {
	var has []string
	for _, callee := range node.Callee.Workflows {
		has = append(has, callee.Variables()...)
	}
	passed := node.Bindings("input")
	has = append(has, passed.Names()...)
	exists := setOf(slices.Concat(has, c.Dialect.Provided))
	returned := node.Bindings("output").Pairs
	for _, pair := range returned[:min(len(returned), few)] {
		if pair.Value == "" || passed.Open || exists[pair.Value] {
			continue
		}
		problem := Problem{
			Span: c.valueSpan(node, "output"), Topic: Call, Subject: node.ID + " " + pair.Name,
			Message: "the called workflow never sets " + quote(pair.Value) + ", so this call will not set " + quote(pair.Name),
			Help:    "It sets no variable at all.",
		}
		if exists[pair.Name] {
			problem.Help = "Swap the two: the name for this workflow comes first, and the name in the called one second."
		} else if len(has) > 0 {
			problem.Help = "It has " + quoteEach(has) + "."
		}
		c.add(problem)
		if exists[pair.Name] {
			c.withhold(pair.Value, problem)
		}
	}
}

// noteCaveats passes on, once for each type of node, what the dialect has to say about it.
func (c *checker) noteCaveats() {
	done := map[string]bool{}
	for _, node := range c.Nodes {
		if node.Caveat.Problem != "" && node.Reachable && !done[node.Type] {
			done[node.Type] = true
			c.add(Problem{
				Span: node.YAML.Get("type").Span, Topic: Unportable, Message: node.Caveat.Problem, Help: node.Caveat.Advice,
			})
		}
	}
}
