package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var workflowScript = Rule{
	ID:       "workflow-script",
	Summary:  "A script node's code cannot run.",
	Severity: Error,
	Edition:  2,
	Doc: "The code is parsed, never run. It is the body of a function, and gets values only through placeholders; on GemiHub Desktop also through `variables`, and only there can it `await`. " +
		"A script that has `saveTo` and no `return` is a warning.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Script), Example: workflowExample(
		"  - type: script\n    code: return variables.city.trim()\n    saveTo: hotels\n", "  - type: script\n    code: return \"{{city:json}}\".trim()\n    saveTo: hotels\n")},
}
