package rules

import (
	"iter"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// workflowUse is a workflow in use, with what the rules ask of it.
type workflowUse analysis.WorkflowUse

func workflowsInUse(p *analysis.Pass) iter.Seq[workflowUse] {
	return func(yield func(workflowUse) bool) {
		for _, use := range p.Workflows() {
			if !yield(workflowUse(use)) {
				return
			}
		}
	}
}

// eachWorkflow visits every workflow file in use once. What visit reports goes on that file.
func eachWorkflow(p *analysis.Pass, visit func(use workflowUse, report func(analysis.Diagnostic))) {
	seen := map[*workflow.Workflow]bool{}
	for use := range workflowsInUse(p) {
		if !seen[use.Workflow] && use.Limit == nil {
			seen[use.Workflow] = true
			visit(use, func(d analysis.Diagnostic) {
				d.File = use.File
				p.Report(d)
			})
		}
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

// listed returns the names that the model is told to pass.
func (use workflowUse) listed() map[string]bool {
	if use.Entry == nil {
		return setOf()
	}
	return setOf(use.Entry.Inputs())
}

// passed returns the listed names and those that are about to be: a name that the list lacks is another rule's finding.
func (use workflowUse) passed() map[string]bool {
	if use.Entry == nil {
		return setOf(use.Inputs(nil))
	}
	return setOf(use.Entry.Intended(), use.Inputs(nil))
}

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, name := range slices.Concat(lists...) {
		set[name] = true
	}
	return set
}

const cannotLoad = "every call of this workflow will fail, because "
