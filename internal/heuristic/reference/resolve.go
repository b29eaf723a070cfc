package reference

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

type state uint8

const (
	bundled   state = iota // in the skill's folder
	beyond                 // out of the skill's folder, and there or out of sight
	wrongCase              // there, but for its letter case
	absent
)

// target is what a pointer leads to.
type target struct {
	state  state
	asked  string // from the skill's folder
	actual string // asked as it is spelt on disk; for one that is beyond, its path in the file system
	from   string // the folder above the skill that it was found from
	isDir  bool
}

// resolve looks p up from the document, from the skill's folder, from each folder above, and in the neighbour that it goes through.
func (d *document) resolve(p pointer) target {
	result := target{state: absent, asked: p.path}
	for i, name := range p.candidates(d.dir) {
		if name != "" && result.state > beyond && p.origin != fromUnknown {
			if found := d.find(name); i == 0 || found.state < result.state {
				result = found
			}
		}
	}
	if result.state > beyond && (p.origin == FromHere || p.origin == FromPlugin) {
		if found, ok := d.findAbove(p.path); ok {
			return found
		}
	}
	if result.state > beyond && d.neighbourIn(p) != "" {
		if found := d.find("../" + afterSkillsFolder(p.path)); found.state == beyond {
			return found
		}
	}
	return result
}

// neighbourIn returns the skill beside this one that p goes through, or "".
func (d *document) neighbourIn(p pointer) string {
	rest := afterSkillsFolder(p.path)
	other, file, _ := strings.Cut(rest, "/")
	isPlainly := rest != p.path || p.origin == FromHere && file != "" && (strings.Contains(other, "-") || isConventional(topFolder(file))) // a skill may be named like a project's folder
	if isPlainly && !p.isAnchored() && !climbs(rest) && other != d.folder.Name() && d.exists(path.Dir(d.folder.Dir), other+"/SKILL.md") {
		return other
	}
	return ""
}

// trail is how far a dead path gets.
type trail struct {
	dir       string // the last folder that is there, from the skill's folder
	rest      string // the steps that are not
	from      string // the folder above the skill that dir was found from
	entries   []fs.DirEntry
	neighbour string // the skill that it goes through
}

func (t trail) isAtHome() bool { return t.dir != "." && !climbs(t.dir) }

// trailOf resolves ever shorter starts of p.
func (d *document) trailOf(p pointer) trail {
	t := trail{dir: ".", rest: d.withoutOwnName(p), neighbour: d.neighbourIn(p)}
	for start := p; strings.Contains(start.path, "/") && t.dir == "."; {
		start.path, start.inside = start.path[:strings.LastIndexByte(start.path, '/')], ""
		if found := d.resolve(start); found.state == bundled {
			t.dir, t.rest = found.actual, p.path[len(start.path)+1:]
		} else if found.state == beyond {
			t.dir, t.rest, t.from = d.fromSkill(found.actual), p.path[len(start.path)+1:], found.from
		}
	}
	if full := path.Join(d.folder.Dir, t.dir); !climbs(t.dir) {
		t.entries, _ = d.folder.List(t.dir)
	} else if root := d.folder.Repository; root == "" || root == "." || strings.HasPrefix(full+"/", root+"/") { // what lies around a checkout is no sign of anything
		t.entries = entriesOf(d.folder, full)
	}
	t.entries = t.entries[:min(len(t.entries), maxGuesses)]
	return t
}

// candidates returns the paths from the skill's folder that p may mean, likeliest first. Some are "".
func (p pointer) candidates(dir string) [3]string {
	switch {
	case p.origin == FromMachine || p.origin == fromUnknown:
		return [3]string{p.inside}
	case p.origin == FromHere && dir != ".":
		return [3]string{path.Join(dir, p.path), p.path, p.inside}
	}
	return [3]string{p.path, p.inside}
}

func (a *analysis) find(name string) target {
	full := name
	if a.has(name) {
		return target{state: bundled, asked: name, actual: name}
	}
	if first, _, _ := strings.Cut(name, "/"); first != "" && isAlphanumeric(first[0]) && source.IsASCII(first) && !a.steps[stepKey(first)] {
		return target{state: absent, asked: name}
	}
	if climbs(name) {
		if full = path.Join(a.folder.Dir, name); climbs(full) {
			return target{state: beyond, asked: name, actual: full}
		}
		if strings.HasPrefix(full+"/", a.folder.Dir+"/") { // out and in again
			name = a.fromSkill(full)
		}
	}
	entry, ok := a.folder.Find(name)
	found := target{state: bundled, asked: name, actual: entry.Path, isDir: entry.IsDir}
	switch {
	case !ok:
		found.state = absent
	case !entry.Exact:
		found.state = wrongCase
	case climbs(name):
		found.state, found.actual = beyond, full
	}
	return found
}

