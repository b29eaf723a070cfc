package description

import (
	"slices"
	"strings"
)

// Overlap is a description that a model could not tell from another in its listing.
type Overlap struct {
	// Index is the description's position in the listing, and Other that of its closest match.
	Index, Other int
	// More counts the descriptions that it overlaps besides Other. Among hundreds of near copies it is a lower bound.
	More int
	// Terms are words that the two share, as written.
	Terms []string
	// Trigger is set instead when the two differ, but have this trigger word for word.
	Trigger string
	Form    Form
	// Doubtful is set when the two have enough of their own that a model may well choose rightly.
	Doubtful bool
	// Evident is as in Verdict.
	Evident bool
}

// closest is the most similar other group found so far.
type closest struct {
	other      *group
	similarity float64
	// count is the number of descriptions in all the groups that overlap.
	count int
}

// Overlaps finds the overlapping descriptions of one listing, sorted by Index. Empty descriptions are ignored.
func Overlaps(entries []Entry) []Overlap {
	if len(entries) < 2 {
		return nil
	}
	l := newListing(entries)
	matches := make([]closest, len(l.groups))
	for a, b := range l.candidates() {
		if alike := similarity(a, b); alike >= overlapping && !distinguishable(a, b) {
			matches[a.id].offer(b, alike)
			matches[b.id].offer(a, alike)
		}
	}
	var found []Overlap
	borrowed := l.sharedTriggers(entries)
	for i, g := range l.groupOf {
		if g == nil {
			continue
		}
		other := g
		if len(g.members) == 1 {
			other = matches[g.id].other
		}
		if other == nil {
			if overlap, shares := borrowed[i]; shares {
				found = append(found, overlap)
			}
			continue
		}
		overlap := Overlap{Index: i, Other: other.members[0], More: len(g.members) + matches[g.id].count - 2}
		if overlap.Other == i {
			overlap.Other = other.members[1]
		}
		overlap.Terms, overlap.Evident = sharedTerms(g, other), other == g
		if own, rival := entries[i], entries[overlap.Other]; own.Description != rival.Description {
			ownNamed, rivalNamed := namesItselfAlone(own, rival), namesItselfAlone(rival, own)
			if other == g && overlap.More == 0 && ownNamed && rivalNamed {
				// One template, filled in with names that differ only in their endings.
				continue
			}
			overlap.Doubtful = ownNamed || rivalNamed || isPartOf(own, rival) || isPartOf(rival, own) || similarity(g, other) < nearlyEqual
		}
		found = append(found, overlap)
	}
	return found
}

// namesItselfAlone reports whether a description holds a word of its skill's name, as written, that the other lacks.
func namesItselfAlone(own, other Entry) bool {
	said, saidByOther := wordsOf(own.Description), wordsOf(other.Description)
	return slices.ContainsFunc(wordsOf(own.Name[:min(len(own.Name), longestName)]), func(word string) bool {
		return slices.Contains(said, word) && !slices.Contains(saidByOther, word)
	})
}

// isPartOf is true of "sheets-read" and "sheets": a narrow skill is meant to lie within the wide one.
func isPartOf(narrow, wide Entry) bool {
	return strings.HasPrefix(narrow.Name, wide.Name+"-")
}

func (c *closest) offer(other *group, similarity float64) {
	c.count += len(other.members)
	if similarity > c.similarity || similarity == c.similarity && other.id < c.other.id {
		c.other, c.similarity = other, similarity
	}
}
