package rules

import (
	"fmt"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

var descriptionOverlap = Rule{
	ID:       "description-overlap",
	Summary:  "Two descriptions in one listing claim the same requests.",
	Severity: Warning,
	Doc: "The model has only the descriptions to choose by. Words that many of a listing's descriptions share count for little, so a house template with different subjects is no overlap. " +
		"Two descriptions also overlap when they, and no third, have one trigger sentence word for word or, from edition 2, one quoted request. A quoted topic or error message is only info.",
	Engine: analysis.Rule{CheckListing: checkOverlap, Example: analysis.Example{
		Bad:  file("trip/SKILL.md", exampleSkill) + otherSkill("travel", "travel", "Use when the user wants hotels booked or trips planned."),
		Good: file("trip/SKILL.md", exampleSkill) + otherSkill("travel", "travel", "Use when the user asks about visas or passport renewal."),
	}},
}

// listingText is the key under which targets that list the same words share their overlaps.
type listingText string

func checkOverlap(p *analysis.ListingPass) {
	if len(p.Skills) < 2 {
		return
	}
	entries, texts := make([]description.Entry, len(p.Skills)), make([]string, 0, 2*len(p.Skills))
	for i, facts := range p.Skills {
		entries[i], texts = description.Entry{Name: facts.Folder, Description: facts.Description}, append(texts, facts.Folder, facts.Description)
	}
	for _, overlap := range bundle.Once(p.Shared, listingText(strings.Join(texts, "\x00")), func() []description.Overlap { return description.Overlaps(entries) }) {
		own, other := p.Skills[overlap.Index], p.Skills[overlap.Other]
		// A copy under one name, and a placeholder used twice, have rules of their own.
		if !own.Selected || own.ID != "" && own.ID == other.ID || description.Judge(own.ID, own.Folder, own.Description).Vague() {
			continue
		}
		p.Report(overlap.Index, analysis.AtDescription, overlapFinding(overlap, own, other, p.Dir))
	}
}

func overlapFinding(overlap description.Overlap, own, other analysis.Facts, listing string) analysis.Diagnostic {
	others, apart := quote(other.Folder), path.Dir(own.Dir) != path.Dir(other.Dir)
	if apart {
		others = quote(pathIn(listing, other.Dir))
	}
	d := analysis.Diagnostic{Subject: other.Folder, NewlyCaught: apart || !overlap.Evident || own.NewlyListed || other.NewlyListed}
	if overlap.Trigger != "" {
		d.Message = "the description of " + others + " also has the trigger " + quote(overlap.Trigger) + ", so the model cannot choose between the two"
		d.Help = "Keep the trigger in one of them, or say in each when the other is meant."
		if overlap.Form != description.Sentence {
			d.Edition = 2
		}
		if overlap.Form == description.Keyword {
			d.Severity = Info
		}
		return d
	}
	if overlap.More > 0 {
		others += fmt.Sprintf(" and %d more", overlap.More)
	}
	d.Message = "this description is so like that of " + others + " that the model cannot choose; they share " + quoteAll(overlap.Terms)
	d.Help = "Say in each what sets it apart, or merge the skills."
	return d
}
