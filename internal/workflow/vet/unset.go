package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// mayStayUnset reports whether a read can leave its text as written, unless the path to it is one that no run takes.
func (c *checker) mayStayUnset(node *workflow.Node, read workflow.Read) bool {
	key, _ := node.Key(read.Key)
	matters := read.Kind == workflow.InBraces || read.Kind == workflow.ByName && key.Role != workflow.NameList // an unset attachment is skipped
	_, fromGuide := c.Dialect.Guide.Variables[read.Name]
	return read.MayBeUnset && matters && !fromGuide && !c.isListed[read.Name] && !c.isNeeded[read.Name] &&
		!c.IsAccumulator(read.Name) && !slices.Contains(c.Dialect.Provided, read.Name)
}

// checkUnset reports the names that are neither inputs nor set on every path to a read.
func (c *checker) checkUnset(paths *paths) {
	// Dropped nodes and calls may set what cannot be seen, and a called workflow's inputs are its caller's choice.
	if len(c.Dropped) > 0 || c.MaySetAnything() || !c.declared {
		return
	}
	done := map[string]bool{}
	for at, node := range c.Nodes {
		for _, read := range node.Reads {
			if !c.mayStayUnset(node, read) || done[read.Name] || c.withheld[read.Name] || !paths.findsUnset(at, read.Name) {
				continue
			}
			done[read.Name] = true
			problem := Problem{
				Span: read.Span, Topic: Unset, Subject: read.Name, Age: Found,
				Message: "a run can reach this node without having set " + quote(read.Name) + ", and will then use the text as written in place of a value",
				Help:    "Give it a starting value before the branch, or add it to inputVariables.",
			}
			if c.Dialect.IsSystem(read.Name) && !c.IsSet(read.Name) {
				problem.Message = "nothing sets " + quote(read.Name) + " when a skill runs a workflow, so its placeholder will stay in the text"
				problem.Help = "Use a name of your own and add it to inputVariables, so that the model passes it. Or make the value in a script node."
				if provided := slices.DeleteFunc(slices.Clone(c.Dialect.Provided), func(name string) bool { return strings.HasSuffix(name, "_") }); len(provided) > 0 {
					problem.Help = "Use " + either(provided) + ", which are always set, or an input whose name does not start with " + c.Dialect.PrivatePrefix + "."
				}
			}
			if c.Dialect.IsPrivate(read.Name) {
				problem.Age, problem.Help = Missed, strings.Replace(problem.Help, ", or add it to inputVariables", "", 1)
			}
			c.add(problem)
		}
	}
}
