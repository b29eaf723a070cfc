package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var workflowCondition = Rule{
	ID:       "workflow-condition",
	Summary:  "A condition does not mean what it says, or its branch decides nothing.",
	Severity: Warning,
	Edition:  2,
	Doc: "A condition is one comparison of two texts, by their leading numbers if both have one. So `===`, `&&`, `not contains`, arithmetic, a name without braces and a date all run and give wrong answers. " +
		"Also reported are an `if` whose two edges lead to one node, and a branch that runs on into the other, which undoes it.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Condition), Example: workflowExample(
		"  - type: if\n    condition: \"{{city}} === Oslo\"\n    trueNext: find\n    falseNext: end\n"+exampleNode,
		"  - type: if\n    condition: \"{{city}} == Oslo\"\n    trueNext: find\n    falseNext: end\n"+exampleNode)},
}
