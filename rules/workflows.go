package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

type workflowUse = analysis.WorkflowUse

// eachWorkflow visits every workflow file in use once. What visit reports goes on that file.
func eachWorkflow(p *analysis.Pass, visit func(use workflowUse, report func(analysis.Diagnostic))) {
	seen := map[*workflow.Workflow]bool{}
	for _, use := range p.Workflows() {
		if !seen[use.Workflow] && use.Limit == nil {
			seen[use.Workflow] = true
			visit(use, func(d analysis.Diagnostic) {
				d.File, d.NewlyCaught = use.File, d.NewlyCaught || use.NewlyRead
				p.Report(d)
			})
		}
	}
}

// checkTopic reports one topic of vet's problems.
func checkTopic(topic vet.Topic) func(*analysis.Pass) {
	return func(p *analysis.Pass) {
		eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
			for _, problem := range use.Vetted().Problems {
				if problem.Topic != topic {
					continue
				}
				d := analysis.Diagnostic{
					Span: problem.Span, Severity: problem.Level, Subject: problem.Subject, Message: problem.Message, Help: problem.Help,
					Fix: analysis.Now(problem.Fix), NewlyCaught: topic <= vet.Unset && problem.Age == vet.Missed,
				}
				if problem.Age == vet.NewScope {
					d.Edition = 2
				}
				report(d)
			}
		})
	}
}

// eachNode visits the nodes that can run.
func eachNode(p *analysis.Pass, visit func(use workflowUse, node *workflow.Node, report func(analysis.Diagnostic))) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		for _, node := range runnable(use.Workflow) {
			visit(use, node, report)
		}
	})
}

// runnable returns the nodes that can run. In a file that does not load, that is taken to be all of them.
func runnable(w *workflow.Workflow) []*workflow.Node {
	return slices.DeleteFunc(slices.Clone(w.Nodes), func(node *workflow.Node) bool { return w.Parses && !node.Reachable })
}

// listedInputs returns the names that the model is told to pass.
func listedInputs(use workflowUse) map[string]bool {
	if use.Entry == nil {
		return setOf()
	}
	return setOf(use.Entry.Inputs())
}

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, name := range slices.Concat(lists...) {
		set[name] = true
	}
	return set
}

const cannotLoad = "every call of this workflow will fail, because "
