// Package copilot reads skills as Copilot CLI does.
package copilot

import (
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "copilot",
	Title:    "Copilot CLI",
	Evidence: "its folders only; the frontmatter is read as plain YAML",
	Folders:  []string{".github/skills", ".agents/skills", ".claude/skills"},
	Prompt:   profile.Prompt{Entry: func(v profile.View) string { return v.Label + ": " + v.Summary }},
	Read: func(s *skill.Skill) profile.View {
		view := profile.ViewOf(s.Header.Root(), s.Body().Of(s.File.Text))
		view.Reject(view.Description == "", profile.NoDescription)
		return view
	},
}
