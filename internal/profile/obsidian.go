package profile

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var obsidian = &Profile{
	Name:     "obsidian",
	Title:    "Obsidian",
	Evidence: "takeshy/obsidian-llm-hub at 733133c, obsidian-gemini-helper at ab27217 and gemihub-desktop at a92b7a5; read, not run",
	Has:      Workflows | NeedsPaths,
	Limits:   Limits{Depth: 1},
	Severities: map[string]severity.Level{
		"description-missing": severity.Warning,
		"frontmatter-missing": severity.Warning,
	},
	Fields: []Field{{Key: "workflows"}},
	Host:   obsidianHost,
	Prompt: Prompt{HasParagraph: true, Entry: func(v View) string { return "## Skill: " + v.Label + "\n\n" + v.Summary }},
	load: func(s *skill.Skill) View {
		view := obsidianHost.load(s, exactly, prefixed)
		view.reject(s.File.Path != skill.FileName, wrongFileName)
		return view
	},
}

var obsidianHost = &Host{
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
