package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var resultRules = []Rule{{
	ID:       "headless-no-result",
	Summary:  "A workflow changes nothing and hands nothing back.",
	Severity: Info,
	Doc:      "GemiHub's guide says that the chat gets only the variables whose names do not start with `_`.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkResult, Example: workflowExample(
		strings.Replace(exampleNode, "To: hotels", "To: _hotels", 1), exampleNode)},
}, {
	ID:       "workflow-unmentioned",
	Summary:  "The body says nothing of a declared workflow or its result.",
	Severity: Info,
	Doc:      "The model gets the workflow's variables back, and only the body can tell it what to do with them. Naming the workflow or one of its results is enough.",
	Engine: analysis.Rule{Needs: profile.Workflows, Check: checkMentioned, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withBody(exampleBlock + "\n" + exampleBody), Good: exampleHost,
	}},
}}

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

func checkResult(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		if !use.Parses || !use.Dialect.Headless || use.Entry == nil || len(use.Dropped) > 0 ||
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

func checkMentioned(p *analysis.Pass) {
	const mostEntries = 200 // each one searches the body
	all := entries(p)
	if len(all) == 0 || len(all) > mostEntries || !hasInstructions(p) {
		return
	}
	text := p.Skill.File.Text[p.Skill.BodyStart():]
	if block := p.Skill.Capabilities().Block; block != nil {
		text = p.Skill.File.Text[p.Skill.BodyStart():block.Opening.Start] + p.Skill.File.Text[block.Closing.Next:]
	}
	body := words(text)
	if strings.Contains(body, " workflows ") || len(all) == 1 && strings.Contains(body, " workflow ") || strings.Contains(text, "ワークフロー") || strings.Contains(text, "工作流") {
		return
	}
	for use := range workflowsInUse(p) {
		if use.Entry == nil || !use.Parses {
			continue
		}
		names := append([]string{p.Target.Host.Stem(capability.CleanPath(use.Entry.Path)), use.Entry.Name(), use.Name}, results(use.Workflow)...)
		if !slices.ContainsFunc(names[:min(len(names), 50)], func(name string) bool {
			return name != "" && (strings.Contains(body, words(name)) || words(name) == "  " && strings.Contains(text, name))
		}) {
			p.Report(analysis.Diagnostic{
				Span:    pathSpan(*use.Entry),
				Message: "the body never mentions this workflow or its result, so the model is not told when to run it or how to present what comes back",
				Help:    "Add a sentence that names the workflow and says what to do with its result.",
			})
		}
	}
}
