package rules

import (
	"strings"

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
		"The called workflow sees only what `input` passes, and `output` can name only what it sets. A path that leads out of the skills at hand is not judged.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Call), Example: analysis.Example{
		Beside: strings.Replace(exampleHost, ".yaml", ".md", 1) + fenced("find", exampleNode),
		Bad:    fenced("book", "  - type: workflow\n    path: workflows/find.md\n    input: city={{city}}\n"),
		Good:   fenced("book", "  - type: workflow\n    path: skills/trip/workflows/find.md\n    input: city={{city}}\n"),
	}},
}

func fenced(name, nodes string) string {
	return file("trip/workflows/"+name+".md", "```workflow\nnodes:\n"+nodes+"```\n")
}
