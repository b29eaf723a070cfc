package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var workflowDescriptionMissing = Rule{
	ID:       "workflow-description-missing",
	Summary:  "An entry has no description.",
	Severity: Warning,
	Doc:      "The model is then shown only the path, and has to guess when to run the workflow.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkEntryDescriptions, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries("  - path: workflows/book.yaml\n" + exampleInputs), Good: exampleHost,
	}},
}

func checkEntryDescriptions(p *analysis.Pass) {
	for _, entry := range entries(p) {
		if source.IsBlank(entry.Description()) {
			p.Report(analysis.Diagnostic{
				Span:    pathSpan(entry),
				Message: "this workflow has no description, so the model will have only its path to tell when to run it",
				Help:    `Add "description:" under the path, saying what it does.`,
			})
		}
	}
}
