package rules

import (
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var skillFileName = Rule{
	ID:       "skill-file-name",
	Summary:  "The file is not spelt SKILL.md.",
	Severity: Error,
	Doc: "Most runtimes open exactly `SKILL.md`. Another spelling works on macOS and Windows, which ignore letter case, and then vanishes on Linux. " +
		"It is a warning on `generic` and `agentskills`, and GemiHub takes any spelling. From edition 2 it is info for a page that a web site serves, and silent for a plugin's `commands/NAME/skill.md`, which is a command.",
	Engine: analysis.Rule{AnyState: true, Check: reports(profile.FileName, spareOtherPage), Example: analysis.Example{
		Bad: file("trip/skill.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}

// spareOtherPage excuses a command, and the skill.md that sites offer to agents at an address of that spelling.
func spareOtherPage(p *analysis.Pass, _ profile.Problem, d *analysis.Diagnostic) bool {
	folder := p.Skill.Folder
	spareCommand(p, d)
	_, hasIndex := folder.Find("llms.txt")
	if (hasIndex || folder.Name() == "public" || folder.Name() == "static") && path.Base(path.Dir(folder.Dir)) != "skills" {
		d.Excuse = "This does no harm if the file is only a page of a web site."
	}
	return true
}

// spareCommand excuses a plugin's commands/NAME/skill.md, which Claude Code loads as the command NAME, with or without frontmatter.
func spareCommand(p *analysis.Pass, d *analysis.Diagnostic) {
	folder := p.Skill.Folder
	if p.Skill.File.Path == "skill.md" && path.Base(path.Dir(folder.Dir)) == "commands" && folder.Exists(path.Join(folder.Dir, "../.."), ".claude-plugin") {
		d.Excuse, d.SilentFrom = "Claude Code loads this file as a command of the plugin, as it is.", 2
	}
}
