package reference

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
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
	for i, name := range d.candidates(p) {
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
	if result.state > beyond && d.neighbourIn(p) != "" && d.folder.Exists(d.parent, afterSkillsFolder(p.path)) {
		return d.find("../" + afterSkillsFolder(p.path))
	}
	return result
}

// neighbourIn returns the skill beside this one that p goes through, or "".
func (d *document) neighbourIn(p pointer) string {
	rest := afterSkillsFolder(p.path)
	other, file, _ := strings.Cut(rest, "/")
	isPlainly := rest != p.path || p.origin == FromHere && file != "" && (strings.Contains(other, "-") || isConventional(topFolder(file))) // a skill may be named like a project's folder
	if isPlainly && !p.isAnchored() && !climbs(rest) && other != d.folder.Name() && d.folder.MayLieAbove(other) && d.folder.Exists(d.parent, other+"/SKILL.md") {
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
	if !climbs(t.dir) {
		t.entries, _ = d.folder.List(t.dir)
	} else if root, full := d.folder.Repository, path.Join(d.folder.Dir, t.dir); root == "" || root == "." || strings.HasPrefix(full+"/", root+"/") { // what lies around a checkout is no sign of anything
		t.entries = d.folder.EntriesOf(full)
	}
	t.entries = t.entries[:min(len(t.entries), maxGuesses)]
	return t
}

// candidates returns the paths from the skill's folder that p may mean, likeliest first. Some are "".
func (d *document) candidates(p pointer) [4]string {
	inSubSkill := ""
	if d.subSkill != "" && (p.origin == FromHere || p.origin == FromSkill && !p.isLong) {
		inSubSkill = bundle.Join(d.subSkill, p.path)
	}
	switch {
	case p.origin == FromMachine || p.origin == fromUnknown:
		return [4]string{p.inside}
	case p.origin == FromHere && d.dir != ".":
		return [4]string{bundle.Join(d.dir, p.path), p.path, p.inside, inSubSkill}
	}
	return [4]string{p.path, p.inside, inSubSkill}
}

// subSkillAround returns the nearest folder from dir upwards that is laid out as a skill, with scripts, references or a page of its own name, or "".
func (a *analysis) subSkillAround(dir string) string {
	for ; dir != "."; dir = bundle.Parent(dir) {
		if name := path.Base(dir); !isConventional(name) && (a.has(dir+"/"+name+".md") || len(a.startingWith(dir+"/scripts/"))+len(a.startingWith(dir+"/references/")) > 0) {
			return dir
		}
	}
	return ""
}

func (a *analysis) find(name string) target {
	full := name
	if a.has(name) {
		return target{state: bundled, asked: name, actual: name}
	}
	if climbs(name) {
		if full = path.Join(a.folder.Dir, name); climbs(full) {
			return target{state: beyond, asked: name, actual: full}
		}
		if strings.HasPrefix(full, a.folder.Dir) && !climbs(a.fromSkill(full)) { // out and in again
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
	if climbs(name) || !a.folder.MayLieAbove(name) {
		return target{}, false
	}
	for _, dir := range a.folder.Above() {
		if a.folder.Exists(dir, name) {
			full := bundle.Join(dir, name)
			if strings.HasPrefix(full+"/", a.folder.Dir+"/") {
				return a.find(a.fromSkill(full)), true
			}
			return target{state: beyond, asked: name, actual: full, from: dir}, true
		}
	}
	return target{}, false
}

// isThereOnceInstalled reports whether a missing file lies in a submodule that is not checked out or beside the SKILL.md that this one links to, or has another name until it is installed.
func (d *document) isThereOnceInstalled(m Mention) bool {
	full := path.Join(d.folder.Dir, m.target.asked)
	if m.target.state == absent && (d.folder.AwaitsSubmodule(full) || d.folder.AwaitsSubmodule(path.Join(d.folder.Repository, m.pointer.path))) {
		return true
	}
	if entry, _ := d.folder.Find(d.file.Path); d.isSkillFile && entry.Linked {
		original, err := fs.ReadLink(d.folder.FS, path.Join(d.folder.Dir, d.file.Path))
		if entry, ok := d.folder.Find(path.Join(path.Dir(filepath.ToSlash(original)), m.pointer.path)); err == nil && ok && entry.Exact {
			return true
		}
	}
	entries := d.folder.EntriesOf(path.Join(full, ".."))
	return len(entries) <= maxGuesses && bundle.HasSourceOf(entries, path.Base(m.target.asked))
}

// isNeverCommitted reports whether git ignores a file. A stock ignore file may hide scripts/lib/ by accident, so a script that no build makes counts only if its whole skill is ignored.
// Nor does a path that climbs past the neighbours to where any name is ignored: with a step too few it lands under ".claude/*".
func (a *analysis) isNeverCommitted(dead target, name string) bool {
	if other, isBeside := strings.CutPrefix(name, "../"); isBeside && oneOf(handWritten, extension(name)) && !climbs(other) {
		name = path.Join("..", topFolder(other), "SKILL.md")
	}
	full := path.Join(a.folder.Dir, name)
	if a.folder.Ignored == nil || climbs(full) || oneOf(handWritten, extension(name)) {
		return false
	}
	return a.folder.Ignored(full) && (!strings.HasPrefix(dead.asked, "../../") || !a.folder.Ignored(path.Join(full, "../any")))
}

func (a *analysis) hasFolder(name string) bool {
	entry, ok := a.folder.Find(name)
	return ok && entry.IsDir && entry.Exact && entry.Path != "."
}