// fromSkill turns a path of the file system into one from the skill's folder.
func (a *analysis) fromSkill(full string) string {
	relative, _ := filepath.Rel(a.folder.Dir, full) // both start at the same root
	return filepath.ToSlash(relative)
}

// findAbove tries name from each folder above the skill, as far as the repository's root when there is one.
// The agent may be started in any of them: the root, a package of a monorepo, a plugin.
func (a *analysis) findAbove(name string) (target, bool) {
	const nearby = 2 // the skills folder, and the one that holds it
	for dir, steps := a.folder.Dir, 0; dir != "." && dir != a.folder.Repository && !climbs(name); steps++ {
		dir = parentOf(dir)
		if steps == nearby && a.folder.Repository == "" && !mayLieAtOrAbove(a.folder, dir, name) {
			break
		}
		if a.exists(dir, name) {
			if inside := a.fromSkill(path.Join(dir, name)); !climbs(inside) {
				return a.find(inside), true
			}
			return target{state: beyond, asked: name, actual: path.Join(dir, name), from: dir}, true
		}
	}
	return target{}, false
}

func parentOf(dir string) string { return cmp.Or(dir[:max(0, strings.LastIndexByte(dir, '/'))], ".") }

// mayLieAtOrAbove asks for the first step of name, which spares a run outside a repository the listing of large folders such as the home folder.
func mayLieAtOrAbove(folder *bundle.Folder, dir, name string) bool {
	type key struct{ dir, step string }
	step, _, _ := strings.Cut(name, "/")
	return !source.IsASCII(step) || bundle.Once(folder.Shared, key{dir, step}, func() bool {
		_, err := fs.Lstat(folder.FS, path.Join(dir, step))
		return err == nil || dir != "." && mayLieAtOrAbove(folder, parentOf(dir), step)
	})
}

type entriesKey string

// entriesOf lists a folder of the file system, once for all skills.
func entriesOf(folder *bundle.Folder, dir string) []fs.DirEntry {
	return bundle.Once(folder.Shared, entriesKey(dir), func() []fs.DirEntry {
		entries, _ := fs.ReadDir(folder.FS, dir) // what cannot be listed holds nothing to find
		return entries
	})
}

// exists looks name up from dir. Its first step is seldom there, and only an accented one can be spelt in two ways.
func (a *analysis) exists(dir, name string) bool {
	first, _, _ := strings.Cut(name, "/")
	entries, ok := a.listed[dir]
	if !ok {
		entries = entriesOf(a.folder, dir)
		a.listed[dir] = entries
	}
	if _, isThere := bundle.FindEntry(entries, first); !isThere && first != "." && source.IsASCII(first) {
		return false
	}
	entry, ok := a.folder.FindFrom(dir, name)
	return ok && entry.Exact
}

// isThereOnceInstalled reports whether a missing file lies beside the SKILL.md that this one links to, or has another name until it is installed.
func (d *document) isThereOnceInstalled(m Mention) bool {
	if entry, _ := d.folder.Find(d.file.Path); d.isSkillFile && entry.Linked {
		original, err := fs.ReadLink(d.folder.FS, path.Join(d.folder.Dir, d.file.Path))
		if entry, ok := d.folder.Find(path.Join(path.Dir(filepath.ToSlash(original)), m.pointer.path)); err == nil && ok && entry.Exact {
			return true
		}
	}
	entries, _ := d.folder.List(path.Dir(m.target.asked)) // a folder that is missing too holds no such file
	return len(entries) <= maxGuesses && bundle.HasSourceOf(entries, path.Base(m.target.asked))
}

// isNeverCommitted reports whether git ignores a file. A stock ignore file may hide scripts/lib/ by accident, so a script that no build makes does not count.
func (a *analysis) isNeverCommitted(name string) bool {
	full := path.Join(a.folder.Dir, name)
	return a.folder.Ignored != nil && !climbs(full) && !oneOf(handWritten, extension(name)) && a.folder.Ignored(full)
}

func (a *analysis) hasFolder(name string) bool {
	entry, ok := a.folder.Find(name)
	return ok && entry.IsDir && entry.Exact && entry.Path != "."
}
