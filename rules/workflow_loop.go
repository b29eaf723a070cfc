package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var workflowLoop = Rule{
	ID:       "workflow-loop",
	Summary:  "A loop cannot end, or never goes round.",
	Severity: Warning,
	Edition:  2,
	Doc: "The last node of a `while`'s body must lead back to it, something in the body must change what it tests, and `falseNext` must lead past the body. " +
		"A loop that cannot end, or that has more rounds than the runtime allows, is an error: each round may be a paid call to a model.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Loop), Example: workflowExample(exampleLoop+exampleRound, exampleLoop+"    falseNext: end\n"+exampleRound)},
}

const (
	exampleLoop  = "  - type: variable\n    name: i\n    value: 0\n  - id: again\n    type: while\n    condition: \"{{i}} < 3\"\n    trueNext: find\n"
	exampleRound = exampleNode + "  - type: set\n    name: i\n    value: \"{{i}} + 1\"\n    next: again\n"
)
