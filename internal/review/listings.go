package review

import (
	"maps"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// loadEntries finds how the runtimes list each compared skill.
// Unless some skill is listed differently, the neighbours are the same on both sides, and are read once.
func (c *comparison) loadEntries() {
	load := func(s *side, least depth) {
		skills := slices.DeleteFunc(s.locations(least), func(l bundle.Location) bool { return l.Manifest != "" })
		for _, location := range skills {
			s.at(location.Dir, "").entries = nil
		}
		entries, _ := catalog.Load(c.ctx, skills, c.Catalog) // the linter reports what cannot be read
		for _, entry := range entries {
			if !entry.Offer.Shown() {
				entry.ListingTokens = 0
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
			p.before.entries[i].Offer, p.before.entries[i].ListingTokens = now.Offer, now.ListingTokens
		}
	}
}

// listingOf returns the folder of the skills that it is counted with, or "" if it is installed alone.
func (c *comparison) listingOf(it *item) string {
	switch folder := it.first().View.Listing; {
	case folder == "" || c.Workspace.Config.OptionsFor(it.Dir+"/SKILL.md").Listing == lint.ListingPerSkill:
		return ""
	case disk.Within(c.repository.Root, folder):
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
				byFolder[folder] = Total{byFolder[folder].Skills + 1, byFolder[folder].Tokens + entry.ListingTokens}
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
