package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
)

var listingBudget = Rule{
	ID:       "listing-budget",
	Summary:  "The skills of one folder together pass the listing's budget.",
	Severity: Warning,
	Doc: "Every request pays for the listing. Past its budget a runtime shortens descriptions or leaves skills out. " +
		"The budget is the target's own, or `--max-listing-tokens`. The finding goes on the biggest entry.",
	Engine: analysis.Rule{CheckListing: checkBudget, Example: analysis.Example{
		Flags: "--max-listing-tokens 20",
		Bad:   withDescription("Use when the user wants a trip planned, the fares of several operators compared, or a hotel booked."),
		Good:  withHeader(exampleName + exampleDescription),
	}},
}

func checkBudget(p *analysis.ListingPass) {
	limits := p.Target.Limits
	size, budget, unit := func(facts analysis.Facts) int { return facts.Size }, limits.Listing, "characters"
	total := limits.Size(p.Target.Prompt.Heading)
	effect := runtime + " will shorten or drop some once they pass"
	if limits.ListingInBytes {
		unit = "bytes"
	}
	if p.Limits.ListingTokens > 0 {
		size, budget, unit, total = func(facts analysis.Facts) int { return facts.Tokens }, p.Limits.ListingTokens, "tokens", 0
		effect = "the budget is"
	}
	order := make([]int, len(p.Skills))
	for i, facts := range p.Skills {
		order[i], total = i, total+size(facts)
	}
	if budget == 0 || total <= budget {
		return
	}
	slices.SortStableFunc(order, func(a, b int) int { return size(p.Skills[b]) - size(p.Skills[a]) })
	var biggest []string
	for _, i := range order[:min(len(order), 3)] {
		biggest = append(biggest, fmt.Sprintf("%s (%d)", quote(p.Skills[i].Folder), size(p.Skills[i])))
	}
	if at := slices.IndexFunc(order, func(i int) bool { return p.Skills[i].Selected && size(p.Skills[i]) > 0 }); at >= 0 {
		p.Report(order[at], analysis.AtListing, analysis.Diagnostic{
			Size:    total,
			Message: fmt.Sprintf("the names and descriptions of the skills in this folder add up to %d %s, and %s %s; the biggest are %s", total, unit, effect, thousands(budget), strings.Join(biggest, ", ")),
			Help:    "Shorten the longest descriptions, or move rarely used skills to another folder.",
		})
	}
}
