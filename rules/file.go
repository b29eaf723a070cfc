package rules

import (
	"io/fs"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

var fileRules = []Rule{{
	ID:       "skill-file-name",
	Summary:  "The file is not spelt SKILL.md.",
	Severity: Error,
	Doc:      "Most runtimes open exactly `SKILL.md`. Another spelling works on macOS and Windows, which ignore letter case, and then vanishes on Linux.",
	Engine: analysis.Rule{AnyState: true, Check: checkFileName, Example: analysis.Example{
		Bad: file("trip/skill.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}, {
	ID:       "skill-file-missing",
	Summary:  "A folder among skills has no SKILL.md.",
	Severity: Warning,
	Doc: "The folder lies beside other skills and has `references/`, `workflows/` or `scripts/`, but no SKILL.md at any depth, so no runtime loads it. A folder in `skills` with `SKILL.md.txt` or the like counts too. " +
		"Folders whose names start with `.` or `_`, or are `shared` or `common`, are taken for shared material.",
	Engine: analysis.Rule{AnyState: true, Check: checkFileMissing, Example: analysis.Example{
		Beside: otherSkill("recipes", "recipes", "Use when the user asks what to cook with leftovers."),
		Bad:    file("trip/references/fares.md", "# Fares\n"),
		Good:   withBody("See references/fares.md.") + file("trip/references/fares.md", "# Fares\n"),
	}},
}, {
	ID:       "skill-undiscovered",
	Summary:  "The runtime's search never reaches the skill.",
	Severity: Error,
	Doc: "The skill is too deep below the nearest folder named `skills`, its SKILL.md is a link that the runtime skips, or its folder has a name that the runtime skips or keeps for itself. " +
		"A link to nothing among skills is a warning. A repository's own `.abhed/skills` is info: Abhed reads it only if it is configured or trusted.",
	Engine: analysis.Rule{AnyState: true, Check: checkUndiscovered, Example: analysis.Example{
		Flags: "--target abhed", Bad: file("travel/trip/SKILL.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}}

func checkFileName(p *analysis.Pass) {
	if s := p.Skill; s.Exists() && s.File.Path != skill.FileName {
		p.Report(analysis.Diagnostic{
			Span: firstLine(s.File), Subject: s.File.Path,
			Message: "the file is named " + s.File.Path + " and not SKILL.md, so most runtimes will not find it on Linux, where capital letters matter",
			Help:    "Rename it to SKILL.md. In git: git mv " + s.File.Path + " SKILL.md",
		})
	}
}

func checkFileMissing(p *analysis.Pass) {
	if p.Skill.State != skill.NoFile {
		return
	}
	d := analysis.Diagnostic{
		Message: "this folder looks like a skill, but has no SKILL.md, so it will not be loaded",
		Help:    "Add a SKILL.md. If the folder is shared material, start its name with _.",
	}
	if entries, _ := p.Skill.Folder.List("."); bundle.Misnamed(entries) != "" {
		d.Help = "Rename " + quote(bundle.Misnamed(entries)) + " to SKILL.md."
	}
	p.Report(d)
}

func checkUndiscovered(p *analysis.Pass) {
	s := p.Skill
	if s.State == skill.Dangling {
		destination, _ := fs.ReadLink(s.Folder.FS, s.Path())
		p.Report(analysis.Diagnostic{
			Severity: Warning,
			Message:  "this link leads to " + quote(destination) + ", which is not there, so no skill will be loaded from it",
			Help:     "Point the link at the skill's present place, or remove it.",
		})
	}
	if !s.Exists() {
		return
	}
	depth, root := profile.Depth(s.Folder.Dir)
	if reason, advice := p.Target.Undiscovered(s, depth); reason != "" {
		p.Report(analysis.Diagnostic{Span: firstLine(s.File), Message: runtime + " will never find this skill, because " + reason, Help: advice})
	} else if p.Target.Distrusts(root) {
		p.Report(analysis.Diagnostic{
			Span: firstLine(s.File), Severity: Info,
			Message: runtime + " will not load skills from a repository's " + p.Target.Untrusted + " unless it is told to, since a repository may not be trustworthy",
			Help:    "Add this folder to skills.dirs in your own settings, or put a link to the skill in ~/" + p.Target.Untrusted + ".",
		})
	}
}
