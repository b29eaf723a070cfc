package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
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
	reached     []string        // in the order that they were come to
	innerSkills []string        // the files of skills inside this one that it points at
	followed    map[string]bool // hints that stand for many files
}

// Each dot in a text is checked against the extensions, and each text is searched for the odd names.
const (
	maxExtensions = 24
	maxOddNames   = 200
)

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
		if strings.ContainsFunc(path.Base(file), func(r rune) bool { return !isPathRune(r) || isUnspaced(r) }) && len(r.oddlyNamed) < maxOddNames {
			r.oddlyNamed = append(r.oddlyNamed, file)
		}
		if kind := extension(file); kind != "" && !oneOf(r.extensions, kind) && (len(r.extensions) < maxExtensions || isDocument(file)) {
			r.extensions = append(r.extensions, kind)
		}
	}
	// Linked, ignored and nested folders are not walked, but a path into one is still followed.
	entries, _ := folder.List(".")
	for _, entry := range entries {
		r.steps[stepKey(entry.Name())] = true
	}
	delete(r.steps, "")
	return r
}

func (r *reach) has(name string) bool {
	_, ok := slices.BinarySearch(r.files, name)
	return ok
}

// endingIn returns the files whose last steps are ending, in any letter case.
func (r *reach) endingIn(ending string) []string {
	return r.byEnding[bundle.Fold(ending)]
}

// startingWith returns the files whose path starts with prefix.
func (r *reach) startingWith(prefix string) []string {
	start, _ := slices.BinarySearch(r.files, prefix)
	length, _ := slices.BinarySearch(r.files[start:], prefix+"\xff")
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
	case d.isHinted && !d.has(d.file.Path): // the folders and bare names in an inner skill are its own
		if topFolder(p.path) != "" {
			d.followFile(p, "")
		}
	case t.pattern:
		d.followPrefix(p, isSlash(written[len(written)-1]), patternExtension(d.file.Text[t.End:]))
	case d.followFile(p, ""), len(d.unreached) == 0:
	case extension(p.path) == "":
		if i := strings.LastIndexByte(written, '/'); i > 0 && strings.IndexFunc(written[i+1:], isUnspaced) == 0 {
			d.followPrefix(d.understand(written[:i]), true, "") // the rest is the sentence going on
		}
		d.followPrefix(p, true, "")
		d.followFile(p, ".md")
	case !strings.Contains(written, "/"):
		d.followEnding(strings.TrimLeftFunc(written, isUnspaced)) // the sentence runs into the name
	}
}

// followFile also reaches a file that the walk passes over: one in a dot folder or a linked one, or that git ignores.
func (d *document) followFile(p pointer, implied string) bool {
	isListed := len(d.endingIn(path.Base(p.path)+implied)) > 0
	if !isListed && (implied != "" || extension(p.path) == "" && topFolder(p.path) == "") {
		return false
	}
	for _, name := range p.candidates(d.dir) {
		if name == "" || !isListed && climbs(name) {
			continue
		}
		if found := d.find(name + implied); found.state != absent && !found.isDir && !climbs(found.asked) {
			if d.add(found.actual); !d.has(found.actual) && d.isNew("="+found.actual) {
				list := &d.reached
				if !d.isHinted && d.folder.InInnerSkill(found.actual) {
					list = &d.innerSkills
				}
				*list = append(*list, found.actual)
			}
			return true
		}
	}
	return isListed && (p.origin == FromHere && d.followEnding(p.path+implied) || p.inside != "" && d.followEnding(p.inside+implied))
}

func (r *reach) followEnding(ending string) bool {
	files := r.endingIn(ending)
	if len(files) == 1 || len(files) > 1 && r.isNew("*"+bundle.Fold(ending)) {
		r.add(files...)
	}
	return len(files) > 0
}

// followPrefix marks the files that a folder, a glob or a path with a placeholder stands for.
func (d *document) followPrefix(p pointer, isFolder bool, wanted string) {
	if d.options.NeedPath {
		return
	}
	candidates := p.candidates(d.dir)
	names := candidates[:]
	if p.origin == FromHere && !climbs(p.path) {
		names = append(names, bundle.References+"/"+p.path)
	}
	for _, prefix := range names {
		if isFolder {
			prefix += "/"
		}
		if files := d.startingWith(prefix); len(files) > 0 && topFolder(prefix) != "" && d.isNew(prefix+"*"+wanted) {
			for _, file := range files {
				if wanted == "" || strings.EqualFold(extension(file), wanted) {
					d.add(file)
				}
			}
		}
	}
}

// followNames marks the documents that the body calls by name alone: actions/02-prune.md, if it speaks of an action and has `prune` in code or a table.
func (a *analysis) followNames() {
	if a.options.NeedPath {
		return
	}
	for _, file := range a.files {
		if !a.unreached[file] || strings.Count(file, "/") != 1 || isConventional(topFolder(file)) || !IsChecked(file) || a.guesses > maxGuesses {
			continue
		}
		name := strings.TrimLeft(stem(file), "0123456789-_")
		if a.guesses++; name != "" && source.ContainsAny(a.body, "`"+name+"`", "| "+name+" ") && strings.Contains(a.body, " "+strings.TrimSuffix(topFolder(file), "s")) {
			a.add(file)
		}
	}
}

// patternExtension returns the file type that the rest of a pattern asks for, or "" for any.
func patternExtension(rest string) string {
	rest = rest[:min(len(rest), maxVariableLength)]
	if end := strings.IndexAny(rest, " \t\r\n`)\"'"); end >= 0 {
		rest = rest[:end]
	}
	return strings.ToLower(extension(strings.TrimRight(rest, ".,;:")))
}

// followOddNames marks the documents that are named in ways that no token shows: with spaces, run on from other words, or as [[name]].
func (d *document) followOddNames() {
	for _, file := range d.oddlyNamed {
		if d.unreached[file] && strings.Contains(d.file.Text[d.start:], path.Base(file)) {
			d.add(file)
		}
	}
	for rest, ok := d.file.Text[d.start:], true; ok && len(d.unreached) > 0; {
		if _, rest, ok = strings.Cut(rest, "[["); ok {
			d.followEnding(rest[:max(0, strings.IndexAny(rest[:min(len(rest), maxNameLength)], "[]#|\n"))] + ".md")
		}
	}
}
