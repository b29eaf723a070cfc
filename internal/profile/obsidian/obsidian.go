// Package obsidian reads skills as Obsidian's plugins do.
package obsidian

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "obsidian",
	Title:    "Obsidian",
	Evidence: "takeshy/obsidian-llm-hub at 733133c, obsidian-gemini-helper at ab27217 and gemihub-desktop at a92b7a5; read, not run",
	Has:      profile.Workflows | profile.NeedsPaths,
	Limits:   profile.Limits{Depth: 1},
	Severities: map[string]severity.Level{
		"description-missing": severity.Warning,
		"frontmatter-missing": severity.Warning,
	},
	Fields: []profile.Field{{Key: "workflows"}},
	Host:   obsidianHost,
	Prompt: profile.Prompt{HasParagraph: true, Entry: func(v profile.View) string { return "## Skill: " + v.Label + "\n\n" + v.Summary }},
	Read: func(s *skill.Skill) profile.View {
		view := obsidianHost.Load(s, profile.ExactMarker, profile.MarkerPrefix)
		view.Reject(s.File.Path != skill.FileName, profile.WrongFileName)
		return view
	},
}

var obsidianHost = &profile.Host{
	RunsScripts: true,
	Dialect: func(name string) *workflow.Dialect {
		if skill.IsYAML(name) {
			return workflow.Desktop()
		}
		return workflow.Obsidian()
	},
	ToolID: func(folder, skillName, entryPath, _ string) string {
		return cmp.Or(skillName, folder) + "/" + strings.ReplaceAll(strings.TrimSuffix(entryPath, ".md"), "/", "_")
	},
}
