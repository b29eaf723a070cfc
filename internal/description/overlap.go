package description

// Overlap is a description that a model could not tell from another in its listing.
type Overlap struct {
	// Index is the description's position in the listing, and Other that of its closest match.
	Index, Other int
	// More counts the descriptions that it overlaps besides Other.
	More int
	// Terms are words that the two share, as written.
	Terms []string
}

// Overlaps finds the overlapping descriptions of one listing, sorted by Index. Empty texts are ignored.
func Overlaps(texts []string) []Overlap {
	var found []Overlap
	first := map[string]int{}
	for i, text := range texts {
		if other, seen := first[text]; !seen {
			first[text] = i
		} else if text != "" {
			found = append(found, Overlap{Index: i, Other: other})
		}
	}
	return found
}
