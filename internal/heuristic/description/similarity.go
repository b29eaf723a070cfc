package description

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// overlapping is the share of their weight that two descriptions must have in common.
// Below nearlyEqual it is a close call.
const (
	overlapping = 0.6
	nearlyEqual = 0.7
)

// fewestThings is how many things two descriptions must share before any further word can be passed over.
const fewestThings = 3

// aligned yields every term of either group, with nil on the side that lacks it.
func aligned(a, b *group) iter.Seq2[*term, *term] {
	return func(yield func(x, y *term) bool) {
		for left, right := a.terms, b.terms; len(left) > 0 || len(right) > 0; {
			var x, y *term
			switch {
			case len(right) == 0 || len(left) > 0 && left[0].id < right[0].id:
				x, left = &left[0], left[1:]
			case len(left) == 0 || right[0].id < left[0].id:
				y, right = &right[0], right[1:]
			default:
				x, y, left, right = &left[0], &right[0], left[1:], right[1:]
			}
			if !yield(x, y) {
				return
			}
		}
	}
}

// similarity is the weighted Jaccard index, or 0 where the sizes alone rule out an overlap.
func similarity(a, b *group) float64 {
	if min(a.weight, b.weight) < overlapping*max(a.weight, b.weight) {
		return 0
	}
	shared := 0.0
	for x, y := range aligned(a, b) {
		if x != nil && y != nil {
			shared += (x.weight + y.weight) / 2
		}
	}
	return shared / (a.weight + b.weight - shared)
}

// hasAlone reports whether a has a term with all these marks that b lacks.
func hasAlone(marks mark, a, b *group) bool {
	for x, y := range aligned(a, b) {
		if y == nil && x.marks&marks == marks {
			return true
		}
	}
	return false
}

// difference is what one description says and the other does not.
type difference struct {
	marks mark
	// subject is set by a proper name that the other lacks and that is also repeated, leading or slotted. One side is enough.
	subject bool
	// reversed is set when its target is a word that the other only starts from.
	reversed bool
}

const subjectMarks = named | repeated | leading | slotted

func (d *difference) note(own, other *term) {
	switch {
	case own == nil:
	case other == nil:
		d.marks |= own.marks
		d.subject = d.subject || own.marks&named != 0 && bits.OnesCount16(uint16(own.marks&subjectMarks)) > 1
	case own.marks&^other.marks&target != 0:
		d.reversed = true
	}
}

// distinguishable reports whether two similar descriptions differ just where a model would look:
// a template can be any length, and one word in its blank is enough to choose by.
func distinguishable(a, b *group) bool {
	var left, right difference
	sharedThings, houseThings, sameMeaning := 0, 0, true
	for x, y := range aligned(a, b) {
		if x == nil || y == nil {
			sameMeaning = sameMeaning && cmp.Or(x, y).weight <= fillerWeight && cmp.Or(x, y).marks&ownName == 0
		} else if x.marks&thing != 0 {
			sharedThings++
			if x.marks&housed != 0 {
				houseThings++
			}
		}
		left.note(x, y)
		right.note(y, x)
	}
	const aboutness = subjectMarks | target
	switch {
	case sharedThings < fewestThings && !sameMeaning:
		return true
	case left.marks&right.marks&ownName != 0, (left.marks|right.marks)&ownName != 0 && sharedThings-houseThings < fewestThings:
		// A house template, filled in with each skill's name.
		return true
	case left.subject || right.subject, left.reversed && right.reversed:
		return true
	case left.marks&aboutness != 0 && right.marks&thing != 0, right.marks&aboutness != 0 && left.marks&thing != 0:
		return true
	}
	return left.marks&right.marks&(firstVerb|qualifier) != 0 || (left.marks|right.marks)&ruledOut != 0
}

// sharedTerms returns the weightiest words of a that b has too.
func sharedTerms(a, b *group) []string {
	var shared []*term
	for x, y := range aligned(a, b) {
		if x != nil && y != nil {
			shared = append(shared, x)
		}
	}
	slices.SortStableFunc(shared, func(x, y *term) int { return cmp.Compare(y.weight, x.weight) })
	var words []string
	for _, t := range shared {
		if len(words) == mostQuotes || t.weight <= fillerWeight && shared[0].weight > fillerWeight {
			break
		}
		if word := clip(t.text); !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}
