package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var workflowUnportable = Rule{
	ID:       "workflow-unportable",
	Summary:  "A node works for only some of the runtime's users.",
	Severity: Info,
	Edition:  2,
	Doc:      "On GemiHub's paid API plan a skill's workflow runs on the server, which fails at any `workflow` node. Switch the rule off if no user of the skill has that plan.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Unportable), Example: workflowExample(
		"  - type: workflow\n    path: library/hotels.yaml\n    input: city={{city}}\n", exampleNode)},
}
