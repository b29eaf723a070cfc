package reference

import (
	"io/fs"
	"path"
	"strings"
)

// maxProbes is how many paths are tried with Stat before listings, which are kept, become cheaper.
const maxProbes = 256

type state uint8

const (
	unknown   state = iota // nothing can be said
	bundled                // in the skill's folder
	beyond                 // out of the skill's folder, and there or out of sight
	wrongCase              // there, but for its letter case
	absent
)

// target is what a pointer leads to.
type target struct {
	state  state
	asked  string // from the skill's folder
	actual string // asked as it is spelt on disk
	isDir  bool
}

// resolve looks p up from the document in dir, then from every other place that its author may have meant.
func (a *analysis) resolve(p pointer, dir string) target {
	var result target
	for _, name := range p.candidates(dir) {
		if name == "" {
			continue
		}
		found := a.find(name)
		if found.state == bundled || found.state == beyond {
			return found
		}
		if result.state == unknown || found.state == wrongCase && result.state == absent {
			result = found
		}
	}
	switch p.origin {
	case fromHere, fromPlugin:
		if found, ok := a.findAbove(p.path); ok {
			return found
		}
		if p.origin == fromPlugin && result.state == absent && !a.isInPlugin() {
			return target{}
		}
	case fromMachine:
		if result.state == absent {
			return target{}
		}
	case fromUnknown:
		return target{}
	}
	return result
}

// candidates returns the paths from the skill's folder that p may mean, likeliest first. Some are "".
func (p pointer) candidates(dir string) [3]string {
	switch {
	case p.origin == fromMachine || p.origin == fromUnknown:
		return [3]string{p.inside}
	case p.origin == fromHere && dir != ".":
		return [3]string{path.Join(dir, p.path), p.path, p.inside}
	}
	return [3]string{p.path, p.inside}
}

func (a *analysis) find(name string) target {
	if climbs(name) {
		full := path.Join(a.folder.Dir, name)
		if climbs(full) {
			return target{state: beyond, asked: name}
		}
		if inside, ok := a.within(full); ok {
			name = inside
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
		found.state = beyond
	}
	return found
}

// within turns a path of the file system into one from the skill's folder, if it lies there.
func (a *analysis) within(full string) (string, bool) {
	switch a.folder.Dir {
	case ".":
		return full, true
	case full:
		return ".", true
	}
	return strings.CutPrefix(full, a.folder.Dir+"/")
}

// findAbove tries name from each folder above the skill, as far as the repository's root when there is one.
// The agent may be started in any of them: the root, a package of a monorepo, a plugin.
func (a *analysis) findAbove(name string) (target, bool) {
	if climbs(name) {
		return target{}, false
	}
	for dir := a.folder.Dir; dir != "." && dir != a.folder.Repository; {
		if dir = path.Dir(dir); a.exists(dir, name) {
			if inside, ok := a.within(path.Join(dir, name)); ok {
				return a.find(inside), true
			}
			return target{state: beyond, asked: name}, true
		}
	}
	return target{}, false
}

func (a *analysis) exists(dir, name string) bool {
	// A folder above may hold thousands of skills, and each would list it.
	if a.probes++; a.probes <= maxProbes {
		if _, err := fs.Stat(a.folder.FS, path.Join(dir, name)); err != nil {
			return false
		}
	}
	entry, ok := a.folder.FindFrom(dir, name)
	return ok && entry.Exact
}

// isInPlugin reports whether the plugin's root is in sight, so that a path from it can be called missing.
func (a *analysis) isInPlugin() bool {
	_, ok := a.findAbove(".claude-plugin")
	return ok
}

func (a *analysis) hasFolder(name string) bool {
	entry, ok := a.folder.Find(name)
	return ok && entry.IsDir
}
