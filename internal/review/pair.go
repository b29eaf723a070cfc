package review

import (
	"cmp"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// pair is one item on both sides. One of them may be nil.
type pair struct {
	before, after *item
	depth         depth
	// fresh are the findings that the base lacks.
	fresh []lint.Finding
	moved map[string]string // kept by movedFiles
}

// depth is how closely a pair is checked.
type depth uint8

const (
	listedBeside depth = iota // by the rules about listings alone
	dependant                 // by every rule, since the change may have broken it
	touched                   // by every rule, and it has a row in the report
)

// latest returns the pair's item after the change, or the one that was removed.
func (p *pair) latest() *item { return cmp.Or(p.after, p.before) }

func (p *pair) isMoved() bool {
	return p.before != nil && p.after != nil && p.before.Dir != p.after.Dir
}

// changesListing reports whether the skill itself is listed differently, and not merely cut to fit with others.
func (p *pair) changesListing() bool {
	if p.before == nil || p.after == nil {
		return p.latest().Manifest == ""
	}
	return p.isMoved() || !slices.EqualFunc(p.before.entries, p.after.entries, func(a, b catalog.Entry) bool {
		return a.Profile.Name == b.Profile.Name && a.View.Listing == b.View.Listing && a.View.ID == b.View.ID && a.View.Description == b.View.Description &&
			a.View.Listed() == b.View.Listed() && a.View.Manual == b.View.Manual && a.View.Summary == b.View.Summary &&
			a.Profile.EntrySize(a.View) == b.Profile.EntrySize(b.View)
	})
}

func (c *comparison) isAskedPair(p *pair) bool {
	return slices.ContainsFunc([]*item{p.before, p.after}, func(it *item) bool {
		return it != nil && (c.isAsked(it.Dir) || slices.ContainsFunc(it.Aliases, c.isAsked))
	})
}

// include makes an item, and its counterpart at the same path, part of the comparison.
func (c *comparison) include(it *item, least depth) {
	if it.pair == nil {
		c.join(c.before.at(it.Dir, it.Manifest), c.after.at(it.Dir, it.Manifest), least)
	}
	it.pair.depth = max(it.pair.depth, least)
}

func (c *comparison) join(before, after *item, least depth) {
	p := &pair{before: before, after: after, depth: least}
	for _, it := range []*item{before, after} {
		if it != nil {
			it.pair = p
		}
	}
	c.pairs = append(c.pairs, p)
}
