package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var skillFileMissing = Rule{
	ID:       "skill-file-missing",
	Summary:  "A folder among skills has no SKILL.md.",
	Severity: Warning,
	Doc: "The folder lies beside other skills and has `references/`, `workflows/` or `scripts/`, but no SKILL.md at any depth, so no runtime loads it. A folder in `skills` with `SKILL.md.txt` or the like, or with a file named after it, counts too. " +
		"It is info if the folder holds only code, or lies outside a `skills` folder and has a README or no references. So is a folder in `skills` whose files have a skill's frontmatter under other names, or that is empty because it was committed with its own `.git`. " +
		"From edition 2 it is a warning only with a file that was surely meant to be SKILL.md, since the rest are mostly programs, or what is left of merged skills. It is then not raised if the SKILL.md above the folder gives that file's path, as a router does, and is info if that one only speaks of sub-skills. " +
		"Folders whose names start with `.` or `_`, or are or end in `shared` or `common`, are taken for shared material.",
	Engine: analysis.Rule{AnyState: true, Check: reports(profile.NoFile, nil), Example: analysis.Example{
		Beside: otherSkill("recipes", "recipes", "Use when the user asks what to cook with leftovers."),
		Bad:    file("trip/references/fares.md", "# Fares\n"),
		Good:   withBody("See references/fares.md.") + file("trip/references/fares.md", "# Fares\n"),
	}},
}
