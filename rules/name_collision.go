package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
)

var nameCollision = Rule{
	ID:       "name-collision",
	Summary:  "Two skills in one listing share a name.",
	Severity: Error,
	Doc: "A runtime that looks skills up by name reaches only one of the two, and one that lists both leaves the model to guess. " +
		"Skills in different listings do not collide, so neither does a deliberate override. " +
		"Where a runtime goes by the folder, the name is only a label and may repeat.",
	Engine: analysis.Rule{CheckListing: checkCollisions, Example: analysis.Example{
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
			p.Report(i, analysis.AtName, analysis.Diagnostic{
				Subject: facts.ID, NewlyCaught: !inOneFolder(facts, p.Skills[other]) || facts.NewlyListed || p.Skills[other].NewlyListed,
				Message: "the skill in " + quote(pathIn(p.Dir, p.Skills[other].Dir)) + " is also named " + quote(facts.ID) + ", so the model may get the wrong one of the two",
				Help:    "Rename one of them, or remove the copy.",
			})
		}
	}
}
