package analysis

import (
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

// mostEntriesPerFile bounds the work on a file that is declared again and again, which is a finding of its own.
const mostEntriesPerFile = 10

// WorkflowUse is a workflow together with the entry that declares it.
type WorkflowUse struct {
	*workflow.Workflow
	Entry    *capability.Entry // nil for a workflow that is only called by another
	Resolves bool              // the runtime finds the file by the entry's path
	// NewlyRead is set if the first release did not look into the workflow, so that its baselines hold nothing about it.
	NewlyRead bool
	// Vetted returns what would go wrong in a run. It is worked out once.
	Vetted func() *vet.Report
}

// Workflows returns each declared workflow once for every entry, and then the skill's other workflows that are called.
func (p *Pass) Workflows() []WorkflowUse {
	host := p.Target.Host
	if host == nil || p.workflows != nil {
		return p.workflows
	}
	p.workflows = []WorkflowUse{}
	declared := map[*workflow.Workflow]int{}
	for _, entry := range p.Skill.Capabilities().Entries(capability.Workflows) {
		name, _ := host.IntendedFile(p.Skill, entry.Path)
		if w, err := host.Workflow(p.Skill, name); err == nil && declared[w] < mostEntriesPerFile {
			_, resolves := host.Resolve(p.Skill, entry.Path)
			p.workflows = append(p.workflows, newUse(WorkflowUse{Workflow: w, Entry: &entry, Resolves: resolves}))
			declared[w]++
		}
	}
	for _, used := range host.Usage(p.Skill).Workflows {
		if declared[used.Workflow] == 0 {
			p.workflows = append(p.workflows, newUse(WorkflowUse{Workflow: used.Workflow, NewlyRead: used.ByNeighbour || used.Item != "" || !used.HasKnownNodes()}))
		}
	}
	return p.workflows
}

func newUse(use WorkflowUse) WorkflowUse {
	use.NewlyRead = use.NewlyRead ||
		slices.ContainsFunc(use.Faults, func(fault workflow.Fault) bool { return fault.Kind == workflow.Reindented }) ||
		slices.ContainsFunc(use.Nodes, func(node *workflow.Node) bool { return node.Action == workflow.Decide || node.Action == workflow.Stop })
	use.Vetted = sync.OnceValue(func() *vet.Report {
		if use.Entry == nil {
			return vet.Called(use.Workflow)
		}
		return vet.Declared(use.Workflow, use.Entry.Intended())
	})
	return use
}
