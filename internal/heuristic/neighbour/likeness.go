package neighbour

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
)

// roster is names, arranged for finding the one that is like another.
type roster struct {
	size    int
	byShape map[shape][]spelling
	// byPattern has each name under its patterns, and under what is left of it without its first or its last word.
	byPattern map[string][]string
}

// shape is a length, with a first or a last letter. Names that differ at both ends are not alike.
type shape struct {
	length      int32
	first, last uint16
}

func shapesOf(name string, length int) [2]shape {
	return [2]shape{{length: int32(length), first: uint16(name[0] | 0x20)}, {length: int32(length), last: uint16(name[len(name)-1] | 0x20)}}
}

type spelling struct {
	name    string
	letters uint32
}

func rosterWith(parts []*part, takes func(*part) bool) *roster {
	var names []string
	for _, p := range parts {
		if takes(p) {
			names = append(names, p.name)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	r := &roster{size: len(names), byShape: make(map[shape][]spelling, len(names)), byPattern: make(map[string][]string, 3*len(names))}
	for _, name := range names {
		spelt := spelling{name, lettersOf(name)}
		for _, shape := range shapesOf(name, len(name)) {
			r.byShape[shape] = append(r.byShape[shape], spelt)
		}
		keys := slices.Collect(patternsOf(name))
		if first := firstWord(name); first != "" {
			keys = append(keys, name[len(first):], name[:strings.LastIndexByte(name, '-')])
		}
		for _, key := range keys {
			r.byPattern[key] = append(r.byPattern[key], name)
		}
	}
	return r
}

// lettersOf has a bit for each letter from a to z that name holds, in either case.
func lettersOf(name string) (letters uint32) {
	for _, c := range []byte(strings.ToLower(name)) {
		if isSmall(c) {
			letters |= 1 << (c - 'a')
		}
	}
	return letters
}

// leastEdits rules out most pairs cheaply: each letter that only one of two names has takes an edit.
func leastEdits(a, b uint32) int { return max(bits.OnesCount32(a&^b), bits.OnesCount32(b&^a)) }

// patternsOf yields a name of three words or more with each word in turn replaced by a slash, which no name holds.
func patternsOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if strings.Count(name, "-") < 2 {
			return
		}
		at := 0
		for word := range strings.SplitSeq(name, "-") {
			if !yield(name[:at] + "/" + name[at+len(word):]) {
				return
			}
			at += len(word) + 1
		}
	}
}

// misspelt returns the name other than own that name is a slip for, and by how many edits.
func (r *roster) misspelt(name, own string) (string, int) {
	var others []string
	mostEdits, letters := min(2, len(name)/5), lettersOf(name)
	for length := len(name) - 2; length <= len(name)+2; length++ {
		for _, shape := range shapesOf(name, length) {
			for _, other := range r.byShape[shape] {
				if leastEdits(other.letters, letters) <= mostEdits && other.name != own {
					others = append(others, other.name)
				}
			}
		}
	}
	slices.Sort(others) // the first of equals wins
	if other, edits := suggest.Nearest(name, others); edits <= mostEdits {
		return other, edits
	}
	return "", 0
}

// hasSameWords is true of "book-ferry" and "BookFerry", which a model takes for one name.
func hasSameWords(a, b string) bool {
	joined := func(name string) string { return strings.ReplaceAll(strings.ReplaceAll(name, "-", ""), "_", "") }
	return strings.EqualFold(joined(a), joined(b))
}

// renamed returns the one name other than own that is name with a word added at either end, or with one word of three or more changed.
func (r *roster) renamed(name, own string) (found string) {
	for _, key := range slices.AppendSeq([]string{name}, patternsOf(name)) {
		for _, other := range r.byPattern[key] {
			switch {
			case other == own || other == name || other == found:
			case found != "":
				return ""
			default:
				found = other
			}
		}
	}
	return found
}

// hasKin reports whether two parts start with the first word of a name, or one with its first two.
func (k *known) hasKin(name string) bool {
	one, two := openingWords(name)
	return one != "" && (k.openings[one] > 1 || two != one && k.openings[two] > 0)
}

// openingWords returns a name up to and with its first hyphen, and likewise its second if it has one.
func openingWords(name string) (one, two string) {
	one = firstWord(name)
	return one, name[:len(one)+len(firstWord(name[len(one):]))]
}
