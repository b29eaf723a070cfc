package profile

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"
)

// Standing is how much of a skill the model is told of.
type Standing uint8

// The standings, from the best.
const (
	Whole    Standing = iota
	Cut               // its description is shortened, or is not the one written
	NameOnly          // it is listed without a description
	Hidden            // it loads, and is kept from the model on purpose
	Dropped           // it is not loaded, or the listing has no room for it
)

func (s Standing) String() string {
	return [...]string{"whole", "cut", "name only", "hidden", "dropped"}[s]
}

// Offer is what the model is shown of one skill, before any escaping.
type Offer struct {
	Standing          Standing
	Name, Description string
	Reason            string // why it is not Whole
}

// Shown reports whether the model is told of the skill.
func (o Offer) Shown() bool { return o.Standing < Hidden }

// Loaded reports whether the runtime finds the skill and accepts it.
func (v *View) Loaded() bool { return v.Rejected == "" }

// Listed reports whether the skill has an entry in the listing, if there is room.
func (v *View) Listed() bool { return v.Loaded() && v.Hidden == "" }

// Budget returns the room that a listing has for the user's skills, or 0 for no limit, and the unit's name.
func (p *Profile) Budget() (size int, unit string) {
	return max(0, p.Limits.Listing-p.Limits.ListingUnit.Size(p.Prompt.Heading)), cmp.Or(p.Limits.ListingUnit.Name, "characters")
}

// EntrySize returns what a skill takes of the budget. It is the same wherever the skill is checked out.
func (p *Profile) EntrySize(view View) int {
	if !view.Listed() {
		return 0
	}
	return p.Limits.ListingUnit.Size(p.Prompt.Entry(view)) + len("\n")
}

// Offers returns what becomes of each of the skills of one listing, in their order.
func (p *Profile) Offers(views []View) []Offer {
	offers := make([]Offer, len(views))
	order := p.listed(views)
	listed := make([]View, len(order))
	for i, at := range order {
		listed[i] = views[at]
	}
	for i, view := range views {
		offers[i] = view.offer()
	}
	budget, unit := p.Budget()
	if p.Prompt.Fit == nil || p.Fitting(listed) == len(listed) {
		return offers
	}
	full := fmt.Sprintf("the listing is over its budget of %s %s", Thousands(budget), unit)
	if p.Limits.Skills > 0 {
		full += fmt.Sprintf(" and %d skills", p.Limits.Skills)
	}
	listed = p.Prompt.Fit(p, listed)
	for i, at := range order {
		switch offer := &offers[at]; {
		case i >= len(listed):
			*offer = Offer{Standing: Dropped, Reason: full}
		case listed[i].Summary == offer.Description:
		case listed[i].Summary == "":
			offer.Standing, offer.Description, offer.Reason = NameOnly, "", full
		default:
			offer.Standing, offer.Description, offer.Reason = Cut, listed[i].Summary, full
		}
	}
	return offers
}

// listed returns the indexes of the views that have an entry, in the runtime's order.
func (p *Profile) listed(views []View) []int {
	var order []int
	for i := range views {
		if views[i].Listed() {
			order = append(order, i)
		}
	}
	if p.Prompt.SortsByName {
		slices.SortStableFunc(order, func(a, b int) int { return strings.Compare(views[a].Label, views[b].Label) })
	}
	return order
}

// offer is what the skill would be offered as in a listing with room.
func (v *View) offer() Offer {
	switch {
	case !v.Loaded():
		return Offer{Standing: Dropped, Reason: v.Rejected}
	case v.Hidden != "":
		return Offer{Standing: Hidden, Reason: v.Hidden}
	case strings.TrimSpace(v.Summary) == "":
		return Offer{Standing: NameOnly, Name: v.Label, Description: v.Summary, Reason: cmp.Or(v.Altered, "it has no description")}
	case v.Altered != "":
		return Offer{Standing: Cut, Name: v.Label, Description: v.Summary, Reason: v.Altered}
	}
	return Offer{Name: v.Label, Description: v.Summary}
}

// Fitting returns how many of views, from the first, the budget holds.
func (p *Profile) Fitting(views []View) int {
	room, _ := p.Budget()
	for i, view := range views {
		if room -= p.EntrySize(view); room < 0 || i == p.Limits.Skills && i > 0 {
			return i
		}
	}
	return len(views)
}

// DropLast fits a listing by leaving out the skills at its end.
func DropLast(p *Profile, views []View) []View { return views[:p.Fitting(views)] }

// KeepNames fits a listing by giving the skills at its end only their names.
func KeepNames(p *Profile, views []View) []View {
	room, _ := p.Budget()
	for _, view := range views {
		room -= p.EntrySize(view)
	}
	for i := len(views) - 1; i >= 0 && room < 0; i-- {
		room += p.EntrySize(views[i])
		views[i].Summary = ""
		room -= p.EntrySize(views[i])
	}
	return views
}

// ShrinkEvenly fits a listing by cutting every description to one length, of at most longest, and then by leaving skills out.
func ShrinkEvenly(longest int, mark string) func(*Profile, []View) []View {
	return func(p *Profile, views []View) []View {
		shrunk := func(length int) []View {
			cut := slices.Clone(views)
			for i := range cut {
				if cut[i].Summary = (Unit{}).Cut(cut[i].Summary, length, mark); length <= len(mark) {
					cut[i].Summary = ""
				}
			}
			return cut
		}
		views = views[:p.Fitting(shrunk(0))]
		if p.Fitting(views) == len(views) {
			return views
		}
		return shrunk(sort.Search(longest, func(length int) bool { return p.Fitting(shrunk(length+1)) < len(views) }))
	}
}
