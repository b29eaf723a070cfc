package rules

import (
	"fmt"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
)

var descriptionOverlap = Rule{
	ID:       "description-overlap",
	Summary:  "Two descriptions in one listing claim the same requests.",
	Severity: Warning,
	Doc:      "The model has only the descriptions to choose by. Words that many of a listing's descriptions share count for little, so a house template with different subjects is no overlap.",
	Engine: analysis.Rule{CheckListing: checkOverlap, Example: analysis.Example{
		Bad:  file("trip/SKILL.md", exampleSkill) + otherSkill("travel", "travel", "Use when the user wants hotels booked or trips planned."),
		Good: file("trip/SKILL.md", exampleSkill) + otherSkill("travel", "travel", "Use when the user asks about visas or passport renewal."),
	}},
}

func checkOverlap(p *analysis.ListingPass) {
	if len(p.Skills) < 2 {
		return
	}
	texts := make([]string, len(p.Skills))
	for i, facts := range p.Skills {
		texts[i] = facts.Description
	}
	for _, overlap := range description.Overlaps(texts) {
		own, other := p.Skills[overlap.Index], p.Skills[overlap.Other]
		// A copy under one name, and a placeholder used twice, have rules of their own.
		if !own.Selected || own.ID != "" && own.ID == other.ID || description.Judge(own.ID, own.Folder, own.Description).Vague() {
			continue
		}
		others := "that of " + quote(other.Folder)
		if overlap.More > 0 {
			others += fmt.Sprintf(" and %d more", overlap.More)
		}
		p.Report(overlap.Index, analysis.AtDescription, analysis.Diagnostic{
			Subject: other.Folder,
			Message: "this description is so like " + others + " that the model cannot choose; they share " + quoteAll(overlap.Terms),
			Help:    "Say in each what sets it apart, or merge the skills.",
		})
	}
}
