package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var workflowValue = Rule{
	ID:       "workflow-value",
	Summary:  "A node runs, but does something else with a value than was meant.",
	Severity: Warning,
	Edition:  2,
	Doc: "Reported are a setting that the node does not know (`mode: apend` overwrites the file), an address without `https://`, a `body` that the method does not send, " +
		"an unquoted date or `007`, a sum that `set` does not compute, JSON that cannot parse, and a placeholder that asks a result for a key that it never has.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Value), Example: workflowExample(
		exampleNode+"  - type: drive-file\n    path: log.md\n    content: \"{{hotels}}\"\n    mode: apend\n",
		exampleNode+"  - type: drive-file\n    path: log.md\n    content: \"{{hotels}}\"\n    mode: append\n")},
}
