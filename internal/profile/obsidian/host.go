package obsidian

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/desktop"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Host is how the plugins find and name a skill's workflows.
// This target once stood for GemiHub Desktop too, so it still reads a YAML file in Desktop's dialect.
var Host = &profile.Host{
	RunsScripts: true, LaterEntryWins: true,
	Extensions: []string{".md", ".yaml", ".yml"},
	Dialect: func(name string) *workflow.Dialect {
		if skill.IsYAML(name) {
			return desktop.Dialect()
		}
		return Dialect()
	},
	ToolID: func(folder, skillName, entryPath, _ string) string {
		return cmp.Or(skillName, folder) + "/" + strings.ReplaceAll(strings.TrimSuffix(entryPath, ".md"), "/", "_")
	},
	Refuses: func(name string) (workflow.Remark, bool) {
		return workflow.Remark{
			Problem: "Obsidian's plugins load a workflow only from a fence in a Markdown file, so this one was checked as GemiHub Desktop's",
			Advice:  "If the skill is for GemiHub Desktop, name the target " + desktop.Name + ". Otherwise move the YAML into a ```workflow fence in a .md file.",
		}, skill.IsYAML(name)
	},
}
