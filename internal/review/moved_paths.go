package review

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// deadPath is one path that leads nowhere. fault is its own fingerprint, and finding that of the finding which stands for it.
type deadPath struct{ file, written, fault, finding string }

// meanings returns where the path leads from its file, as a link does, and from the skill's folder, as one in text does.
func (d deadPath) meanings() []string {
	return []string{path.Join(path.Dir(d.file), d.written), path.Clean(d.written)}
}

func (it *item) deadPaths() (all []deadPath) {
	for _, f := range it.findings {
		if f.Rule != "reference-missing" {
			continue
		}
		all = append(all, deadPath{disk.Relative(it.Dir, f.Path), plainPath(f.Excerpt.Marked), f.Fingerprint, f.Fingerprint})
		for _, part := range f.Engine.Parts {
			all = append(all, deadPath{part.File, part.Subject, part.Fingerprint(f.Rule), f.Fingerprint})
		}
	}
	return all
}

// plainPath returns a path as it is written, without quotes, escapes or anchor.
func plainPath(marked string) string {
	written, _, _ := strings.Cut(strings.Trim(marked, "\"'`<>"), "#")
	if plain, err := url.PathUnescape(written); err == nil {
		return plain
	}
	return written
}

// movedDeadPaths returns the old finding for each dead path that the change took from one file to another.
// Its spelling, its message and the paths that it is folded with may all differ there.
func (p *pair) movedDeadPaths() map[string]string {
	if p.before == nil || p.after == nil || len(p.after.changed) == 0 {
		return nil
	}
	isOld, leadingTo := map[string]bool{}, map[string][]deadPath{}
	for _, old := range p.before.deadPaths() {
		isOld[old.fault] = true
		for _, place := range old.meanings() {
			leadingTo[place] = append(leadingTo[place], old)
		}
	}
	lost := map[string]map[string]int{} // by file, how many times fewer it has each word
	hasLeft := func(old deadPath) bool {
		if lost[old.file] == nil {
			lost[old.file] = map[string]int{}
			for it, step := range map[*item]int{p.before: 1, p.after: -1} {
				for _, word := range wordsOf(strings.ReplaceAll(readText(it.FS, path.Join(it.Dir, old.file)), "%20", " ")) {
					lost[old.file][word] += step
				}
			}
		}
		return !slices.ContainsFunc(wordsOf(path.Base(old.written)), func(word string) bool { return lost[old.file][word] <= 0 })
	}
	moved := map[string]string{}
	for _, now := range p.after.deadPaths() {
		if isOld[now.fault] {
			continue
		}
		for _, place := range now.meanings() {
			if i := slices.IndexFunc(leadingTo[place], hasLeft); i >= 0 {
				moved[now.fault] = leadingTo[place][i].finding
				break
			}
		}
	}
	return moved
}
