package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var variableUnset = Rule{
	ID:       "variable-unset",
	Summary:  "A variable is read on a path that has not set it.",
	Severity: Warning,
	Doc: "The placeholder then stays in the text, and the run goes on. A name that the entry lists is fine, and one that it should list is `input-variables-drift`. " +
		"But a name that is plainly a slip for an earlier result or for a listed input is reported here, and no fix lists it. Paths that no run can take do not count, such as one that skips a loop which must run once.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Unset), Example: workflowExample(
		exampleBranch, "  - type: set\n    name: currency\n    value: EUR\n"+exampleBranch)},
}

const exampleBranch = "  - type: if\n    condition: \"{{city}} == Oslo\"\n    trueNext: kroner\n    falseNext: find\n" +
	"  - id: kroner\n    type: set\n    name: currency\n    value: NOK\n" +
	"  - id: find\n    type: command\n    prompt: \"List hotels in {{city}}, in {{currency}}\"\n    saveTo: hotels\n"
