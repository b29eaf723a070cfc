package description

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"unicode/utf8"
)

const (
	// The score is BM25, and these are its usual k1 and b.
	saturation = 1.2
	lengthBias = 0.75
	// nameWeight is how many mentions in the description a word of the name is worth.
	nameWeight = 2
	// Words also match by this many first letters, which stands in for a stemmer in other languages.
	sharedStart = 4
)

// Entry is a skill as a model is shown it.
type Entry struct{ Name, Description string }

// Match is a skill that shares words with a request.
type Match struct {
	// Index is the skill's position in the listing.
	Index int
	Score float64
}

// Ranker orders the skills of one listing by how many rare words they share with a request. It is safe for concurrent use.
type Ranker struct {
	index
	entries []Entry
}

// NewRanker indexes a listing.
func NewRanker(entries []Entry) *Ranker {
	r := &Ranker{entries: entries}
	lengths, total := make([]float64, len(entries)), 0.0
	for i, entry := range entries {
		for key, weight := range entry.keys() {
			r.add(r.id(key), i, weight)
			lengths[i] += weight
		}
		total += lengths[i]
	}
	size := float64(len(entries))
	for _, holders := range r.holders {
		rarity := math.Log(1 + (size-float64(len(holders))+0.5)/(float64(len(holders))+0.5))
		for i, h := range holders {
			length := 1 - lengthBias + lengthBias*lengths[h.text]*size/total
			holders[i].weight = rarity * h.weight / (h.weight + saturation*length)
		}
	}
	return r
}

// Rank returns the skills that share a word with the request, the closest first.
func (r *Ranker) Rank(request string) []Match {
	scores, seen := make([]float64, len(r.entries)), map[int]bool{}
	for key := range searchKeys(read(request).tokens) {
		if id, known := r.ids[key]; known && !seen[id] {
			seen[id] = true
			for _, h := range r.holders[id] {
				scores[h.text] += h.weight
			}
		}
	}
	var matches []Match
	for i, score := range scores {
		if score > 0 {
			matches = append(matches, Match{Index: i, Score: score})
		}
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches
}

// Shared returns the request's words, as written, that the entry has too.
func (e Entry) Shared(request string) []string {
	own := map[string]bool{}
	for key := range e.keys() {
		own[key] = true
	}
	var words []string
	for key, word := range searchKeys(read(request).tokens) {
		if own[key] && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

// keys yields what the entry is found under, with a weight for each mention.
func (e Entry) keys() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for key := range searchKeys(read(e.Name).tokens) {
			if !yield(key, nameWeight) {
				return
			}
		}
		for key := range searchKeys(read(e.Description).claims()) {
			if !yield(key, 1) {
				return
			}
		}
	}
}

// searchKeys yields the keys of each word that is not mere grammar, with the word as written.
func searchKeys(tokens []token) iter.Seq2[string, string] {
	return func(yield func(key, word string) bool) {
		for i := range tokens {
			t := &tokens[i]
			if t.class >= function {
				continue
			}
			for key := range t.keys() {
				if !yield(key, t.text) {
					return
				}
			}
			if !t.script.unspaced() && !yield(firstLetters(t.lower, sharedStart)+"-", t.text) {
				return
			}
		}
	}
}

// keys yields the word's root. Word boundaries in Chinese are unknown, so there it yields each pair of neighbours.
func (t *token) keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		if t.script != han || t.listed || utf8.RuneCountInString(t.text) <= 2 {
			yield(root(t.lower))
			return
		}
		previous, current := 0, 0
		for at, character := range t.text {
			previous, current = current, at
			if at > 0 && !yield(t.text[previous:at+utf8.RuneLen(character)]) {
				return
			}
		}
	}
}

func firstLetters(word string, count int) string {
	for at := range word {
		if count--; count < 0 {
			return word[:at]
		}
	}
	return word
}
