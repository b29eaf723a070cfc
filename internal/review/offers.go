package review

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// noteOffers tells of each skill that a runtime showed its model before, and now leaves out or shows without its description.
func (c *comparison) noteOffers() {
	for _, p := range c.pairs {
		if p.before == nil || p.after == nil || !c.isAskedPair(p) {
			continue
		}
		var reasons []string
		titles := map[string][]string{}
		for _, old := range p.before.entries {
			if reason := c.lostOffer(p.after, old); reason != "" {
				if titles[reason] == nil {
					reasons = append(reasons, reason)
				}
				titles[reason] = append(titles[reason], old.Profile.Title)
			}
		}
		for _, reason := range reasons {
			c.note(NotOffered, p.after.path(), "on "+joined(titles[reason])+" "+reason)
		}
	}
}

// lostOffer words how the model is now shown less of a skill than in old, or returns "".
func (c *comparison) lostOffer(after *item, old catalog.Entry) string {
	if !old.Offer.Shown() {
		return ""
	}
	i := slices.IndexFunc(after.entries, func(e catalog.Entry) bool { return e.Profile.Name == old.Profile.Name })
	if i < 0 {
		if root := after.pair.before.rootFor(old.Profile); root != "" && after.rootFor(old.Profile) == "" {
			return "it is no longer offered to the model, since it has left " + source.Quote(c.shown(root))
		}
		return ""
	}
	switch now := after.entries[i].Offer; {
	case !now.Shown():
		return "it is no longer offered to the model: " + now.Reason
	case now.Standing == profile.NameOnly && old.Offer.Standing != profile.NameOnly:
		return "the model is now shown only its name: " + now.Reason
	}
	return ""
}

// rootFor returns the runtime's own folder in which the item lies or is linked, or "".
func (it *item) rootFor(runtime *profile.Profile) string {
	for _, dir := range append([]string{it.Dir}, it.Aliases...) {
		if root := profile.Nearest(dir, runtime.Search.Folders); root != "" {
			return root
		}
	}
	return ""
}
