package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var variableUnset = Rule{
	ID:       "variable-unset",
	Summary:  "A variable is read on a path that has not set it.",
	Severity: Warning,
	Doc:      "The placeholder then stays in the text, and the run goes on. A name that the entry lists is fine, and one that it should list is `input-variables-drift`.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkUnset, Example: workflowExample(
		exampleBranch, "  - type: set\n    name: currency\n    value: EUR\n"+exampleBranch)},
}

const exampleBranch = "  - type: if\n    condition: \"{{city}} == Oslo\"\n    trueNext: kroner\n    falseNext: find\n" +
	"  - id: kroner\n    type: set\n    name: currency\n    value: NOK\n" +
	"  - id: find\n    type: command\n    prompt: \"List hotels in {{city}}, in {{currency}}\"\n    saveTo: hotels\n"

func checkUnset(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		// Dropped nodes and sub-workflows may set what we cannot see, and a called workflow's inputs are its caller's choice.
		if !use.Parses || len(use.Dropped) > 0 || use.MaySetAnything() || use.Entry == nil {
			return
		}
		quiet := use.passed()
		reportOtherCase(use, report)
		for _, node := range use.Nodes {
			for _, read := range node.Reads {
				system := use.Dialect.IsSystem(read.Name)
				// A command node skips an attachment that is not set.
				matters := read.Kind == workflow.InBraces || read.Kind == workflow.ByName && node.Type != "command"
				if !read.MayBeUnset || !matters || quiet[read.Name] || use.Dialect.IsPrivate(read.Name) || use.Dialect.Guide.Variables[read.Name].Problem != "" {
					continue
				}
				quiet[read.Name] = true
				d := analysis.Diagnostic{
					Span: read.Span, Subject: read.Name,
					Message: "a run can reach this node without having set " + quote(read.Name) + ", and will then use the text as written in place of a value",
					Help:    "Give it a starting value before the branch, or add it to inputVariables.",
				}
				if system {
					d.Message = runtime + " will not set " + quote(read.Name) + ", so its placeholder will stay in the text"
					d.Help = "Use a name of your own and add it to inputVariables, so that the model passes it. Or make the value in a script node."
				}
				report(d)
			}
		}
	})
}

// reportOtherCase reports a listed input that is an earlier node's result but for letter case. The list hides that slip from other rules.
func reportOtherCase(use workflowUse, report func(analysis.Diagnostic)) {
	listed, saved := use.listed(), map[string]string{}
	for _, node := range use.Nodes {
		for _, read := range node.Reads {
			if meant := saved[strings.ToLower(read.Name)]; meant != "" && listed[read.Name] && !use.IsSet(read.Name) && !use.IsRead(meant) {
				delete(listed, read.Name)
				report(analysis.Diagnostic{
					Span: read.Span, Subject: read.Name,
					Message: "nothing sets " + quote(read.Name) + ", and the earlier result " + quote(meant) + " is never read; letter case counts in a name",
					Help:    "Spell it " + meant + ", and take " + read.Name + " out of inputVariables.",
				})
			}
		}
		for _, write := range node.Sets {
			saved[strings.ToLower(write.Name)] = write.Name
		}
	}
}
