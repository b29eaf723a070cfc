package trigger

import (
	"cmp"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

const (
	mostShown = 5
	// A skill is likely to be the one meant if it scores at least this share of the best score.
	likelyShare = 0.5
)

// Candidate is a skill that shares words with a request.
type Candidate struct {
	*catalog.Entry
	// Words are the request's, as written.
	Words []string
}

// Choice is how a request stands with the skills of one runtime.
type Choice struct {
	// Target is "" if the skills have different ones.
	Target string
	// Hindered are the likely skills that the model is not shown as their authors wrote them.
	Hindered []Candidate
	// Closest are those that it is shown, by the words that it is shown.
	Closest []Candidate
}

// Which matches a request with the skills of each runtime, in the order of their first entries.
// A skill in shared is read as its own target reads it, but competes with the skills of the target given there.
func Which(entries []catalog.Entry, shared map[string]*profile.Profile, request string) []Choice {
	request = scan.Mask(request) // cut into words, a credential would no longer be recognised
	var targets []string
	rivals := map[string][]*catalog.Entry{}
	for i, e := range entries {
		target := cmp.Or(shared[e.Dir], e.Profile).Name
		if rivals[target] == nil {
			targets = append(targets, target)
		}
		rivals[target] = append(rivals[target], &entries[i])
	}
	choices := make([]Choice, len(targets))
	for i, target := range targets {
		skills := rivals[target]
		if slices.ContainsFunc(skills, func(e *catalog.Entry) bool { return e.Profile.Name != target }) {
			target = ""
		}
		hindered := slices.DeleteFunc(candidates(skills, written, request, likelyShare), func(c Candidate) bool { return c.Offer.Standing == profile.Whole })
		choices[i] = Choice{target, hindered, candidates(skills, Shown, request, 0)}
	}
	return choices
}

// written is what the author meant the model to see.
func written(e *catalog.Entry) description.Entry {
	return description.Entry{Name: NameOf(e), Description: e.View.Description + "\n" + e.View.Summary}
}

// candidates returns the best few entries that score at least share of the best.
func candidates(entries []*catalog.Entry, words func(*catalog.Entry) description.Entry, request string, share float64) []Candidate {
	var found []Candidate
	matches := rankerOf(entries, words).Rank(request)
	for _, match := range matches[:min(len(matches), mostShown)] {
		if e := entries[match.Index]; match.Score >= share*matches[0].Score {
			found = append(found, Candidate{Entry: e, Words: words(e).Shared(request)})
		}
	}
	return found
}
