package profile

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Usage is which of a skill's workflows can run.
type Usage struct {
	// Files are those that the skill declares, and then those that are called, whether or not they can be read.
	Files     []string
	Workflows []Used
	// Any is set if a call's path is computed, so that any file may be used.
	Any bool
}

// Used is one workflow that can run.
type Used struct {
	*workflow.Workflow
	ByNeighbour bool // only because another skill calls it, or a workflow that calls it
}

// Usage follows the skill's entries, and then the calls of its own workflows and of the skills beside it.
func (h *Host) Usage(s *skill.Skill) (u Usage) {
	files, seen := map[string]bool{}, map[*workflow.Workflow]bool{}
	byNeighbour, done := false, 0
	note := func(name string) {
		if !files[name] {
			files[name], u.Files = true, append(u.Files, name)
		}
	}
	add := func(w *workflow.Workflow) {
		if !seen[w] && !strings.HasPrefix(w.File.Path, "../") {
			seen[w], u.Workflows = true, append(u.Workflows, Used{w, byNeighbour})
			note(w.File.Path)
		}
	}
	open := func(name string) {
		if w, err := h.Workflow(s, name); err == nil {
			add(w)
		}
		note(name)
	}
	followCalls := func() {
		for ; done < len(u.Workflows); done++ {
			for _, node := range u.Workflows[done].Nodes {
				u.Any = u.Any || node.Action == workflow.Call && strings.Contains(path.Base(node.Property("path")), "{{")
				for _, callee := range node.Callee.Workflows {
					add(callee)
				}
				for _, name := range node.Callee.Unread {
					note(name)
				}
			}
		}
	}
	for _, entry := range s.Capabilities().Entries(capability.Workflows) {
		if name, ok := h.IntendedFile(s, entry.Path); ok {
			open(name)
		}
	}
	followCalls()
	byNeighbour = true
	for _, name := range s.FilesWithNodes(h.Dialect) {
		if !files[name] && h.calledByNeighbour(s, name) {
			open(name)
		}
	}
	followCalls()
	return u
}

// Undeclared returns the workflow files that no entry names and no declared workflow calls.
// A file that a list names where the runtime does not read it is left out, since that list is the fault.
func (h *Host) Undeclared(s *skill.Skill) []string {
	usage := h.Usage(s)
	used := usage.Files
	if usage.Any {
		return nil
	}
	c := s.Capabilities()
	var lists []string
	switch root := s.Header.Root(); {
	case !s.Header.Found() && s.HasUnreadList():
		lists = append(lists, s.File.Text)
	case s.HasUnreadList() || root.Get(capability.Workflows) != nil || root.Get("workflow") != nil || root.Get("Workflows") != nil || len(c.Legacy) > 0:
		lists = append(lists, s.File.Text[:s.BodyStart()])
	}
	taken, _ := capability.Search(s.File.Text, s.BodyStart())
	for _, block := range c.Blocks {
		if block.Example && block.Opening == taken.Opening || !block.Example && (block != *c.Block || c.YAML == nil || hasSkippedEntry(c.Root)) {
			lists = append(lists, block.Content.Of(s.File.Text))
		}
	}
	ignoredLists := strings.ToLower(strings.ReplaceAll(strings.Join(lists, "\n"), `\`, "/"))
	slices.Sort(used)
	return slices.DeleteFunc(s.FilesWithNodes(h.Dialect), func(name string) bool {
		_, isUsed := slices.BinarySearch(used, name)
		return isUsed || !h.HasExtension(name) || strings.Contains(ignoredLists, strings.ToLower(name))
	})
}

func hasSkippedEntry(root *yamldoc.Node) bool {
	list := root.Get(capability.Workflows)
	return !list.Is(yamldoc.List) || len(list.Items) > len(capability.Entries(root, capability.Workflows))
}
