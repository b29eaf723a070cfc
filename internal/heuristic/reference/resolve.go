package reference

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

const (
	maxUsers      = 300 // files beside the skills that are searched for a document's name
	maxNeighbours = 40  // skills beside this one that are searched for a file
	maxGuesses    = 200 // searches in one skill for what a dead path meant
)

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
	actual string // asked as it is spelt on disk; for one that is beyond, its path in the file system
	from   string // the folder above the skill that it was found from
	isDir  bool
}

// resolve looks p up from the document, from the skill's folder, and from each folder above.
func (d *document) resolve(p pointer) target {
	var result target
	for _, name := range p.candidates(d.dir) {
		if name != "" && result.state != bundled && result.state != beyond {
			if found := d.find(name); result.state == unknown || found.state < result.state {
				result = found
			}
		}
	}
	if result.state > beyond && (p.origin == FromHere || p.origin == FromPlugin) {
		if found, ok := d.findAbove(p.path); ok {
			result = found
		}
	}
	if p.origin == fromUnknown || p.origin == FromMachine && result.state == absent {
		result = target{}
	}
	return result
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
	if climbs(name) {
		if full = path.Join(a.folder.Dir, name); climbs(full) {
			return target{state: beyond, asked: name, actual: full}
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
		found.state, found.actual = beyond, full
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
	for dir := a.folder.Dir; dir != "." && dir != a.folder.Repository && !climbs(name); {
		if dir = path.Dir(dir); a.exists(dir, name) {
			if inside, ok := a.within(path.Join(dir, name)); ok {
				return a.find(inside), true
			}
			return target{state: beyond, asked: name, actual: path.Join(dir, name), from: dir}, true
		}
	}
	return target{}, false
}

type presenceKey struct{ dir, step string }

// exists first asks, once for all the skills below dir, whether name's first step is there. It seldom is.
func (a *analysis) exists(dir, name string) bool {
	first, _, _ := strings.Cut(name, "/")
	if !bundle.Once(a.folder.Shared, presenceKey{dir, strings.Clone(first)}, func() bool {
		_, err := fs.Stat(a.folder.FS, path.Join(dir, first))
		return err == nil
	}) {
		return false
	}
	entry, ok := a.folder.FindFrom(dir, name)
	return ok && entry.Exact
}

// underOldName returns the bundled script or reference that p reaches through a skill's folder that is nowhere to be seen, or "".
func (d *document) underOldName(p pointer) string {
	_, rest, ok := strings.Cut(p.path, "skills/")
	if !ok && p.origin == FromHere {
		rest = p.path
	}
	other, file, _ := strings.Cut(rest, "/")
	isOwn := d.has(file) && (ok && isScript(file) || bundle.InFolder(file, bundle.References))
	isLocal := (p.origin == FromHere || p.origin == fromUnknown) && !strings.Contains(p.path, ":/")
	if !isOwn || !isLocal || !ok && !strings.Contains(other, "-") || isPlaceholder(other) || d.folder.Dir == d.folder.Repository || strings.Contains(d.frontmatter, other) || other == d.folder.Name() {
		return ""
	}
	_, isNeighbour := d.findAbove(other + "/SKILL.md")
	if _, isThere := d.findAbove(p.path); isThere || isNeighbour {
		return ""
	}
	return file
}

type entriesKey string

type listing struct {
	names   []string
	lengths [32]uint32 // of the names, by their first letter, which rules out most words at once
}

// neighbourNames returns what is in the folder that holds the skill, sorted.
func neighbourNames(folder *bundle.Folder) listing {
	return bundle.Once(folder.Shared, entriesKey(path.Dir(folder.Dir)), func() (l listing) {
		entries, _ := folder.List("..")
		for _, entry := range entries {
			l.names = append(l.names, entry.Name())
			l.lengths[entry.Name()[0]%32] |= 1 << (len(entry.Name()) % 32)
		}
		return l
	})
}

// neighbourWith returns a skill beside this one that the document names and that has the file, or "".
func (d *document) neighbourWith(name string) string {
	if d.neighbours == nil {
		d.neighbours = []string{}
		beside, text := neighbourNames(d.folder), d.file.Text
		for start, end := d.start, 0; start < len(text) && len(d.neighbours) < maxNeighbours; start = end + 1 {
			for end = start; end < len(text) && (isAlphanumeric(text[end]) || text[end] == '-' || text[end] == '_'); {
				end++
			}
			if word := text[start:end]; beside.lengths[text[start]%32]>>(len(word)%32)&1 != 0 {
				if _, ok := slices.BinarySearch(beside.names, word); ok && word != d.folder.Name() && !slices.Contains(d.neighbours, word) {
					d.neighbours = append(d.neighbours, word)
				}
			}
		}
	}
	for _, other := range d.neighbours {
		if d.exists(path.Dir(d.folder.Dir), path.Join(other, name)) {
			return other
		}
	}
	return ""
}

// lookalike returns the file that a dead path may have meant: the only one that ends as it does, one of a near name in the same folder, or one at the same path nearby.
func (d *document) lookalike(name string) string {
	for ending, ok := name, !isHousekeeping(name); ok; _, ending, ok = strings.Cut(ending, "/") {
		if files := d.endingIn(ending); len(files) == 1 {
			return files[0]
		}
	}
	if d.guesses++; d.guesses > maxGuesses {
		return ""
	}
	if climbs(name) {
		if d.isSkillFile && d.exists(path.Dir(d.folder.Dir), name) {
			return "../" + name
		}
		return ""
	}
	for _, file := range d.startingWith(path.Dir(name) + "/") {
		if _, edits := suggest.Nearest(stem(name), []string{stem(file)}); d.unreached[file] && edits <= min(2, (len(stem(name))+1)/5) {
			return file
		}
	}
	if found, ok := d.findAbove(name); ok && found.state == beyond {
		return strings.Repeat("../", strings.Count(strings.TrimPrefix("/"+d.folder.Dir, "/"+found.from), "/")) + name
	}
	if isConventional(topFolder(name)) && d.neighbourWith(name) != "" {
		return path.Join("..", d.neighbourWith(name), name)
	}
	return ""
}

// isBesideOriginal reports whether SKILL.md is a link, and p leads somewhere from the file that it links to.
func (d *document) isBesideOriginal(p pointer) bool {
	if entry, _ := d.folder.Find(d.file.Path); !d.isSkillFile || !entry.Linked {
		return false
	}
	original, err := fs.ReadLink(d.folder.FS, path.Join(d.folder.Dir, d.file.Path))
	entry, ok := d.folder.Find(path.Join(path.Dir(filepath.ToSlash(original)), p.path))
	return err == nil && ok && entry.Exact
}

// getsNameLater reports whether a missing file is there under the name that it has until it is installed.
func (a *analysis) getsNameLater(name string) bool {
	entries, _ := a.folder.List(path.Dir(name)) // a folder that is missing too holds no such file
	return len(entries) <= maxGuesses && bundle.HasSourceOf(entries, path.Base(name))
}

func (a *analysis) hasFolder(name string) bool {
	entry, ok := a.folder.Find(name)
	return ok && entry.IsDir && entry.Exact && entry.Path != "."
}
