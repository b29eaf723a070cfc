package trigger

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
)

// Status is how a request stands. Only a model's answer makes it pass or fail.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Unasked Status = "unasked"
	// Stale is an answer about words that have since changed.
	Stale Status = "stale"
)

// Result is one request, put to one listing.
type Result struct {
	Request
	Listing *Listing
	// Tested is nil for a request that should pick no skill at all.
	Tested *catalog.Entry
	// Rank is Tested's place in the listing by wording, from 1. It is 0 if they share no word.
	Rank int
	// Project is the folder that keeps the answer.
	Project string

	Status Status
	// Model gave the answer, and Picked is the name in it, or "" for none.
	Model, Picked string
	// Changed names the skill whose words made the answer stale.
	Changed string
	// OlderListing is set when other skills have changed since the answer.
	OlderListing bool
}

// Outcome is the results of a run.
type Outcome struct{ Results []Result }

// Count returns how many results have a status.
func (o Outcome) Count(status Status) (count int) {
	for i := range o.Results {
		if o.Results[i].Status == status {
			count++
		}
	}
	return count
}

// judge gives the result the status that an answer earns.
func (r *Result) judge(a answer) {
	r.Model, r.Picked, r.Changed, r.OlderListing = a.Model, a.Picked, "", false
	switch {
	case a.SkillDigest != digestOf(r.Tested):
		r.Status, r.Changed = Stale, NameOf(r.Tested)
		return
	case a.Picked != "" && a.PickedDigest != digestOf(r.Listing.Offered(a.Picked)):
		r.Status, r.Changed = Stale, a.Picked
		return
	}
	triggered := a.Picked != "" && (r.Tested == nil || r.Tested.Offer.Shown() && r.Tested.Offer.Name == a.Picked)
	if picked := r.Listing.Offered(a.Picked); picked != nil && slices.ContainsFunc(r.Others, func(name string) bool { return isAmong(name, namesOf(picked)) }) {
		triggered = true
	}
	r.Status, r.OlderListing = Failed, a.ListingDigest != r.Listing.digest()
	if triggered == r.ShouldTrigger {
		r.Status = Passed
	}
}
