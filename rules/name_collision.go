package rules

import (
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

var nameCollision = Rule{
	ID:       "name-collision",
	Summary:  "Two skills in one listing share a name.",
	Severity: Error,
	Doc: "A runtime that looks skills up by name reaches only one of the two, and one that lists both leaves the model to guess. " +
		"Skills in different listings do not collide, so neither does a deliberate override. " +
		"Where a runtime goes by the folder, the name is only a label and may repeat. " +
		"From edition 2 a sample among another skill's files gets only info. " +
		"In a plugin, Claude Code makes a hyphen of each character but ASCII letters, digits and `_`; folders that then have one name are an error from edition 2. " +
		"A Claude Code plugin's `commands/NAME.md` is reported if it hides `skills/NAME`: from edition 2 as a warning if the command asks for that skill, and as info if the skill is much the longer of the two. " +
		"A command that names the skill's SKILL.md, has no description or has `disable-model-invocation: true` is fine.",
	Engine: analysis.Rule{CheckListing: checkCollisions, CheckManifest: checkShadows, Example: analysis.Example{
		Bad:  file("trip/SKILL.md", exampleSkill) + otherSkill("recipes", "trip", "Use when the user asks what to cook with leftovers."),
		Good: file("trip/SKILL.md", exampleSkill) + otherSkill("recipes", "recipes", "Use when the user asks what to cook with leftovers."),
	}},
}

func checkCollisions(p *analysis.ListingPass) {
	holders := map[string][]int{}
	for _, facts := range p.Skills {
		if facts.Selected && facts.ID != "" {
			holders[facts.ID] = nil
		}
	}
	for i, facts := range p.Skills {
		if same, isAsked := holders[facts.ID]; isAsked {
			holders[facts.ID] = append(same, i)
		}
	}
	for i, facts := range p.Skills {
		if same := holders[facts.ID]; facts.Selected && len(same) > 1 {
			other := same[0]
			if other == i {
				other = same[1]
			}
			d := analysis.Diagnostic{
				Subject: facts.ID, NewlyCaught: !inOneFolder(facts, p.Skills[other]) || facts.NewlyListed || p.Skills[other].NewlyListed,
				Message: "the skill in " + quote(pathIn(p.Dir, p.Skills[other].Dir)) + " is also named " + quote(facts.ID) + ", so the model may get the wrong one of the two",
				Help:    "Rename one of them, or remove the copy.",
			}
			if facts.IsTemplate {
				d.Excuse = "This one lies among another skill's files, so it loses nothing if it is never picked."
			}
			p.Report(i, analysis.AtName, d)
		}
	}
}

// checkShadows gives one finding for the commands of a folder that hide skills with the same effect.
func checkShadows(p *analysis.ManifestPass) {
	type group struct {
		folder string
		plugin.Effect
	}
	var firsts []plugin.Problem
	names := map[group][]string{}
	groupOf := func(problem plugin.Problem) group { return group{path.Dir(problem.File), problem.Effect} }
	for _, problem := range p.Target.Plugins.Check(p.Folder, p.File) {
		if problem.Kind != plugin.Shadowed {
			continue
		}
		same := groupOf(problem)
		if names[same] = append(names[same], problem.Subject); len(names[same]) == 1 {
			firsts = append(firsts, problem)
		}
	}
	for _, first := range firsts {
		d, hidden := manifestDiagnostic(p, first), names[groupOf(first)]
		if d.Edition, d.Sizes = 2, []analysis.Size{{Amount: len(hidden), Unit: "commands"}}; len(hidden) > 1 {
			d.Help += " The same goes for " + quoteAll(hidden[1:]) + "."
		}
		p.Report(d)
	}
}
