package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var workflowIDCollision = Rule{
	ID:       "workflow-id-collision",
	Summary:  "Two entries give one tool ID.",
	Severity: Error,
	Doc:      "The ID is made from the file's name without its folder or extension. Both entries are listed, and every call reaches the same one: on GemiHub the first, elsewhere the last.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkIDs, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries(exampleEntry + exampleInputs + exampleEntry + exampleInputs), Good: exampleHost,
	}},
}

func checkIDs(p *analysis.Pass) {
	first, winner := map[string]string{}, "earlier"
	if p.Target.Host.LaterEntryWins {
		winner = "later"
	}
	for _, entry := range entries(p) {
		id := p.Target.Host.ID(p.Skill, entry)
		if earlier, taken := first[id]; taken {
			p.Report(analysis.Diagnostic{
				Span:    pathSpan(entry),
				Message: "this entry and the earlier " + quote(earlier) + " both have the ID " + quote(id) + ", so the model can run only the " + winner + " one",
				Help:    "Rename one of the files, or remove the repeated entry.",
			})
		} else {
			first[id] = entry.Path
		}
	}
}
