package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/capability"
	"github.com/skillcheck-dev/skillcheck/internal/check"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// workflowUse is a workflow together with the entry that declares it.
type workflowUse struct {
	*workflow.Workflow
	entry    *capability.Entry // nil for a workflow that is only called by another
	resolves bool
}

// workflowsInUse returns each declared workflow once for every entry, and then those that they call.
func workflowsInUse(p *check.Pass) []workflowUse {
	host := p.Target.Host
	if host == nil {
		return nil
	}
	var uses []workflowUse
	declared := map[string]bool{}
	for _, entry := range entries(p) {
		name, _ := host.Meant(p.Skill, entry.Path)
		if w, err := host.Workflow(p.Skill, name); err == nil {
			_, resolves := host.Resolve(p.Skill, entry.Path)
			uses, declared[name] = append(uses, workflowUse{w, &entry, resolves}), true
		}
	}
	names, _ := host.Used(p.Skill)
	for _, name := range names {
		if w, err := host.Workflow(p.Skill, name); err == nil && !declared[name] {
			uses = append(uses, workflowUse{Workflow: w})
		}
	}
	return uses
}

// eachWorkflow visits every workflow file in use once. What visit reports goes on that file.
func eachWorkflow(p *check.Pass, visit func(use workflowUse, report func(check.Diagnostic))) {
	seen := map[*workflow.Workflow]bool{}
	for _, use := range workflowsInUse(p) {
		if !seen[use.Workflow] && use.Limit == nil {
			seen[use.Workflow] = true
			visit(use, func(d check.Diagnostic) {
				d.File = use.File
				p.Report(d)
			})
		}
	}
}

// eachNode visits the nodes that can run. In a file that does not load, that is taken to be all of them.
func eachNode(p *check.Pass, visit func(use workflowUse, node *workflow.Node, report func(check.Diagnostic))) {
	eachWorkflow(p, func(use workflowUse, report func(check.Diagnostic)) {
		for _, node := range use.Nodes {
			if node.Reachable || !use.Parses {
				visit(use, node, report)
			}
		}
	})
}

// listed returns the names that the model is told to pass.
func (use workflowUse) listed() map[string]bool {
	if use.entry == nil {
		return nil
	}
	return setOf(use.entry.Inputs())
}

// passed returns the listed names and those that are about to be: a name that the list lacks is another rule's finding.
func (use workflowUse) passed() map[string]bool {
	if use.entry == nil {
		return setOf(use.Inputs(nil))
	}
	return setOf(use.entry.Intended(), use.Inputs(nil))
}

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, name := range slices.Concat(lists...) {
		set[name] = true
	}
	return set
}
