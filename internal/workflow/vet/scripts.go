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
	if fault := script.Check(filled, c.Dialect.Executor.Scripts); fault != nil && !c.dependsOnValue(filled, holes, contexts, fault.Offset) {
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
		!slices.ContainsFunc(holes, func(p workflow.Placeholder) bool { return contexts[p.Start] == inCode && standsAlone(filled, p.Span) }) {
		c.add(Problem{
			Span: c.valueSpan(node, "saveTo"), Topic: Script, Level: severity.Warning, Subject: node.ID + " return",
			Message: "the script never returns anything, so " + quote(name) + " will be empty", Help: "End the code with return and the value to save.",
		})
	}
}

// dependsOnValue reports whether a syntax error lies at, or right after, a placeholder that may supply an operator or a statement.
func (c *checker) dependsOnValue(code string, holes []workflow.Placeholder, contexts []context, offset int) bool {
	return slices.ContainsFunc(holes, func(p workflow.Placeholder) bool {
		return contexts[p.Start] == inCode && !p.Escaped && p.Start <= offset && (offset < p.End || strings.TrimSpace(code[p.End:min(offset, len(code))]) == "" && offset < len(code))
	})
}

func standsAlone(code string, span source.Span) bool {
	return strings.Trim(source.LineAt(code, span.Start).Of(code), " \t;") == span.Of(code)
}

// checkScriptNames reports code that reaches for the workflow's variables in a way that the runtime does not offer.
func (c *checker) checkScriptNames(node *workflow.Node, code string, words []source.Span) {
	seen := map[string]bool{}
	for _, word := range words {
		name := word.Of(code)
		before, after := strings.TrimRight(code[:word.Start], " \t"), strings.TrimLeft(code[word.End:], " \t")
		isMember := strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "...")
		if seen[name] || isMember {
			continue
		}
		// A name whose first mention is a use has not been declared in the code.
		seen[name] = true
		isUsed := strings.HasPrefix(after, ".") || strings.HasPrefix(after, "[") || strings.HasSuffix(before, "return") && !strings.HasPrefix(after, "(") && !strings.HasPrefix(after, "=>")
		problem := Problem{Topic: Script, Subject: node.ID + " " + name, hidesRead: true}
		switch {
		case !isUsed || isDeclared(code, name):
			continue
		case name == "variables" && !c.Dialect.Executor.Scripts.SeesVariables:
			problem.Message = "the run will fail here, because a script is given no object named variables"
			problem.Help = `Put each value in with a placeholder, as in "{{name:json}}".`
		case c.isKnown(name) && (c.isIdle(name) || c.Dialect.Executor.Scripts.SeesVariables) && !strings.Contains(globals, " "+name+" "):
			problem.Message = "the run will fail here, because a script does not see the workflow's variable " + quote(name) + " by its bare name"
			problem.Help = `Put it in with a placeholder, as in "{{` + name + `:json}}".`
		default:
			continue
		}
		problem.Span, _ = c.locate(node, "code", strings.TrimSpace(source.LineAt(code, word.Start).Of(node.Property("code"))))
		c.add(problem)
	}
}

// globals are the lower-case names that a script can use without declaring them.
const globals = " this arguments console crypto globalThis input location navigator performance self utils window true false null undefined "

// isDeclared allows for a function that uses a name above its declaration.
func isDeclared(code, name string) bool {
	return slices.ContainsFunc([]string{"const ", "let ", "var ", "function ", "class "}, func(keyword string) bool { return strings.Contains(code, keyword+name) })
}
