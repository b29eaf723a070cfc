package proof

import (
	"cmp"
	"slices"
	"sort"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// mostReread bounds the bytes that are parsed again for one file, so that a file with thousands of faulty fixes is no trap.
// The fixes that are then still unproved count as failed.
const mostReread = 16 << 20

// Round returns, for each file that has any, fixes that can be made together and are proved so. Earlier ones come first.
// The rest are for a later round, when their findings have been raised again on the new text.
func (p *Prover) Round(fixes []*source.Fix) [][]*source.Fix {
	var round [][]*source.Fix
	done := map[string]bool{}
	for _, group := range p.groups(fixes) {
		name := group[0].File.Path
		for t := (trial{prover: p, together: true}); len(group) > 0 && !done[name] && t.reread < mostReread; {
			var batch []*source.Fix
			batch, group = apart(group)
			if t.try(batch); len(t.proven) > 0 {
				round, done[name] = append(round, t.proven), true
			}
		}
	}
	return round
}

// Each returns the fixes that are proved. As a rule that takes one parse of each file, however many there are.
func (p *Prover) Each(fixes []*source.Fix) map[*source.Fix]bool {
	proven := make(map[*source.Fix]bool, len(fixes))
	for _, group := range p.groups(fixes) {
		t := trial{prover: p}
		for len(group) > 0 && t.reread < mostReread {
			var batch []*source.Fix
			batch, group = apart(group)
			t.try(batch)
		}
		for _, fix := range t.proven {
			proven[fix] = true
		}
	}
	return proven
}

// groups sorts fixes by their file and their promise.
func (p *Prover) groups(fixes []*source.Fix) [][]*source.Fix {
	type key struct {
		file    string
		promise Promise
	}
	byKey := map[key][]*source.Fix{}
	var keys []key
	for _, fix := range fixes {
		k := key{fix.File.Path, p.PromiseOf(fix)}
		if byKey[k] == nil {
			keys = append(keys, k)
		}
		byKey[k] = append(byKey[k], fix)
	}
	slices.SortFunc(keys, func(a, b key) int { return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.promise, b.promise)) })
	groups := make([][]*source.Fix, len(keys))
	for i, k := range keys {
		groups[i] = byKey[k]
	}
	return groups
}

// trial finds the sound fixes of a batch by halving it.
type trial struct {
	prover   *Prover
	together bool // a fix must also hold beside those already proved
	proven   []*source.Fix
	reread   int
}

func (t *trial) try(batch []*source.Fix) {
	if t.reread >= mostReread {
		return
	}
	t.reread += len(batch[0].File.Text)
	checked := batch
	if t.together {
		checked = slices.Concat(t.proven, batch)
	}
	if t.prover.Check(checked...) == nil {
		t.proven = append(t.proven, batch...)
	} else if half := len(batch) / 2; half > 0 {
		t.try(batch[:half])
		t.try(batch[half:])
	}
}

// apart splits fixes into those whose edits touch no earlier one's, and the rest.
func apart(fixes []*source.Fix) (batch, rest []*source.Fix) {
	type claimed struct {
		source.Span
		appends bool
	}
	var taken []claimed // in order
	from := func(edit source.Edit) int {
		return sort.Search(len(taken), func(i int) bool { return taken[i].End >= edit.Start })
	}
	for _, fix := range fixes {
		if slices.ContainsFunc(fix.Edits, func(edit source.Edit) bool {
			i := from(edit)
			return i < len(taken) && taken[i].Start <= edit.End && (!fix.Appends || taken[i] != claimed{edit.Span, true})
		}) {
			rest = append(rest, fix)
			continue
		}
		batch = append(batch, fix)
		for _, edit := range fix.Edits {
			i := sort.Search(len(taken), func(i int) bool { return taken[i].End > edit.Start })
			taken = slices.Insert(taken, i, claimed{edit.Span, fix.Appends})
		}
	}
	return batch, rest
}
