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
		"It is a warning on `generic` and `agentskills`, and GemiHub takes any spelling. From edition 2 it is info for a page that a web site serves.",
	Engine: analysis.Rule{AnyState: true, Check: reports(profile.FileName, spareWebPage), Example: analysis.Example{
		Bad: file("trip/skill.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}

// spareWebPage excuses the skill.md that sites offer to agents at an address of that spelling.
func spareWebPage(p *analysis.Pass, _ profile.Problem, d *analysis.Diagnostic) bool {
	folder := p.Skill.Folder
	_, hasIndex := folder.Find("llms.txt")
	if (hasIndex || folder.Name() == "public" || folder.Name() == "static") && path.Base(path.Dir(folder.Dir)) != "skills" {
		d.Excuse = "This does no harm if the file is only a page of a web site."
	}
	return true
}
