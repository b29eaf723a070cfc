package profile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/tokens"
)

// Prompt is the shape in which a runtime shows skills to the model.
type Prompt struct {
	Heading, Footer string
	// HasParagraph is whether the runtime puts fixed text of its own under the heading.
	HasParagraph bool
	SortsByName  bool
	// Entry renders one skill, without a last line end.
	Entry func(View) string
	// Fit cuts entries that are over the listing's budget. Without it they are left whole.
	Fit func(*Profile, []View) []string
	// Deliver renders a chosen skill. Without it the model gets the body.
	Deliver func(view View, dir string) string
}

// Size returns the length of text in the unit of the listing's budget.
func (l Limits) Size(text string) int {
	if l.ListingInBytes {
		return len(text)
	}
	return utf8.RuneCountInString(text)
}

// ListingTokens returns what a skill's entry costs on every request.
func (p *Profile) ListingTokens(view View, encoding tokens.Encoding) int {
	if view.Hidden {
		return 0
	}
	return tokens.Count(p.Prompt.Entry(view), encoding)
}

// Listing renders the loaded skills in the runtime's order, cut where it cuts them.
func (p *Profile) Listing(views []View) string {
	views = slices.DeleteFunc(slices.Clone(views), func(v View) bool { return v.Hidden })
	if p.Prompt.SortsByName {
		slices.SortStableFunc(views, func(a, b View) int { return strings.Compare(a.Label, b.Label) })
	}
	entries := p.Entries(views)
	if p.Prompt.Fit != nil && p.OverBudget(entries) {
		entries = p.Prompt.Fit(p, views)
	}
	return p.Prompt.Heading + strings.Join(append(entries, p.Prompt.Footer), "\n")
}

func (p *Profile) Entries(views []View) []string {
	entries := make([]string, len(views))
	for i, view := range views {
		entries[i] = p.Prompt.Entry(view)
	}
	return entries
}

func (p *Profile) OverBudget(entries []string) bool { return p.Fitting(entries) < len(entries) }

// Fitting returns how many of entries, from the first, the budget holds.
func (p *Profile) Fitting(entries []string) int {
	size := p.Limits.Size(p.Prompt.Heading)
	for i, entry := range entries {
		if size += p.Limits.Size(entry) + 1; size > p.Limits.Listing {
			return i
		}
	}
	return len(entries)
}

// Deliver renders what the model gets when it picks a skill whose folder is dir.
func (p *Profile) Deliver(view View, dir string) string {
	if p.Prompt.Deliver == nil {
		return view.Body
	}
	return p.Prompt.Deliver(view, dir)
}
