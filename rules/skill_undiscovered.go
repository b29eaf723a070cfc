package rules

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

var skillUndiscovered = Rule{
	ID:       "skill-undiscovered",
	Summary:  "The runtime's search never reaches the skill.",
	Severity: Error,
	Doc: "The skill lies too deep, inside another skill, or loose without its own folder; it is behind a link that the runtime does not follow; " +
		"the runtime skips or reserves its folder's name; or its plugin's manifest loses it, which is reported there. " +
		"A skill that a link leads to is found, and a template among another skill's files is not reported. A link to nothing is a warning, unless it leaves the repository. " +
		"These are info: a draft that a manifest leaves out, a loose file with no description, a skill in a folder such as `_disabled`, a link that only one of several targets will not follow, a stray copy of a loaded skill, one that another runtime's manifest loads while this runtime gets agents, commands or hooks, and an untrusted `.abhed/skills`. " +
		"From edition 2 so are loose files that a hook or another agent reads, and a skill whose path is in an index among the skills or in the project's `CLAUDE.md`, `AGENTS.md` or `GEMINI.md`, or whose outer skill speaks of sub-skills; faults in loading it are then not raised.",
	Engine: analysis.Rule{AnyState: true, Check: reports(profile.Undiscovered, amongTargets), CheckManifest: checkLostSkills, Example: analysis.Example{
		Flags: "--target abhed", Bad: file("travel/trip/SKILL.md", exampleSkill), Good: file("trip/SKILL.md", exampleSkill),
	}},
}

// amongTargets spares a skill that is there for another target: behind a link that the others follow, or in a plugin that serves both.
func amongTargets(p *analysis.Pass, problem profile.Problem, d *analysis.Diagnostic) bool {
	if problem.Kind == profile.OutwardLink && len(p.Targets) > 1 || problem.Effect == profile.Rejected && shipsToAnotherTarget(p) {
		d.Severity = Info
	}
	if p.Skill.State == skill.LooseFile && p.Target.Composite && isAnotherAgents(p.Skill.Folder) {
		d.Excuse = "This does no harm if the agent that owns the folder reads single files."
	}
	if p.Skill.State == skill.LooseFile && isReadByPlugin(p) {
		d.Excuse = "A part of the plugin reads it by its path, which a move would break."
	}
	return true
}

// isReadByPlugin reports whether a hook, a command or an agent of the plugin names a loose file.
func isReadByPlugin(p *analysis.Pass) bool {
	dir, file := path.Split(p.Skill.Path())
	name := path.Base(dir) + "/" + file
	return slices.ContainsFunc(p.Target.Plugins.Readers(p.Skill.Folder), func(text string) bool { return strings.Contains(text, name) })
}

// isAnotherAgents reports whether a loose file lies in the skills of some dot folder, with no skill's folder beside it to show the form that is read there.
func isAnotherAgents(loose *bundle.Folder) bool {
	skills := path.Dir(loose.Dir)
	return path.Base(path.Dir(skills))[0] == '.' && path.Dir(skills) != "." && !slices.ContainsFunc(loose.EntriesOf(skills), fs.DirEntry.IsDir)
}

// shipsToAnotherTarget reports whether another target's manifest loads the skill, while this one gets agents, commands or hooks from the plugin.
func shipsToAnotherTarget(p *analysis.Pass) bool {
	folder := p.Skill.Folder
	return p.Target.Plugins.Ship(folder).Status == plugin.NotReached && slices.ContainsFunc(p.Targets, func(other *profile.Profile) bool {
		shipment := other.Plugins.Ship(folder)
		return shipment.Status == plugin.Loads && shipment.Own
	}) && len(p.Target.Plugins.Readers(folder)) > 1 // one is the manifest
}
