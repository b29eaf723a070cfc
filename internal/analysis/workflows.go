package analysis

import (
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// mostEntriesPerFile bounds the work on a file that is declared again and again, which is a finding of its own.
const mostEntriesPerFile = 10

// WorkflowUse is a workflow together with the entry that declares it.
type WorkflowUse struct {
	*workflow.Workflow
	Entry    *capability.Entry // nil for a workflow that is only called by another
	Resolves bool              // the runtime finds the file by the entry's path
}

// Workflows returns each declared workflow once for every entry, and then those that they call.
func (p *Pass) Workflows() []WorkflowUse {
	host := p.Target.Host
	if host == nil || p.workflows != nil {
		return p.workflows
	}
	p.workflows = []WorkflowUse{}
	declared := map[string]int{}
	for _, entry := range p.Skill.Capabilities().Entries(capability.Workflows) {
		name, _ := host.IntendedFile(p.Skill, entry.Path)
		if w, err := host.Workflow(p.Skill, name); err == nil && declared[name] < mostEntriesPerFile {
			_, resolves := host.Resolve(p.Skill, entry.Path)
			p.workflows = append(p.workflows, WorkflowUse{w, &entry, resolves})
			declared[name]++
		}
	}
	names, _ := host.Used(p.Skill)
	for _, name := range names {
		if w, err := host.Workflow(p.Skill, name); err == nil && declared[name] == 0 {
			p.workflows = append(p.workflows, WorkflowUse{Workflow: w})
		}
	}
	return p.workflows
}
