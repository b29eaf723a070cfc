package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var headlessNoResult = Rule{
	ID:       "headless-no-result",
	Summary:  "A workflow changes nothing and hands nothing back.",
	Severity: Info,
	Doc:      "GemiHub's guide says that the chat gets only the variables whose names do not start with `_`.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkResult, Example: workflowExample(
		strings.Replace(exampleNode, "To: hotels", "To: _hotels", 1), exampleNode)},
}

func checkResult(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		if !use.Parses || use.Dialect.Audience != workflow.Nobody || use.Entry == nil || len(use.Dropped) > 0 ||
			slices.ContainsFunc(use.Nodes, func(node *workflow.Node) bool { return node.Reachable && node.MayChange() }) ||
			slices.ContainsFunc(results(use.Workflow), func(name string) bool { return name[0] != '_' }) {
			return
		}
		report(analysis.Diagnostic{
			Span: use.Nodes[len(use.Nodes)-1].Head(), Subject: "result",
			Message: "this workflow changes nothing and saves no result for the chat, so running it may do nothing useful",
			Help:    `Save the result with "saveTo:" under a name that does not start with _, since those count as private.`,
		})
	})
}

// results returns the names that a workflow's nodes save to.
func results(w *workflow.Workflow) []string {
	var names []string
	for _, node := range w.Nodes {
		for _, write := range node.Sets {
			if node.Reachable {
				names = append(names, write.Name)
			}
		}
	}
	return names
}
