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
