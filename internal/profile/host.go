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

// Host is how a runtime reads declared workflows.
type Host struct {
	AnyCase        bool // paths match in any letter case
	RepairsBullets bool
	RunsScripts    bool
	// Extensions are the endings of a workflow's file name, longest first.
	Extensions []string
	// IDKeepsOtherExtensions is whether a file with any other ending runs too, with the ending in its ID.
	IDKeepsOtherExtensions bool
	// LaterEntryWins is whether, of two entries with one ID, calls reach the later.
	LaterEntryWins bool
	// EditorInputs, if set, returns the list that the runtime's own editor writes over inputVariables.
	EditorInputs func(*workflow.Workflow) []string
	// Refuses, if set, says why the runtime never loads a file that Dialect reads.
	Refuses func(name string) (workflow.Remark, bool)
	// Dialect returns the language of the workflow file name.
	Dialect func(name string) *workflow.Dialect
	// ToolID returns what the model calls an entry by.
	ToolID func(folder, skillName, entryPath, entryName string) string
}

// Tool is a workflow as the model is offered it.
type Tool struct {
	ID, Path, Description string
	Inputs                []string // nil when the entry has no list
}

// ID returns the tool ID of one of the skill's entries.
func (h *Host) ID(s *skill.Skill, entry capability.Entry) string {
	return h.ToolID(s.Folder.Name(), s.Header.Root().Get("name").Display(), entry.Path, entry.Name())
}

// Stem returns a workflow's file name without its extension.
func (h *Host) Stem(name string) string { return Stem(name, h.Extensions) }

// Stem returns the last part of name, without the first of extensions that it ends in.
func Stem(name string, extensions []string) string {
	base := name[strings.LastIndexByte(name, '/')+1:]
	for _, extension := range extensions {
		if stem, ok := strings.CutSuffix(base, extension); ok {
			return stem
		}
	}
	return base
}

// HasExtension reports whether name ends as the runtime's workflows do, in any letter case.
func (h *Host) HasExtension(name string) bool {
	name = strings.ToLower(name)
	return h.Stem(name) != path.Base(name)
}

// Refusal says why the runtime never loads a workflow from a file of this name.
func (h *Host) Refusal(name string) (workflow.Remark, bool) {
	if h.Refuses == nil {
		return workflow.Remark{}, false
	}
	return h.Refuses(name)
}

// Resolve returns the file that an entry's path reaches, by the runtime's own rules.
func (h *Host) Resolve(s *skill.Skill, written string) (string, bool) {
	if !isPlainPath(written) {
		return "", false
	}
	entry, ok := s.Folder.Find(written)
	return entry.Path, ok && !entry.IsDir && (entry.Exact || h.AnyCase)
}

func isPlainPath(written string) bool {
	return !strings.Contains(written, `\`) &&
		!slices.ContainsFunc(strings.Split(written, "/"), func(step string) bool { return step == "" || step == "." || step == ".." })
}

// IntendedFile returns the file that the author had in mind, even where the runtime does not reach it.
func (h *Host) IntendedFile(s *skill.Skill, written string) (string, bool) {
	clean := capability.CleanPath(written)
	bare := clean
	if skill.IsYAML(clean) {
		bare = strings.TrimSuffix(clean, path.Ext(clean))
	}
	for _, name := range []string{clean, bare + ".yaml", bare + ".yml", clean + ".md", "workflows/" + clean} {
		if entry, ok := s.Folder.Find(name); ok && !entry.IsDir && isPlainPath(entry.Path) {
			return entry.Path, true
		}
	}
	return "", false
}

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

// Used returns the files of Usage, and whether any other may be used too.
func (h *Host) Used(s *skill.Skill) (names []string, all bool) {
	u := h.Usage(s)
	return u.Files, u.Any
}

// Undeclared returns the workflow files that no entry names and no declared workflow calls.
// A file that a list names where the runtime does not read it is left out, since that list is the fault.
func (h *Host) Undeclared(s *skill.Skill) []string {
	used, all := h.Used(s)
	if all {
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

// Load finishes a view with its tools: those of the first block if it is a mapping, and otherwise the frontmatter's.
func (h *Host) Load(s *skill.Skill, opens, closes marker) View {
	text, bodyStart := s.File.Text, 0
	var root *yamldoc.Node
	if content, closing, ok := CutHeader(text, 0, opens, closes); ok {
		if root = Keys(s, content, h.RepairsBullets); root != nil {
			bodyStart = closing.Next
		}
	}
	view := ViewOf(root, text[bodyStart:])
	if block, ok := capability.Search(text, bodyStart); ok {
		if declared := Keys(s, block.Content, h.RepairsBullets); declared != nil {
			root = declared
		}
	}
	for _, entry := range capability.Entries(root, capability.Workflows) {
		id := h.ToolID(s.Folder.Name(), view.Name, entry.Path, entry.Name())
		view.Tools = append(view.Tools, Tool{ID: id, Path: entry.Path, Description: entry.Description(), Inputs: entry.Inputs()})
	}
	view.Command = "/" + s.Folder.Name()
	return view
}
