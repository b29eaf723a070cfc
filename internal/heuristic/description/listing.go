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

// group is the descriptions that have the same terms.
type group struct {
	id      int
	members []int
	// terms are sorted by id.
	terms []term
	// weight is the sum over the terms.
	weight float64
}

type listing struct {
	groups []*group
	// groupOf is nil for an empty text.
	groupOf []*group
	// frequency counts the groups that hold each term.
	frequency []int
}

func newListing(texts []string) *listing {
	l := &listing{groupOf: make([]*group, len(texts))}
	ids, scratch := map[string]int{}, map[string]int{}
	byText, byTerms := map[string]*group{}, map[string]*group{}
	for i, text := range texts {
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		g := byText[text]
		if g == nil {
			terms := readTerms(text, scratch)
			number(terms, ids)
			key := signature(terms)
			if g = byTerms[key]; g == nil {
				g = &group{id: len(l.groups), terms: terms}
				l.groups, byTerms[key] = append(l.groups, g), g
			}
			byText[text] = g
		}
		l.groupOf[i], g.members = g, append(g.members, i)
	}
	l.discountCommonTerms(len(ids))
	return l
}

// number gives each term its id, and sorts by it.
func number(terms []term, ids map[string]int) {
	for i := range terms {
		id, known := ids[terms[i].key]
		if !known {
			id = len(ids)
			ids[terms[i].key] = id
		}
		terms[i].id = id
	}
	slices.SortFunc(terms, func(a, b term) int { return a.id - b.id })
}

func signature(terms []term) string {
	key := make([]byte, 0, 3*len(terms))
	for _, t := range terms {
		key = append(binary.AppendUvarint(key, uint64(t.id)), byte(t.marks&target))
	}
	return string(key)
}

// discountCommonTerms lowers the weight of what more than two groups say, since that is the listing's template.
func (l *listing) discountCommonTerms(terms int) {
	l.frequency = make([]int, terms)
	for _, g := range l.groups {
		for _, t := range g.terms {
			l.frequency[t.id]++
		}
	}
	for _, g := range l.groups {
		for i := range g.terms {
			t := &g.terms[i]
			if n := l.frequency[t.id]; n > 2 {
				t.weight /= 1 + math.Log2(float64(n)/2)/2
			}
			g.weight += t.weight
		}
	}
}

// candidates yields, once each, the pairs of groups that share a rare term.
func (l *listing) candidates() iter.Seq2[*group, *group] {
	return func(yield func(a, b *group) bool) {
		postings := make([][]*group, len(l.frequency))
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
		if l.frequency[t.id] > 1 && t.weight > fillerWeight {
			ids = append(ids, t.id)
		}
	}
	slices.SortFunc(ids, func(a, b int) int { return cmp.Or(l.frequency[a]-l.frequency[b], a-b) })
	return ids[:min(len(ids), indexedTerms)]
}
