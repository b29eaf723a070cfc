package trigger

import (
	"cmp"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
)

// Revision is one skill of a listing, before and after a change. An entry is empty on the side where the model is not shown it.
type Revision struct {
	Before, After description.Entry
	// Requests are those that Read found in its folder.
	Requests []Request
}

// Shift is the requests for which one skill was the closest by wording, and no longer is.
type Shift struct {
	// Loser and Taker are positions in the listing. Taker is -1 if the requests now match no skill.
	Loser, Taker int
	Requests     []Request
}

// Shifts finds the skills that a change makes lose their own requests, by their own edit or by a neighbour's.
// A skill that wins as many as it loses is left out.
func Shifts(listing []Revision) []Shift {
	if !slices.ContainsFunc(listing, Revision.edited) {
		return nil
	}
	var old, current []description.Entry
	for _, skill := range listing {
		old, current = append(old, skill.Before), append(current, skill.After)
	}
	before, after := description.NewRanker(old), description.NewRanker(current)
	var shifts []Shift
	for i, skill := range listing {
		if skill.After == (description.Entry{}) {
			continue
		}
		lost, balance := map[int][]Request{}, 0
		for _, request := range skill.Requests {
			if !request.ShouldTrigger || !slices.Contains([]string{"", skill.Before.Name, skill.After.Name}, request.Skill) {
				continue
			}
			switch was, is := closest(before, request.Text), closest(after, request.Text); {
			case was != i && is == i:
				balance++
			case was == i && is != i && (skill.edited() || is >= 0 && listing[is].edited()):
				balance--
				lost[is] = append(lost[is], request)
			}
		}
		for taker, requests := range lost {
			if balance < 0 {
				shifts = append(shifts, Shift{Loser: i, Taker: taker, Requests: requests})
			}
		}
	}
	slices.SortFunc(shifts, func(a, b Shift) int { return cmp.Or(a.Loser-b.Loser, a.Taker-b.Taker) })
	return shifts
}

func (r Revision) edited() bool { return r.Before != r.After }

func closest(ranker *description.Ranker, request string) int {
	if matches := ranker.Rank(request); len(matches) > 0 {
		return matches[0].Index
	}
	return -1
}
