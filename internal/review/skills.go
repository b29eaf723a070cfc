package review

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func (c *comparison) reportSkills() {
	for _, p := range c.pairs {
		if p.depth != touched || p.latest().read() == nil || !c.isAskedPair(p) {
			continue
		}
		row := Skill{Path: c.shown(p.latest().path()), Name: p.latest().name(), Change: Changed, Before: p.before.cost(), After: p.after.cost()}
		switch {
		case p.before == nil:
			row.Change = Added
		case p.after == nil:
			row.Change = Removed
		case p.isMoved():
			row.Change, row.From = Renamed, c.shown(p.before.path())
		}
		c.report.Skills = append(c.report.Skills, row)
		if p.after.quotable() != nil {
			c.notePowers(p)
			c.noteWorkflows(p)
			c.noteIgnoreComments(p)
			c.noteDoubling(p)
		}
	}
}

// noteWorkflows tells of what breaks a caller: the ID and the inputs by which a workflow is run.
func (c *comparison) noteWorkflows(p *pair) {
	now, moved := p.after.first().View.Tools, p.movedFiles()
	for _, old := range p.before.first().View.Tools {
		i := slices.IndexFunc(now, func(tool profile.Tool) bool { return tool.ID == old.ID })
		if i < 0 {
			i = slices.IndexFunc(now, func(tool profile.Tool) bool { return tool.Path == old.Path || tool.Path == moved[path.Clean(old.Path)] })
		}
		if i < 0 {
			c.note(WorkflowCall, p.after.path(), "the workflow "+source.Quote(old.ID)+" is no longer offered")
			continue
		}
		if now[i].ID != old.ID {
			c.note(WorkflowCall, p.after.path(), "the workflow "+source.Quote(old.ID)+" now has the ID "+source.Quote(now[i].ID))
		}
		var changes []string
		if added := without(now[i].Inputs, old.Inputs); len(added) > 0 {
			changes = append(changes, "gain "+quoted(added))
		}
		if removed := without(old.Inputs, now[i].Inputs); len(removed) > 0 {
			changes = append(changes, "lose "+quoted(removed))
		}
		if len(changes) > 0 {
			c.note(WorkflowCall, p.after.path(), "the inputs of the workflow "+source.Quote(now[i].ID)+" "+strings.Join(changes, ", and "))
		}
	}
}

// without returns the texts that others lack. One that is there twice needs to be among others twice.
func without(texts, others []string) []string {
	spare := map[string]int{}
	for _, text := range others {
		spare[text]++
	}
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool {
		spare[text]--
		return spare[text] >= 0
	})
}
