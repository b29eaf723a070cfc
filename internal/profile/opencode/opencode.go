// Package opencode reads skills as OpenCode does.
package opencode

import (
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "opencode",
	Title:    "OpenCode",
	Evidence: "its folders only; the frontmatter is read as plain YAML",
	Folders:  []string{".opencode/skills", ".opencode/skill", ".claude/skills", ".agents/skills"},
	Prompt:   profile.Prompt{Entry: func(v profile.View) string { return v.Label + ": " + v.Summary }},
	Read: func(s *skill.Skill) profile.View {
		view := profile.ViewOf(s.Header.Root(), s.Body().Of(s.File.Text))
		view.Reject(view.Description == "", profile.NoDescription)
		return view
	},
}
