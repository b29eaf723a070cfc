package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var headlessDialog = Rule{
	ID:       "headless-dialog",
	Summary:  "A dialog opens in a run that nobody watches.",
	Severity: Warning,
	Doc: "GemiHub runs a skill's workflow with no one to ask. A dialog at the end shows nothing, and one with `options`, `button2` or `inputTitle` fails, which is an error. " +
		"A dialog behind an `if` that tests a listed input is fine.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkDialogs, Example: workflowExample(
		exampleNode+"  - type: dialog\n    message: \"{{hotels}}\"\n", exampleNode)},
}

func checkDialogs(p *analysis.Pass) {
	eachAsker(p, func(use workflowUse, _ map[string]bool, node *workflow.Node) (analysis.Diagnostic, bool) {
		if use.Dialect.Audience == workflow.SometimesNobody {
			return analysis.Diagnostic{
				Message: "the run will fail at this dialog, because a skill's workflow has no screen",
				Help:    "Remove it. Take any answer as an input, and say in the body how to present the result.",
			}, node.Action == workflow.ShowDialog
		}
		if node.Property("options")+node.Property("button2")+node.Property("inputTitle") != "" {
			return analysis.Diagnostic{
				Severity: Error,
				Message:  "the run will fail here, because this dialog needs an answer and a skill's workflow has nobody to ask",
				Help:     "Take the answer as an input, and have the body tell the model to ask the user first.",
			}, node.Action == workflow.ShowDialog
		}
		return analysis.Diagnostic{
			Message: "nobody will see this dialog, because a skill's workflow runs without a screen",
			Help:    "Remove it. The model gets the workflow's variables, so say in the body how to present them.",
		}, node.Action == workflow.ShowDialog && node.IsLast()
	})
}
