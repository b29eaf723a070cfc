package review

import (
	"cmp"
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

// A line or a mark that more texts than this share is a template's, and tells nothing. The bounds also keep the search linear.
const (
	mostWithLine = 32
	mostWithMark = 100 // a skill may be copied for each of many agents
)

// telling is how many bytes two texts are unlikely to share by chance.
const telling = 50

// feature is a line or a mark.
type feature struct {
	kind, text string
	isMark     bool
}

// features returns l's distinct lines and marks, and the bytes in those lines.
func (l likeness) features() (all map[feature]bool, size int) {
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

// candidate is a removed thing and an added one that it may have become, by their positions.
type candidate struct {
	from, to, nearness int
	score              float64
}

// renames returns what each removed thing became. The most alike are paired first.
func renames(removed, added []likeness) []candidate {
	all := candidates(removed, added)
	slices.SortFunc(all, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), b.nearness-a.nearness, a.from-b.from, a.to-b.to)
	})
	var chosen []candidate
	left, arrived := make([]bool, len(removed)), make([]bool, len(added))
	for _, c := range all {
		if !left[c.from] && !arrived[c.to] {
			left[c.from], arrived[c.to], chosen = true, true, append(chosen, c)
		}
	}
	// Copies too many for candidates to compare are paired in their order, which a move of them all keeps.
	copies := map[[2]string][]int{}
	for to, l := range added {
		if key := [2]string{l.kind, l.text}; !arrived[to] && l.text != "" {
			copies[key] = append(copies[key], to)
		}
	}
	for from, l := range removed {
		if key := [2]string{l.kind, l.text}; !left[from] && len(copies[key]) > 0 {
			chosen, copies[key] = append(chosen, candidate{from: from, to: copies[key][0]}), copies[key][1:]
		}
	}
	return chosen
}

// candidates returns the pairs that share a mark or, as for git, half their text, or of which the new one holds most of the old.
func candidates(removed, added []likeness) (found []candidate) {
	holders, sizes := map[feature][]int{}, make([]int, len(added))
	for to, l := range added {
		features, size := l.features()
		for f := range features {
			holders[f] = append(holders[f], to)
		}
		sizes[to] = size
	}
	for from, l := range removed {
		features, size := l.features()
		shares := map[int]struct{ marks, bytes int }{} // by the added one's position
		for f := range features {
			if len(holders[f]) > mostWithMark || len(holders[f]) > mostWithLine && !f.isMark {
				continue
			}
			for _, to := range holders[f] {
				shared := shares[to]
				if f.isMark {
					shared.marks++
				} else {
					shared.bytes += len(f.text)
				}
				shares[to] = shared
			}
		}
		for to, shared := range shares {
			score := float64(shared.marks) + float64(shared.bytes)/float64(max(size, sizes[to], 1))
			if score >= 0.5 || shared.bytes >= telling && 10*shared.bytes >= 8*size {
				found = append(found, candidate{from, to, nearness(l.path, added[to].path), score})
			}
		}
	}
	return found
}

// nearness counts the folder names that two paths share, which tells apart the copies of one skill.
func nearness(a, b string) int {
	steps := strings.Split(b, "/")
	return len(slices.DeleteFunc(strings.Split(a, "/"), func(step string) bool { return !slices.Contains(steps, step) }))
}

// movedFiles returns the new path of each file that was renamed within a skill. Paths start at its folder.
func (p *pair) movedFiles() map[string]string {
	if p.before == nil || p.after == nil || p.moved != nil {
		return p.moved
	}
	onlyIn := func(it, other *item) (files []likeness) {
		for _, name := range it.changed {
			if file := disk.Relative(it.Dir, name); exists(it.FS, name) && !exists(other.FS, path.Join(other.Dir, file)) {
				files = append(files, likeness{path: file, text: readText(it.FS, name), marks: []string{strings.ToLower(path.Base(file))}})
			}
		}
		return files
	}
	p.moved = map[string]string{}
	if added := onlyIn(p.after, p.before); len(added) > 0 {
		removed := onlyIn(p.before, p.after)
		for _, rename := range renames(removed, added) {
			p.moved[removed[rename.from].path] = added[rename.to].path
		}
	}
	return p.moved
}

// pairMoved pairs what only the base has with what only the working tree has.
func (c *comparison) pairMoved() {
	onlyIn := func(s, other *side) (items []*item, likenesses []likeness) {
		for _, it := range s.items {
			if twin := other.at(it.Dir, it.Manifest); twin == nil || len(it.changed) > 0 && (it.read() == nil) != (twin.read() == nil) {
				items, likenesses = append(items, it), append(likenesses, it.likeness())
			}
		}
		return items, likenesses
	}
	removed, old := onlyIn(c.before, c.after)
	added, fresh := onlyIn(c.after, c.before)
	for _, rename := range renames(old, fresh) {
		c.join(removed[rename.from], added[rename.to], touched)
	}
	for _, it := range removed {
		if it.pair == nil {
			c.join(it, nil, touched)
		}
	}
	for _, it := range added {
		if it.pair == nil {
			c.join(nil, it, touched)
		}
	}
}

func (it *item) likeness() likeness {
	s := it.read()
	if s == nil {
		return likeness{kind: cmp.Or(it.Manifest, "none"), path: it.Dir, text: readText(it.FS, it.path()), marks: []string{path.Base(it.Dir)}}
	}
	// A rename often rewrites the frontmatter, so it counts only where the body says too little.
	text := s.Body().Of(s.File.Text)
	if len(text) < telling {
		text = s.File.Text
	}
	return likeness{path: it.Dir, text: text, marks: []string{path.Base(it.Dir), it.field("name").Str(), it.field("description").Str()}}
}
