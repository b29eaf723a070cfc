package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
)

var skillFileName = Rule{
	ID:       "skill-file-name",
	Summary:  "The file is not spelt SKILL.md.",
	Severity: Error,
	Doc:      "Most runtimes open exactly `SKILL.md`. Another spelling works on macOS and Windows, which ignore letter case, and then vanishes on Linux.",
	Engine: analysis.Rule{AnyState: true, Check: checkFileName, Example: analysis.Example{
		Bad: file("trip/skill.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}

func checkFileName(p *analysis.Pass) {
	if s := p.Skill; s.Exists() && s.File.Path != skill.FileName {
		p.Report(analysis.Diagnostic{
			Span: firstLine(s.File), Subject: s.File.Path,
			Message: "the file is named " + s.File.Path + " and not SKILL.md, so most runtimes will not find it on Linux, where capital letters matter",
			Help:    "Rename it to SKILL.md. In git: git mv " + s.File.Path + " SKILL.md",
		})
	}
}
