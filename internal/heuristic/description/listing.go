package description

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"strings"
)

// A description is indexed under its rarest shared terms, and compared with the next few under each.
// That bounds the work for each description, however alike the listing is.
const (
	indexedTerms = 8
	neighbours   = 16
)

// More descriptions than this must share a word before it is the house style, and no subject.
const fewestInHouse = 8

// group is the descriptions that have the same terms.
type group struct {
	id      int
	members []int
	// terms are sorted by id.
	terms []term
	// weight is the sum over the terms.
	weight   float64
	triggers []trigger
}

type listing struct {
	// The index's texts are the groups.
	index
	groups []*group
	// groupOf is nil for an empty text.
	groupOf []*group
}

func newListing(entries []Entry) *listing {
	l := &listing{groupOf: make([]*group, len(entries))}
	l.ids = make(map[string]int, min(16*len(entries), 1<<14))
	scratch := map[string]int{}
	byText, byTerms := make(map[string]*group, len(entries)), make(map[string]*group, len(entries))
	var tokens []token
	for i, entry := range entries {
		text := strings.TrimSpace(entry.Description)
		if text == "" {
			continue
		}
		g := byText[text]
		if g == nil {
			p := readInto(tokens, text)
			tokens = p.tokens
			terms := p.terms(entry.Name, scratch)
			for i := range terms {
				terms[i].id = l.id(terms[i].key)
			}
			slices.SortFunc(terms, func(a, b term) int { return a.id - b.id })
			key := signature(terms)
			if g = byTerms[key]; g == nil {
				g = &group{id: len(l.groups), terms: terms, triggers: p.triggers()}
				l.groups, byTerms[key] = append(l.groups, g), g
				for _, t := range terms {
					l.add(t.id, g.id, t.weight)
				}
			}
			byText[text] = g
		}
		l.groupOf[i], g.members = g, append(g.members, i)
	}
	l.discountCommonTerms()
	return l
}

func signature(terms []term) string {
	key := make([]byte, 0, 3*len(terms))
	for _, t := range terms {
		key = append(binary.AppendUvarint(key, uint64(t.id)), byte(t.marks&target))
	}
	return string(key)
}

// discountCommonTerms lowers the weight of what more than two groups say, since that is the listing's template.
func (l *listing) discountCommonTerms() {
	for _, g := range l.groups {
		for i := range g.terms {
			t := &g.terms[i]
			n := len(l.holders[t.id])
			if t.weight /= commonness(n); n > max(fewestInHouse, len(l.groups)/2) {
				t.marks |= housed
			}
			g.weight += t.weight
		}
	}
}

// commonness is what the weight of a term with this many holders is divided by.
func commonness(holders int) float64 {
	if holders <= 2 {
		return 1
	}
	return 1 + math.Log2(float64(holders)/2)/2
}

// candidates yields, once each, the pairs of groups that share a rare term.
func (l *listing) candidates() iter.Seq2[*group, *group] {
	return func(yield func(a, b *group) bool) {
		postings := make([][]*group, len(l.holders))
		lastPairedWith := make([]*group, len(l.groups))
		for _, g := range l.groups {
			for _, id := range l.rarestSharedTerms(g) {
				earlier := postings[id]
				postings[id] = append(earlier, g)
				for _, other := range earlier[max(0, len(earlier)-neighbours):] {
					if lastPairedWith[other.id] == g {
						continue
					}
					lastPairedWith[other.id] = g
					if !yield(other, g) {
						return
					}
				}
			}
		}
	}
}

func (l *listing) rarestSharedTerms(g *group) []int {
	ids := make([]int, 0, len(g.terms))
	for _, t := range g.terms {
		if len(l.holders[t.id]) > 1 && t.weight > fillerWeight {
			ids = append(ids, t.id)
		}
	}
	slices.SortFunc(ids, func(a, b int) int { return cmp.Or(len(l.holders[a])-len(l.holders[b]), a-b) })
	return ids[:min(len(ids), indexedTerms)]
}
