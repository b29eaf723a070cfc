package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// slipForCall finds a call that the name was expected from, going by its prefix.
func (c *checker) slipForCall(name string, _ reader) (Problem, bool) {
	for at, node := range c.Nodes {
		if c.isListed[name] || !node.KnowsCallee() || node.Property("output") != "" || !c.precedes(at, name) {
			continue
		}
		var returned []string
		for _, write := range node.Sets {
			returned = append(returned, write.Name)
		}
		prefix := node.Property("prefix")
		_, bare, _ := strings.Cut(name, "_")
		if len(prefix) > 1 && strings.HasPrefix(name, prefix) ||
			slices.ContainsFunc(returned, func(other string) bool { return c.isIdle(other) && (other == prefix+name || other == prefix+bare) }) ||
			len(c.listed) > 0 && c.isUnusedCall(node) && c.isOnlyStranger(name, at) {
			return Problem{
				Message: "nothing sets " + quote(name) + ": the earlier call hands back only " + quoteEach(returned),
				Help:    "Use one of those names, or give the call output: " + name + "=NAME with one of them." + c.unlessInput(name),
			}, true
		}
	}
	return Problem{}, false
}

// checkPassedNames finds a=b in a call's input, where b is meant as a variable and is passed as text, because there is none.
func (c *checker) checkPassedNames(_ int, node *workflow.Node) {
	if node.Action != workflow.Call {
		return
	}
	pairs := node.Bindings("input").Pairs
	for _, read := range node.Reads {
		if read.Kind != workflow.IfSet || c.isKnown(read.Name) && !c.isOnlyHandedBack(read.Name, node) {
			continue
		}
		problem := Problem{
			Span: read.Span, Topic: Call, Subject: read.Name, hidesRead: true,
			Message: "no variable is named " + quote(read.Name) + ", so the call will pass that word itself",
		}
		if meant := closest(read.Name, slices.Concat(c.listed, c.Variables()), mistyped); meant != "" && c.isIdle(meant) {
			problem.Message, problem.Help = problem.Message+"; it looks like a slip for "+quote(meant), "Spell it "+meant+"."
			c.add(problem)
		} else if c.declared && !c.MaySetAnything() && slices.Contains(pairs[:min(len(pairs), few)], workflow.Binding{Name: read.Name, Value: read.Name}) {
			problem.Help = "Set " + read.Name + " before the call, or add it to inputVariables."
			c.add(problem)
		}
	}
}

// isOnlyHandedBack reports whether name is a variable only after call, which hands back what it was passed.
func (c *checker) isOnlyHandedBack(name string, call *workflow.Node) bool {
	setters := c.setters[name]
	return len(setters) == 1 && setters[0].Implied && c.Nodes[setters[0].at] == call && !c.isListed[name] && !c.isNeeded[name] &&
		!slices.ContainsFunc(c.Nodes, func(node *workflow.Node) bool { return node.Declares == name })
}

// isUnusedCall reports whether nothing reads what a call hands back, though the called workflow changes nothing.
func (c *checker) isUnusedCall(call *workflow.Node) bool {
	return !slices.ContainsFunc(call.Sets, func(write workflow.Write) bool { return c.IsRead(write.Name) && !c.isListed[write.Name] }) &&
		!slices.ContainsFunc(call.Callee.Workflows, func(w *workflow.Workflow) bool { return slices.ContainsFunc(w.Nodes, (*workflow.Node).MayChange) })
}
