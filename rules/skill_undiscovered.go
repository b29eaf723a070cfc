package rules

import (
	"io/fs"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
)

var skillUndiscovered = Rule{
	ID:       "skill-undiscovered",
	Summary:  "The runtime's search never reaches the skill.",
	Severity: Error,
	Doc: "The skill is too deep below the nearest folder named `skills`, its SKILL.md is a link that the runtime skips, or its folder has a name that the runtime skips or keeps for itself. " +
		"A link to nothing among skills is a warning. A repository's own `.abhed/skills` is info: Abhed reads it only if it is configured or trusted.",
	Engine: analysis.Rule{AnyState: true, Check: checkUndiscovered, Example: analysis.Example{
		Flags: "--target abhed", Bad: file("travel/trip/SKILL.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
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
