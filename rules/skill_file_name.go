package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var skillFileName = Rule{
	ID:       "skill-file-name",
	Summary:  "The file is not spelt SKILL.md.",
	Severity: Error,
	Doc: "Most runtimes open exactly `SKILL.md`. Another spelling works on macOS and Windows, which ignore letter case, and then vanishes on Linux. " +
		"It is a warning on `generic` and `agentskills`, and GemiHub takes any spelling.",
	Engine: analysis.Rule{AnyState: true, Check: reports(profile.FileName, nil), Example: analysis.Example{
		Bad: file("trip/skill.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}
