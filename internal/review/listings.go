package review

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/trigger"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// loadEntries reads the neighbours on one side only, unless the change may have shifted what is shown of them.
func (c *comparison) loadEntries() {
	load := func(s *side, least depth) {
		skills := slices.DeleteFunc(s.locations(least), func(l bundle.Location) bool { return l.Manifest != "" })
		for _, location := range skills {
			s.at(location.Dir, "").entries = nil
		}
		for _, entry := range c.Entries(skills) {
			if !entry.Offer.Shown() {
				entry.Tokens = 0
			}
			it := s.at(entry.Dir, "")
			it.entries = append(it.entries, entry)
		}
	}
	load(c.after, listedBeside)
	load(c.before, dependant)
	if slices.ContainsFunc(c.pairs, func(p *pair) bool { return p.depth > listedBeside && p.changesListing() }) {
		load(c.before, listedBeside)
		return
	}
	for _, p := range c.pairs {
		if p.before == nil || p.after == nil {
			continue
		}
		if p.depth == listedBeside {
			p.before.entries = p.after.entries
		}
		for i, now := range p.after.entries { // what is shown depends on the whole listing
			p.before.entries[i].Offer, p.before.entries[i].Tokens = now.Offer, now.Tokens
		}
	}
}

// cost is zero for a side that lacks the skill.
func (it *item) cost() Cost {
	if s := it.quotable(); s != nil && s.State == skill.Parsed {
		return Cost{it.first().Tokens, s.BodyTokens()}
	}
	return Cost{}
}

// first returns the item's entry on its first target, by which costs are given.
func (it *item) first() Entry {
	if it == nil || len(it.entries) == 0 {
		return Entry{}
	}
	return it.entries[0]
}

// name returns what the item's skill calls itself.
func (it *item) name() string {
	view := it.first().View
	return cmp.Or(view.OwnName(), path.Base(it.Dir))
}

// changesListing reports whether the skill itself is listed differently, and not merely cut to fit with others.
func (p *pair) changesListing() bool {
	if p.before == nil || p.after == nil {
		return p.latest().Manifest == ""
	}
	return p.isMoved() || !slices.EqualFunc(p.before.entries, p.after.entries, func(a, b Entry) bool {
		return a.Target.Name == b.Target.Name && a.View.Listing == b.View.Listing && a.View.ID == b.View.ID && a.View.Description == b.View.Description &&
			a.View.Listed() == b.View.Listed() && a.View.Manual == b.View.Manual && a.View.Summary == b.View.Summary &&
			a.Target.EntrySize(a.View) == b.Target.EntrySize(b.View)
	})
}

// listingOf returns the folder of the skills that it is counted with, or "" if it is installed alone.
func (c *comparison) listingOf(it *item) string {
	if it == nil || len(it.entries) == 0 {
		return ""
	}
	switch c.Workspace.Config.OptionsFor(it.Dir + "/SKILL.md").Listing {
	case lint.ListingPerSkill:
		return ""
	case lint.ListingPerRepository:
		return c.repository.Root
	}
	if folder := it.first().View.Listing; disk.Within(c.repository.Root, folder) {
		return folder
	}
	return c.repository.Root // the repository is itself the skill
}

// touchedListings returns the folders of the listings that hold a touched skill, sorted.
func (c *comparison) touchedListings() []string {
	folders := map[string]bool{}
	for _, p := range c.pairs {
		if (p.depth == touched || p.changesListing()) && c.isAskedPair(p) {
			folders[c.listingOf(p.before)], folders[c.listingOf(p.after)] = true, true
		}
	}
	delete(folders, "")
	return slices.Sorted(maps.Keys(folders))
}

func (c *comparison) reportListings() {
	totals := func(s *side) map[string]Total {
		byFolder := map[string]Total{}
		for _, it := range s.items {
			if entry, folder := it.first(), c.listingOf(it); folder != "" && entry.Offer.Shown() {
				byFolder[folder] = Total{byFolder[folder].Skills + 1, byFolder[folder].Tokens + entry.Tokens}
			}
		}
		return byFolder
	}
	before, after := totals(c.before), totals(c.after)
	for _, p := range c.pairs { // a listing that has moved as a whole stays one row
		from, to := c.listingOf(p.before), c.listingOf(p.after)
		if to != "" && before[from].Skills > 0 && after[from].Skills == 0 && before[to].Skills == 0 {
			before[to], before[from] = before[from], Total{}
		}
	}
	for _, folder := range c.touchedListings() {
		if before[folder].Skills+after[folder].Skills > 0 {
			c.report.Listings = append(c.report.Listings, Listing{c.shown(folder), before[folder], after[folder]})
		}
	}
}

// noteOffers tells of each skill that a runtime showed its model before, and now leaves out or shows without its description.
func (c *comparison) noteOffers() {
	for _, p := range c.pairs {
		if p.before == nil || p.after == nil || !c.isAskedPair(p) {
			continue
		}
		var reasons []string
		titles := map[string][]string{}
		for _, old := range p.before.entries {
			if reason := c.lostOffer(p, old); reason != "" {
				if titles[reason] == nil {
					reasons = append(reasons, reason)
				}
				titles[reason] = append(titles[reason], old.Target.Title)
			}
		}
		for _, reason := range reasons {
			c.note(NotOffered, p.after.path(), "on "+joined(titles[reason])+" "+reason)
		}
	}
}

func (c *comparison) lostOffer(p *pair, old Entry) string {
	if !old.Offer.Shown() {
		return ""
	}
	i := slices.IndexFunc(p.after.entries, func(e Entry) bool { return e.Target.Name == old.Target.Name })
	if i < 0 {
		// A skill that lay in a runtime's folder, or was linked there, has left it.
		if root := old.View.Listing; root != p.after.first().View.Listing || len(p.after.Aliases) < len(p.before.Aliases) {
			if root == runtimes.RootOf(path.Join(root, "skill")) {
				return "it is no longer offered to the model, since it has left " + source.Quote(c.shown(root))
			}
		}
		return ""
	}
	switch now := p.after.entries[i]; {
	case now.View.Listed() && c.listingOf(p.after) == "": // the budget of a listing that nobody installs whole
	case !now.Offer.Shown():
		return "it is no longer offered to the model: " + now.Offer.Reason
	case now.Offer.Standing == profile.NameOnly && old.Offer.Standing != profile.NameOnly:
		return "the model is now shown only its name: " + now.Offer.Reason
	}
	return ""
}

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
	worded := func(it *item) description.Entry {
		if entry := it.first(); entry.Target != nil && entry.Offer.Shown() {
			return description.Entry{Name: entry.Offer.Name, Description: entry.Offer.Description}
		}
		return description.Entry{}
	}
	all, names := make([]trigger.Revision, len(listing)), make([]string, len(listing))
	for i, p := range listing {
		all[i], names[i] = trigger.Revision{Before: worded(p.before), After: worded(p.after)}, p.latest().name()
	}
	for i, p := range listing {
		if p.after != nil {
			all[i].Requests, _ = trigger.Read(p.after.Location, names) // skillcheck test reports a broken set
		}
	}
	return all
}

// joined lists texts in a sentence, and counts those after the fifth.
func joined(texts []string) string {
	const most = 5
	if len(texts) > most+1 {
		texts = append(texts[:most:most], fmt.Sprintf("%d more", len(texts)-most))
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " and " + texts[last]
	}
	return strings.Join(texts, "")
}

func quoted(texts []string) string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = source.Quote(text)
	}
	return joined(all)
}
