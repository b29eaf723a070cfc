package migration

import (
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Declare returns the unsafe fix that adds an entry for the workflow file name, or nil.
// Where the block already has a list, its cost does not grow with that list.
func Declare(s *skill.Skill, target *profile.Profile, name string) *source.Fix {
	title := "Declare " + name
	if edit, ok := appendEntry(s, target.Host, name); ok {
		return &source.Fix{Title: title, File: s.File, Unsafe: true, Appends: true, Edits: []source.Edit{edit}}
	}
	fix := Make(s, target, Options{Add: []string{name}}).Fix(s, title)
	if fix != nil {
		fix.Unsafe = true
	}
	return fix
}

func appendEntry(s *skill.Skill, host *profile.Host, name string) (source.Edit, bool) {
	c := s.Capabilities()
	if list := c.Root.Get(capability.Workflows); c.YAML == nil || c.Block.Unseen != "" || list == nil || len(list.Items) == 0 || c.YAML.IsShared(list) {
		return source.Edit{}, false
	}
	w, err := host.Workflow(s, name)
	if err != nil {
		return source.Edit{}, false
	}
	draft := capability.NewDraft(name, w.Name)
	if _, report, err := vetEntry(s, host, capability.Entry{Path: name}); err == nil {
		draft = draft.WithInputs(report.Inputs)
	}
	edit, err := capability.Editor{Text: s.File.Text, Doc: c.YAML}.Append(c.Block.Content, capability.Workflows, []capability.Draft{draft})
	return edit, err == nil
}
