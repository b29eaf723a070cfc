package trigger

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/trigger/model"
)

// Listing is the skills that a model chooses among.
type Listing struct {
	catalog.Listing
	ranker func() *description.Ranker
	digest func() string
	// question lacks only the request.
	question func() model.Question
}

// Listings groups entries as their runtimes offer them.
func Listings(entries []catalog.Entry) []*Listing {
	var listings []*Listing
	for _, group := range catalog.Listings(entries) {
		listings = append(listings, &Listing{
			Listing: group,
			ranker:  sync.OnceValue(func() *description.Ranker { return rankerOf(group.Entries, Shown) }),
			digest: sync.OnceValue(func() string {
				var digests []string
				for _, e := range group.Entries {
					if e.Offer.Shown() {
						digests = append(digests, digestOf(e))
					}
				}
				slices.Sort(digests)
				return digest(digests...)
			}),
			question: sync.OnceValue(func() model.Question {
				q := model.Question{Listing: group.Target.Listing(group.Views())}
				for _, e := range group.Entries {
					if e.Offer.Shown() {
						q.Names = append(q.Names, e.Offer.Name)
					}
				}
				return q
			}),
		})
	}
	return listings
}

// SharedTargets returns, by folder, the skills whose target is not the commonest of their listing, with that commonest one.
// Under auto a skill with workflows would otherwise be set apart from the neighbours that compete for its requests.
func SharedTargets(entries []catalog.Entry) map[string]*profile.Profile {
	commonest, shared := map[string]catalog.Listing{}, map[string]*profile.Profile{}
	for _, listing := range catalog.Listings(entries) {
		if !listing.Target.Composite && len(listing.Entries) > len(commonest[listing.Dir].Entries) {
			commonest[listing.Dir] = listing
		}
	}
	for _, e := range entries {
		if target := commonest[e.View.Listing].Target; target != nil && target.Name != e.Profile.Name {
			shared[e.Dir] = target
		}
	}
	return shared
}

// Question asks which of the listing's skills a request is for.
func (l *Listing) Question(request string) model.Question {
	q := l.question()
	q.Request = request
	return q
}

// Offered returns the skill that the model is shown under this name, or nil.
func (l *Listing) Offered(name string) *catalog.Entry {
	if i := slices.IndexFunc(l.Entries, func(e *catalog.Entry) bool { return e.Offer.Shown() && e.Offer.Name == name }); i >= 0 {
		return l.Entries[i]
	}
	return nil
}

// rank returns a skill's place by wording, from 1, or 0 if it shares no word with the request.
func (l *Listing) rank(e *catalog.Entry, request string) int {
	return 1 + slices.IndexFunc(l.ranker().Rank(request), func(m description.Match) bool { return l.Entries[m.Index] == e })
}

func rankerOf(entries []*catalog.Entry, words func(*catalog.Entry) description.Entry) *description.Ranker {
	texts := make([]description.Entry, len(entries))
	for i, e := range entries {
		texts[i] = words(e)
	}
	return description.NewRanker(texts)
}

// Shown returns the words that the model is shown of a skill, which are none if it is not offered.
func Shown(e *catalog.Entry) description.Entry {
	if !e.Offer.Shown() {
		return description.Entry{}
	}
	return description.Entry{Name: e.Offer.Name, Description: e.Offer.Description}
}

// NameOf returns what a skill is called, even if its runtime could not read it.
func NameOf(e *catalog.Entry) string {
	if e.View.Label == "" {
		return path.Base(e.Dir)
	}
	return e.View.Label
}

// namesOf returns each name by which a trigger set may mean a skill.
func namesOf(e *catalog.Entry) []string {
	return slices.DeleteFunc([]string{e.View.Label, e.View.Name, path.Base(e.Dir)}, func(name string) bool { return name == "" })
}

// digestOf stands for the words that the model is shown of a skill. It leaves out the runtime's markup and the skill's path,
// so that neither an upgrade nor another checkout makes an answer stale.
func digestOf(e *catalog.Entry) string {
	if e == nil || !e.Offer.Shown() {
		return ""
	}
	words := append([]string{e.Offer.Name, e.Offer.Description}, e.View.Extra...)
	for _, tool := range e.View.Tools {
		words = append(words, tool.ID, tool.Description)
	}
	return digest(words...)
}

// digest is the same for texts that differ only in their spaces and line ends.
func digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(strings.Join(texts, " \x00 ")), " ")))
	return hex.EncodeToString(sum[:6])
}
