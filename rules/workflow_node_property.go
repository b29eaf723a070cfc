package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var workflowNodeProperty = Rule{
	ID:       "workflow-node-property",
	Summary:  "A node lacks a property that it needs, or does not read one as it is written.",
	Severity: Error,
	FixDoc:   "Unsafe: puts quotes around a value that is cut at ` #`.",
	Doc: "Required properties are checked only when the node runs, and null or `\"\"` counts as absent. A misspelt key is ignored, an unquoted value ends at ` #`, " +
		"and braces in a key such as `saveTo` or `mode` are never replaced. Any other key that the node's type does not have is info, unless something reads the name that it was to set.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Property), Example: workflowExample(
		"  - type: http\n    saveTo: hotels\n", "  - type: http\n    url: \"https://example.com/{{city}}\"\n    saveTo: hotels\n")},
}
