package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

// checkScript reports code that cannot run, or cannot do what its node expects of it.
func (c *checker) checkScript(_ int, node *workflow.Node) {
	if node.Action != workflow.RunScript || node.HasUnquoted() {
		return
	}
	code := node.Property("code")
	filled, holes := workflow.Fill(code, '_')
	contexts := scanCode(filled)
	if fault := script.Check(filled, c.Dialect.Executor.Scripts); fault != nil && !dependsOnValue(filled, holes, contexts, fault.Offset) {
		line := source.LineAt(code, min(fault.Offset, len(strings.TrimRight(code, " \n")))).Of(code)
		span, _ := c.locate(node, "code", strings.TrimSpace(line))
		c.addBreaking(node, Problem{
			Span: span, Topic: Script, Subject: node.ID,
			Message: "the run will fail here, because the script is not valid JavaScript: " + source.OneLine(fault.Message),
			Help:    "Mend the code at " + quote(line) + ". It runs as the body of a function.",
		})
		return
	}
	c.checkInsertions(node, "code", holes, contexts)
	words := codeWords(filled, contexts)
	c.checkScriptNames(node, filled, words)
	if name := node.Property("saveTo"); name != "" && !slices.ContainsFunc(words, func(word source.Span) bool { return word.Of(filled) == "return" }) &&
		!slices.ContainsFunc(holes[:min(len(holes), few)], func(p workflow.Placeholder) bool { return contexts[p.Start] == inCode && standsAlone(filled, p.Span) }) {
		c.add(Problem{
			Span: c.valueSpan(node, "saveTo"), Topic: Script, Level: severity.Warning, Subject: node.ID + " return",
			Message: "the script never returns anything, so " + quote(name) + " will be empty", Help: "End the code with return and the value to save.",
		})
	}
}

// dependsOnValue reports whether a syntax error lies at, or right after, a placeholder that may supply an operator or a statement.
func dependsOnValue(code string, holes []workflow.Placeholder, contexts []context, offset int) bool {
	return slices.ContainsFunc(holes, func(p workflow.Placeholder) bool {
		if contexts[p.Start] != inCode || p.Escaped || offset < p.Start {
			return false
		}
		return offset < p.End || offset < len(code) && strings.TrimSpace(code[p.End:offset]) == ""
	})
}

func standsAlone(code string, span source.Span) bool {
	return strings.Trim(source.LineAt(code, span.Start).Of(code), " \t;") == span.Of(code)
}
