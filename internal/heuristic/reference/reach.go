package reference

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// maxUsers is how many documents that nothing leads to are searched for a reference's name.
const maxUsers = 300

// reach is the bundled files, and which of them a model can get to. Any hint counts, wherever it is written,
// since calling a document unlinked by mistake costs more than missing one.
type reach struct {
	files       []string            // sorted
	byEnding    map[string][]string // folded "c.md", "b/c.md" and "a/b/c.md" all give a/b/c.md
	steps       [2048]bool          // the stepKey of every name and type that a path to the skill's files may hold
	oddlyNamed  []string            // documents whose names would not be read as one token
	unreached   map[string]bool
	removed     map[string]bool // by the change under review
	reached     []string        // in the order that they were come to
	innerSkills []string        // the files of skills inside this one that it points at
	followed    map[string]bool // hints that need not be followed again
}

func newReach(folder *bundle.Folder, skillFile string) *reach {
	files := slices.Sorted(slices.Values(folder.Files(".")))
	r := &reach{files: files, byEnding: make(map[string][]string, 2*len(files)), unreached: make(map[string]bool, len(files)), removed: map[string]bool{}, followed: map[string]bool{}}
	for _, file := range files {
		if file == skillFile {
			continue
		}
		r.unreached[file], r.steps[stepKey(extension(file), '.')] = true, true
		for ending, ok := bundle.Fold(file), true; ok; _, ending, ok = strings.Cut(ending, "/") {
			r.byEnding[ending], r.steps[stepKey(ending, '/')] = append(r.byEnding[ending], file), true
		}
		if strings.ContainsFunc(path.Base(file), func(r rune) bool { return !isPathRune(r) || isUnspaced(r) }) && len(r.oddlyNamed) < maxGuesses {
			r.oddlyNamed = append(r.oddlyNamed, file)
		}
	}
	for _, file := range folder.Removed {
		r.removed[file], r.steps[stepKey(path.Base(file), '/')], r.steps[stepKey(extension(file), '.')] = true, true, true
	}
	for _, name := range slices.Concat(referenceFolders, resourceFolders, []string{"skills", "SKILL_DIR", "SKILL_PATH", "SKILL_ROOT", folder.Name()}) {
		r.steps[stepKey(name, '/')] = true
	}
	entries, _ := folder.List(".")
	for _, entry := range entries { // linked, ignored and nested folders are not walked, but a path into one is still followed
		r.steps[stepKey(entry.Name(), '/')] = true
	}
	r.steps[stepKey("", '/')] = false
	return r
}

func (r *reach) holds(name string) bool {
	_, ok := slices.BinarySearch(r.files, name)
	return ok
}

// endingIn returns the files whose last steps are ending, in any letter case.
func (r *reach) endingIn(ending string) []string { return r.byEnding[bundle.Fold(ending)] }

func (r *reach) startingWith(prefix string) []string {
	start, _ := slices.BinarySearch(r.files, prefix)
	return r.files[start:][:sort.Search(len(r.files)-start, func(i int) bool { return !strings.HasPrefix(r.files[start+i], prefix) })]
}

// add marks files as reached, and reports whether there are any. A hint that stands for many is followed once.
func (r *reach) add(hint string, files ...string) bool {
	if len(files) > 1 {
		if r.followed[hint] {
			return true
		}
		r.followed[hint] = true
	}
	for _, file := range files {
		if r.unreached[file] {
			delete(r.unreached, file)
			r.reached = append(r.reached, file)
		}
	}
	return len(files) > 0
}

func (r *reach) followEnding(ending string) bool {
	return r.add(ending, r.endingIn(ending)...)
}

