package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var guideMismatch = Rule{
	ID:       "guide-mismatch",
	Summary:  "A form from GemiHub's guide that its code does not run.",
	Severity: Info,
	Doc: "The guide shows `drive-read` with `fileId`, `drive-save` with `fileName` and `content`, and `{{__date__}}`. In the version that skillcheck follows, none of them works. " +
		"Since the guide is the runtime's own, this is advice, and it replaces the other findings for those forms.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkGuideForms, Example: workflowExample(
		"  - type: drive-save\n    fileName: \"{{city}}.md\"\n    content: Hotels\n", "  - type: drive-file\n    path: \"{{city}}.md\"\n    content: Hotels\n")},
}

func checkGuideForms(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		guide, done := use.Dialect.Guide, listedInputs(use)
		for _, node := range runnable(use.Workflow) {
			if remark, ok := guide.Remark(node); ok {
				report(analysis.Diagnostic{Span: remark.Span, Message: remark.Problem, Help: remark.Advice})
			}
			for _, read := range node.Reads {
				if remark, ok := guide.Variables[read.Name]; ok && read.MayBeUnset && !done[read.Name] {
					done[read.Name] = true
					report(analysis.Diagnostic{Span: read.Span, Message: remark.Problem, Help: remark.Advice})
				}
			}
		}
	})
}
