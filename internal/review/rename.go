package review

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// likeness is what a rename is recognised by.
type likeness struct {
	kind       string // only two of one kind can be the same thing
	path, text string
	// marks are a name or the like. To share one is enough.
	marks []string
}

// mostHolders is how many texts may share a line before it counts as a template's, which also keeps the search linear.
const mostHolders = 32

// telling is how many bytes two texts are unlikely to share by chance.
const telling = 50

// renames yields the positions of each removed thing and the added one that it became.
// They share a mark or, as for git, half their text; or the new one holds most of the old. The most alike are paired first.
func renames(removed, added []likeness) iter.Seq2[int, int] {
	type feature struct {
		kind, text string
		isMark     bool
	}
	features := func(l likeness) (all map[feature]bool, size int) {
		all = map[feature]bool{}
		for line := range strings.Lines(l.text) {
			if f := (feature{l.kind, strings.TrimSpace(line), false}); !all[f] && strings.Trim(f.text, "-") != "" {
				all[f], size = true, size+len(f.text)
			}
		}
		for _, mark := range l.marks {
			if mark != "" {
				all[feature{l.kind, mark, true}] = true
			}
		}
		return all, size
	}
	holders, sizes := map[feature][]int{}, make([]int, len(added))
	for to, l := range added {
		var all map[feature]bool
		all, sizes[to] = features(l)
		for f := range all {
			holders[f] = append(holders[f], to)
		}
	}
	type candidate struct {
		from, to, nearness int
		score              float64
	}
	var candidates []candidate
	for from, l := range removed {
		all, size := features(l)
		scores := map[int]struct{ marks, bytes int }{}
		for f := range all {
			if len(holders[f]) > mostHolders && !f.isMark {
				continue
			}
			for _, to := range holders[f] {
				shared := scores[to]
				if f.isMark {
					shared.marks++
				} else {
					shared.bytes += len(f.text)
				}
				scores[to] = shared
			}
		}
		for to, shared := range scores {
			score := float64(shared.marks) + float64(shared.bytes)/float64(max(size, sizes[to], 1))
			if score >= 0.5 || shared.bytes >= telling && 10*shared.bytes >= 8*size {
				candidates = append(candidates, candidate{from, to, nearness(l.path, added[to].path), score})
			}
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), b.nearness-a.nearness, a.from-b.from, a.to-b.to)
	})
	return func(yield func(from, to int) bool) {
		left, arrived := make([]bool, len(removed)), make([]bool, len(added))
		for _, c := range candidates {
			if !left[c.from] && !arrived[c.to] {
				if left[c.from], arrived[c.to] = true, true; !yield(c.from, c.to) {
					return
				}
			}
		}
	}
}

// nearness counts the folder names that two paths share, which tells apart the copies of one skill.
func nearness(a, b string) int {
	steps := strings.Split(b, "/")
	return len(slices.DeleteFunc(strings.Split(a, "/"), func(step string) bool { return !slices.Contains(steps, step) }))
}

// movedFiles returns the new path of each file that was renamed within a skill. Paths start at its folder.
func (p *pair) movedFiles() map[string]string {
	if p.before == nil || p.after == nil {
		return nil
	}
	onlyIn := func(it, other *item) (files []likeness) {
		for _, name := range it.changed {
			if file := disk.Relative(it.Dir, name); exists(it.FS, name) && !exists(other.FS, path.Join(other.Dir, file)) {
				files = append(files, likeness{path: file, text: readText(it.FS, name), marks: []string{strings.ToLower(path.Base(file))}})
			}
		}
		return files
	}
	moved := map[string]string{}
	if added := onlyIn(p.after, p.before); len(added) > 0 {
		removed := onlyIn(p.before, p.after)
		for from, to := range renames(removed, added) {
			moved[removed[from].path] = added[to].path
		}
	}
	return moved
}
