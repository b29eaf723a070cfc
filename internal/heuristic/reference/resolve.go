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

// candidates returns the paths from the skill's folder that p may mean: from the document, from the skill, and from the part of a router that holds the document. Some are "".
func (d *document) candidates(p pointer) (names [4]string) {
	if p.origin == FromMachine || p.origin == fromUnknown {
		return [4]string{p.inside}
	}
	if names = [4]string{p.path, p.inside}; p.origin == FromHere && d.dir != "." {
		names = [4]string{bundle.Join(d.dir, p.path), p.path, p.inside}
	}
	if d.subSkill != "" && (p.origin == FromHere || p.origin == FromSkill && !p.isLong) {
		names[3] = bundle.Join(d.subSkill, p.path)
	}
	return names
}

// findInside returns the best of the candidates.
func (d *document) findInside(p pointer) target {
	best := target{state: absent, asked: p.path}
	for i, name := range d.candidates(p) {
		if name != "" && best.state > beyond {
			if found := d.find(name); i == 0 || found.state < best.state {
				best = found
			}
		}
	}
	return best
}

// resolve goes on from what findInside gave: to each folder above, and then to the neighbour that p goes through.
func (d *document) resolve(p pointer, found target) target {
	if p.origin == fromUnknown {
		found = target{state: absent, asked: p.path}
	} else if found.state > beyond && (p.origin == FromHere || p.origin == FromPlugin) {
		if above := d.findAbove(p.path); above.state == beyond {
			return above
		}
	}
	if found.state > beyond && d.neighbourIn(p) != "" && d.folder.Exists(d.parent, afterSkillsFolder(p.path)) {
		return d.find("../" + afterSkillsFolder(p.path))
	}
	return found
}

// find looks name up from the skill's folder.
func (a *analysis) find(name string) target {
	full := name
	if a.holds(name) {
		return target{state: bundled, asked: name, actual: name}
	} else if climbs(name) {
		if full = path.Join(a.folder.Dir, name); strings.HasPrefix(full, a.folder.Dir) && !climbs(a.fromSkill(full)) { // out and in again
			name = a.fromSkill(full)
		}
	}
	switch entry, ok := a.folder.Find(name); {
	case climbs(full), ok && entry.Exact && climbs(name):
		return target{state: beyond, asked: name, actual: full, isDir: entry.IsDir}
	case !ok:
		return target{state: absent, asked: name}
	case !entry.Exact:
		return target{state: wrongCase, asked: name, actual: entry.Path, isDir: entry.IsDir}
	default:
		return target{state: bundled, asked: name, actual: entry.Path, isDir: entry.IsDir}
	}
}

// findAbove tries name from each folder above the skill, as far as the repository's root when there is one.
// The agent may be started in any of them: the root, a package of a monorepo, a plugin.
func (a *analysis) findAbove(name string) target {
	if !climbs(name) && a.folder.MayLieAbove(name) {
		for _, dir := range a.folder.Above() {
			if full := bundle.Join(dir, name); !strings.HasPrefix(full+"/", a.folder.Dir+"/") && a.folder.Exists(dir, name) {
				return target{state: beyond, asked: name, actual: full, from: dir}
			}
		}
	}
	return target{state: absent}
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
	dir     string // the last folder that is there, from the skill's folder
	rest    string // the steps that are not
	from    string // the folder above the skill that dir was found from
	entries []fs.DirEntry
}

func (t trail) isAtHome() bool { return t.dir != "." && !climbs(t.dir) }

// trailOf resolves ever shorter starts of p.
func (d *document) trailOf(p pointer) trail {
	p.path = d.withoutOwnName(p)
	t := trail{dir: ".", rest: p.path}
	for start := p; strings.Contains(start.path, "/") && t.dir == "."; {
		start.path, start.inside = start.path[:strings.LastIndexByte(start.path, '/')], ""
		if found := d.resolve(start, d.findInside(start)); found.state == bundled {
			t = trail{dir: found.actual, rest: p.path[len(start.path)+1:]}
		} else if found.state == beyond {
			t = trail{dir: d.fromSkill(found.actual), rest: p.path[len(start.path)+1:], from: found.from}
		}
	}
	if !climbs(t.dir) {
		t.entries, _ = d.folder.List(t.dir)
	} else if root, full := d.folder.Repository, bundle.Join(d.folder.Dir, t.dir); root == "" || root == "." || strings.HasPrefix(full+"/", root+"/") { // what lies around a checkout is no sign of anything
		t.entries = d.folder.EntriesOf(full)
	}
	t.entries = t.entries[:min(len(t.entries), maxGuesses)]
	return t
}

// subSkillAround returns the nearest folder from dir upwards that is laid out as a skill, with scripts, references or a page of its own name, or "".
func (a *analysis) subSkillAround(dir string) string {
	for ; dir != "."; dir = bundle.Parent(dir) {
		if name := path.Base(dir); !isConventional(name) && (a.holds(dir+"/"+name+".md") || len(a.startingWith(dir+"/scripts/"))+len(a.startingWith(dir+"/references/")) > 0) {
			return dir
		}
	}
	return ""
}

// fromSkill turns a path of the file system into one from the skill's folder.
func (a *analysis) fromSkill(full string) string {
	relative, _ := filepath.Rel(a.folder.Dir, full) // both start at the same root
	return filepath.ToSlash(relative)
}

// isThereOnceInstalled reports whether a missing file lies in a submodule that is not checked out, in a plugin inside the skill
// or beside the SKILL.md that this one links to, or has another name until it is installed.
func (d *document) isThereOnceInstalled(m Mention) bool {
	full := path.Join(d.folder.Dir, m.target.asked)
	if entry, _ := d.folder.Find(d.file.Path); d.isSkillFile && entry.Linked {
		if original, err := fs.ReadLink(d.folder.FS, path.Join(d.folder.Dir, d.file.Path)); err == nil && d.find(path.Join(filepath.ToSlash(original), "..", m.Path)).state <= beyond {
			return true
		}
	}
	entries := d.folder.EntriesOf(path.Dir(full))
	return m.target.state == absent && (d.folder.AwaitsSubmodule(full) || d.folder.AwaitsSubmodule(path.Join(d.folder.Repository, m.pointer.path))) ||
		m.Origin == FromPlugin && d.holds(path.Join(d.dir, "..", m.Path)) || len(entries) <= maxGuesses && bundle.HasSourceOf(entries, path.Base(full))
}

// isNeverCommitted reports whether git ignores a file. A stock ignore file may hide scripts/lib/ by accident, so a script that no build makes counts only if its whole skill is ignored.
// Nor does a path that climbs past the neighbours to where any name is ignored: with a step too few it lands under ".claude/*".
func (a *analysis) isNeverCommitted(dead target, name string) bool {
	if other, isBeside := strings.CutPrefix(name, "../"); isBeside && oneOf(handWritten, extension(name)) && !climbs(other) {
		name = path.Join("..", topFolder(other), "SKILL.md")
	}
	full := path.Join(a.folder.Dir, name)
	return a.folder.Ignored != nil && !climbs(full) && !oneOf(handWritten, extension(name)) && a.folder.Ignored(full) &&
		(!strings.HasPrefix(dead.asked, "../../") || !a.folder.Ignored(path.Join(full, "../any")))
}

func (a *analysis) hasFolder(name string) bool { return name != "" && a.find(name).isDir }
