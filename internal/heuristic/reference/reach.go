package reference

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// reach is the bundled files, and which of them a model can get to. Any hint counts, wherever it is written,
// since calling a document unlinked by mistake costs more than missing one.
type reach struct {
	files       []string            // sorted
	byEnding    map[string][]string // folded "c.md", "b/c.md" and "a/b/c.md" all give a/b/c.md
	steps       map[string]bool     // the stepKey of every folder and file
	extensions  []string            // that the files have
	oddlyNamed  []string            // documents whose names would not be read as one token
	unreached   map[string]bool
	removed     map[string]bool // by the change under review
	reached     []string        // in the order that they were come to
	innerSkills []string        // the files of skills inside this one that it points at
	followed    map[string]bool // hints that stand for many files
}

func newReach(folder *bundle.Folder, skillFile string) reach {
	files := slices.Sorted(slices.Values(folder.Files(".")))
	r := reach{files: files, byEnding: make(map[string][]string, 2*len(files)), unreached: make(map[string]bool, len(files)), followed: map[string]bool{}, steps: map[string]bool{}}
	for _, file := range files {
		if file == skillFile {
			continue
		}
		r.unreached[file] = true
		for ending, ok := bundle.Fold(file), true; ok; _, ending, ok = strings.Cut(ending, "/") {
			step, _, _ := strings.Cut(ending, "/")
			r.byEnding[ending], r.steps[stepKey(step)] = append(r.byEnding[ending], file), true
		}
		if strings.ContainsFunc(path.Base(file), func(r rune) bool { return !isPathRune(r) || isUnspaced(r) }) {
			r.oddlyNamed = append(r.oddlyNamed, file)
		}
		r.addExtension(file)
	}
	for _, file := range folder.Removed {
		if r.removed == nil {
			r.removed = map[string]bool{}
		}
		r.removed[file], r.steps[stepKey(path.Base(file))] = true, true
		r.addExtension(file)
	}
	// Linked, ignored and nested folders are not walked, but a path into one is still followed.
	entries, _ := folder.List(".")
	for _, entry := range entries {
		r.steps[stepKey(entry.Name())] = true
	}
	delete(r.steps, "")
	return r
}

func (r *reach) addExtension(file string) {
	if kind := extension(file); kind != "" && !oneOf(r.extensions, kind) && (len(r.extensions) < maxExtensions || isDocument(file)) {
		r.extensions = append(r.extensions, kind)
	}
}

func (r *reach) has(name string) bool {
	_, ok := slices.BinarySearch(r.files, name)
	return ok
}

// endingIn returns the files whose last steps are ending, in any letter case.
func (r *reach) endingIn(ending string) []string {
	return r.byEnding[bundle.Fold(ending)]
}

func (r *reach) startingWith(prefix string) []string {
	start, _ := slices.BinarySearch(r.files, prefix)
	length := sort.Search(len(r.files)-start, func(i int) bool { return !strings.HasPrefix(r.files[start+i], prefix) })
	return r.files[start : start+length]
}

func (r *reach) add(files ...string) {
	for _, file := range files {
		if r.unreached[file] {
			delete(r.unreached, file)
			r.reached = append(r.reached, file)
		}
	}
}

// isNew keeps a hint that stands for many files from being followed at each mention.
func (r *reach) isNew(hint string) bool {
	isNew := !r.followed[hint]
	r.followed[hint] = true
	return isNew
}

// follow marks the files that the token t, which means p, leads to.
func (d *document) follow(t token, p pointer) {
	switch written := t.Of(d.file.Text); {
	case t.pattern:
		d.followPrefix(p, decode(written[len(strings.TrimRight(written, `/\`)):]))
	case d.followFile(p), len(d.unreached) == 0:
	case extension(p.path) == "":
		if i := strings.LastIndexByte(written, '/'); i > 0 && strings.IndexFunc(written[i+1:], isUnspaced) == 0 {
			d.followPrefix(d.understand(written[:i]), "/") // the rest is the sentence going on
		}
		d.followPrefix(p, "/")
		d.followEnding(strings.TrimLeft(cmp.Or(p.inside, p.path), "./") + ".md")
	case !strings.Contains(written, "/"):
		d.followEnding(strings.TrimLeftFunc(written, isUnspaced)) // the sentence runs into the name
	}
}

// followFile also reaches a file that the walk passes over: one in a dot folder or a linked one, or that git ignores.
func (d *document) followFile(p pointer) bool {
	isListed := len(d.endingIn(path.Base(p.path))) > 0
	for _, name := range d.candidates(p) {
		if name == "" || !isListed && (climbs(name) || !strings.ContainsAny(name, "./")) {
			continue
		}
		if found := d.find(name); found.state != absent && !found.isDir && !climbs(found.asked) {
			if d.add(found.actual); !d.has(found.actual) && d.isNew("="+found.actual) {
				list := &d.reached
				if d.folder.InInnerSkill(found.actual) { // which is checked on its own
					list = &d.innerSkills
				}
				*list = append(*list, found.actual)
			}
			return true
		}
	}
	return isListed && (p.origin == FromHere && d.followEnding(p.path) || p.inside != "" && d.followEnding(p.inside))
}

func (r *reach) followEnding(ending string) bool {
	files := r.endingIn(ending)
	if len(files) == 1 || len(files) > 1 && r.isNew("*"+bundle.Fold(ending)) {
		r.add(files...)
	}
	return len(files) > 0
}

// followPrefix marks the files that a folder, a glob or a path with a placeholder stands for. end is the slash that cleaning took from p, if any.
func (d *document) followPrefix(p pointer, end string) {
	if d.options.NeedPath {
		return
	}
	candidates := d.candidates(p)
	for _, prefix := range append(candidates[:], bundle.References+"/"+p.path) {
		if files := d.startingWith(prefix + end); len(files) > 0 && topFolder(prefix+end) != "" && d.isNew(prefix+end+"*") {
			d.add(files...)
		}
	}
}

// followOddNames marks the documents that are named in ways that no token shows: with spaces, run on from other words, or as [[name]].
func (d *document) followOddNames() {
	for _, file := range d.oddlyNamed[:min(len(d.oddlyNamed), maxGuesses)] {
		if d.unreached[file] && strings.Contains(d.file.Text[d.start:], path.Base(file)) {
			d.add(file)
		}
	}
	for _, rest := range strings.Split(d.file.Text[d.start:], "[[")[1:] {
		d.followEnding(rest[:max(0, strings.IndexAny(rest, "[]#|\n"))] + ".md")
	}
}
