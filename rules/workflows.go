package rules

import (
	"iter"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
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
				d.File, d.NewlyCaught = use.File, d.NewlyCaught || use.NewlyRead
				p.Report(d)
			})
		}
	}
}

// checkTopic reports one topic of vet's problems, under a rule that the first release had.
func checkTopic(topic vet.Topic) func(*analysis.Pass) {
	return func(p *analysis.Pass) {
		eachProblem(p, topic, func(d *analysis.Diagnostic, problem vet.Problem) {
			if d.NewlyCaught = problem.Age == vet.Missed; problem.Age == vet.NewScope {
				d.Edition = 2
			}
		})
	}
}

// checkNewTopic is checkTopic for a rule of a later edition.
func checkNewTopic(topic vet.Topic) func(*analysis.Pass) {
	return func(p *analysis.Pass) { eachProblem(p, topic, func(*analysis.Diagnostic, vet.Problem) {}) }
}

func eachProblem(p *analysis.Pass, topic vet.Topic, amend func(*analysis.Diagnostic, vet.Problem)) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		for _, problem := range use.Vetted().Problems {
			if problem.Topic != topic {
				continue
			}
			d := analysis.Diagnostic{Span: problem.Span, Severity: problem.Level, Subject: problem.Subject, Message: problem.Message, Help: problem.Help}
			if len(problem.Edits) > 0 {
				d.Fix = analysis.Now(&source.Fix{Title: problem.EditTitle, File: use.File, Unsafe: true, Edits: problem.Edits})
			}
			amend(&d, problem)
			report(d)
		}
	})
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

// knows reports whether name is one of the workflow's variables or inputs.
func (use workflowUse) knows(name string) bool {
	return use.IsSet(name) || use.IsRead(name) || use.listed()[name]
}

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, name := range slices.Concat(lists...) {
		set[name] = true
	}
	return set
}

const cannotLoad = "every call of this workflow will fail, because "
