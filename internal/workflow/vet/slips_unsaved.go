package vet

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// isOnlyStranger reports whether name is the one unlisted input that is first read after the node at.
func (c *checker) isOnlyStranger(name string, at int) bool {
	return len(c.isNeeded) <= few && !slices.ContainsFunc(c.Inputs(nil), func(other string) bool {
		return other != name && !c.isListed[other] && c.precedes(at, other)
	})
}

// slipForUnsaved finds an earlier node whose result goes nowhere, though making one is all that it does or its id is the name.
func (c *checker) slipForUnsaved(name string, _ reader) (Problem, bool) {
	for at, node := range c.Nodes {
		if _, saves := node.Key("saveTo"); !saves || len(node.Sets) > 0 || c.broken[node] || c.isListed[name] || !c.precedes(at, name) {
			continue
		}
		if node.ID == name || onlyAnswers(node) && c.isOnlyStranger(name, at) {
			line, _ := c.File.Position(node.YAML.Start)
			return Problem{
				Message: "nothing sets " + quote(name) + ", and the " + node.Type + " node on line " + number(line) + " throws its result away",
				Help:    `Give that node "saveTo: ` + name + `".` + c.unlessInput(name),
			}, true
		}
	}
	return Problem{}, false
}

// onlyAnswers reports whether running the node is of no use without its result.
func onlyAnswers(node *workflow.Node) bool {
	switch node.Action {
	case workflow.AskModel:
		_, hasOwnTools := node.Key("vaultTools")
		tools := node.Property("driveToolMode")
		return !hasOwnTools && (tools == "" || tools == "none") && node.Property("mcpServers") == ""
	case workflow.Request:
		return !node.MayChange()
	default:
		return node.Action == workflow.RunScript || node.Action == workflow.UseService && !node.Changes
	}
}