// follow marks the files that a path leads to, when it is written so, means p and was found at found.
func (d *document) follow(written string, p pointer, found target) {
	switch isFile := (found.state == bundled || found.state == wrongCase) && !found.isDir && !climbs(found.asked); {
	case isFile && (d.holds(found.actual) || d.followed[found.actual+"="]):
		d.add("", found.actual)
	case isFile && d.folder.InInnerSkill(found.actual): // which is checked on its own
		d.innerSkills, d.followed[found.actual+"="] = append(d.innerSkills, found.actual), true
	case isFile: // the walk passes over a file in a dot folder or a linked one, or that git ignores
		d.reached, d.followed[found.actual+"="] = append(d.reached, found.actual), true
	case len(d.unreached) == 0, p.origin == FromHere && d.followEnding(p.path), d.followEnding(p.inside):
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

// followPrefix marks the files that a folder, a glob or a path with a placeholder stands for. end is the slash that cleaning took from p, if any.
func (d *document) followPrefix(p pointer, end string) {
	if d.options.NeedPath || len(d.unreached) == 0 {
		return
	}
	names := d.candidates(p)
	for _, name := range [...]string{names[0], names[1], names[2], names[3], bundle.References + "/" + p.path} {
		if name != "" && topFolder(name+end) != "" {
			d.add(name+end+"*", d.startingWith(name+end)...)
		}
	}
}

// followOddNames marks the documents that are named in ways that no token shows: with spaces, run on from other words, or as [[name]].
func (d *document) followOddNames() {
	for _, file := range d.oddlyNamed {
		if d.unreached[file] && strings.Contains(d.file.Text[d.start:], path.Base(file)) {
			d.add("", file)
		}
	}
	for rest, ok := d.file.Text[d.start:], true; ok && len(d.unreached) > 0; {
		_, rest, ok = strings.Cut(rest, "[[")
		d.followEnding(rest[:max(0, strings.IndexAny(rest, "[]#|\n"))] + ".md")
	}
}

// unlinked returns the documents under references/ that nothing leads to, and that nothing else in the skill is seen to use.
func (a *analysis) unlinked(text string, doc *markdown.Doc) (unused []string) {
	var scripts, pages []string
	for _, file := range a.files {
		switch top := topFolder(file); {
		case isScript(file) || top == "workflows":
			scripts = append(scripts, file)
		case !a.unreached[file] || !isDocument(file) || isHousekeeping(file) || isForMaintainers(file, a.folder.Name()):
		case top != "" && !isConventional(top) && !isTemplate(file), // the body may call it by name alone, as `prune` for actions/02-prune.md
			top == "" && strings.Contains(a.frontmatter, file): // or the frontmatter names it
			pages = append(pages, file)
		case bundle.InFolder(file, bundle.References) && !a.needsNoLink(file):
			unused = append(unused, file)
		}
	}
	if len(unused) == 0 {
		return nil
	}
	for users := slices.Concat(a.innerSkills, scripts, pages[:min(len(pages), maxUsers)]); len(users) > 0; users = users[1:] {
		a.reached = nil
		a.followUses(users[0])
		users = append(users, slices.DeleteFunc(a.reached, func(file string) bool {
			return !bundle.InFolder(file, bundle.References) || !isDocument(file) || isHousekeeping(file)
		})...) // one that is used may lead on
	}
	// A program may be given a document by its name alone, as in `--recipe general`.
	inCode := map[string]bool{}
	for _, span := range doc.CodeSpans {
		for word := range strings.FieldsFuncSeq(span.Of(text), func(r rune) bool { return strings.ContainsRune(" \t\r\n`\"'=:/", r) }) {
			inCode[word] = true
		}
	}
	return slices.DeleteFunc(unused, func(file string) bool {
		return !a.unreached[file] || strings.Count(file, "/") > 1 && inCode[stem(file)]
	})
}

// followUses marks the files that user names, from any folder, and those of a folder that it names inside references/.
func (a *analysis) followUses(user string) {
	file, err := a.folder.Read(user)
	if err != nil {
		return
	}
	d := &document{analysis: a, file: file, dir: "."}
	for span := range d.tokens {
		written := decode(span.Of(file.Text))
		if _, below, _ := strings.Cut(written, bundle.References+"/"); !d.followEnding(path.Base(written)) && strings.HasSuffix(below, "/") {
			d.followPrefix(pointer{origin: FromSkill, path: bundle.References + "/" + below}, "")
		}
	}
	d.followOddNames()
}

// needsNoLink is true of a translation such as guide.zh-TW.md, a part such as _head.md, and a file in a tree of samples or of old pages.
func (a *analysis) needsNoLink(file string) bool {
	for _, language := range languages {
		if i := strings.LastIndex(file, language); i > 0 && len(file)-i <= len("zh-Hans.md") && !isLetter(file[i-1]) && !unicode.IsLower(rune(file[min(i+2, len(file)-1)])) && a.holds(file[:i-1]+path.Ext(file)) {
			return true
		}
	}
	isOld := source.ContainsAny(strings.ToLower(file), "/archive/", "/_archive/", "/archived/", "/deprecated/", "/legacy/", "-snapshot/")
	return path.Base(file)[0] == '_' || isTemplate(path.Dir(path.Dir(file))) || isOld
}
