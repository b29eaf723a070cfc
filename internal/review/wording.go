package review

import (
	"fmt"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
)

// noteWording tells of requests in the skills' trigger sets that a new description loses, or takes from a neighbour.
func (c *comparison) noteWording() {
	members := map[string][]*pair{}
	for _, p := range c.pairs {
		if folder := c.listingOf(p.latest()); folder != "" {
			members[folder] = append(members[folder], p)
		}
	}
	for _, folder := range c.touchedListings() {
		if listing := members[folder]; slices.ContainsFunc(listing, (*pair).changesListing) {
			for _, shift := range trigger.Shifts(revisions(listing)) {
				text := fmt.Sprintf("by wording alone, %d of its own requests, such as %s, no longer match it best", len(shift.Requests), source.Quote(shift.Requests[0].Text))
				if len(shift.Requests) == 1 {
					text = "by wording alone, its own request " + source.Quote(shift.Requests[0].Text) + " no longer matches it best"
				}
				if shift.Taker >= 0 {
					text += "; " + source.Quote(listing[shift.Taker].latest().name()) + " is now closer"
				}
				c.note(Wording, listing[shift.Loser].latest().path(), text)
			}
		}
	}
}

func revisions(listing []*pair) []trigger.Revision {
	all, names := make([]trigger.Revision, len(listing)), make([]string, len(listing))
	for i, p := range listing {
		all[i], names[i] = trigger.Revision{Before: trigger.Shown(new(p.before.first())), After: trigger.Shown(new(p.after.first()))}, p.latest().name()
	}
	for i, p := range listing {
		if p.after != nil {
			all[i].Requests, _ = trigger.Read(p.after.Location, names) // skillcheck test reports a broken set
		}
	}
	return all
}
