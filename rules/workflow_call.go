package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var workflowCall = Rule{
	ID:       "workflow-call",
	Summary:  "A call does not fit the workflow that it runs.",
	Severity: Warning,
	Edition:  2,
	Doc: "A call's path starts at the root of the user's files, so a skill's own file is `skills/<folder>/workflows/…`; any other spelling is an error. " +
		"The called workflow sees only what `input` passes, and `output` can name only what it sets. A path that leads out of the skills at hand is not judged. " +
		"On GemiHub any call is also noted as info, since the server of the paid plan runs none.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkNewTopic(vet.Call), Example: analysis.Example{
		Beside: exampleHost + file("trip/workflows/find.yaml", "nodes:\n"+exampleNode),
		Bad:    withNodes("  - type: workflow\n    path: workflows/find.yaml\n    input: city=city\n"),
		Good:   withNodes("  - type: workflow\n    path: skills/trip/workflows/find.yaml\n    input: city=city\n"),
	}},
}
