package reference

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// machineReaders hold files that may use a document as their data.
var machineReaders = []string{"scripts/", "workflows/"}

// reach is the set of documents that a model can get to. Any hint counts, wherever it is written,
// since calling a document unlinked by mistake costs more than missing one.
type reach struct {
	unreached map[string]bool
	queue     []string        // reached, and still to be read
	used      map[string]bool // endings and prefixes that have been followed
}

func newReach(files []string, skillFile string) reach {
	r := reach{unreached: map[string]bool{}, used: map[string]bool{}}
	for _, file := range files {
		if IsDocument(file) && file != skillFile {
			r.unreached[file] = true
		}
	}
	return r
}

func (r *reach) add(files ...string) {
	for _, file := range files {
		if r.unreached[file] {
			delete(r.unreached, file)
			r.queue = append(r.queue, file)
		}
	}
}

// isNew keeps a hint that stands for many files from being followed at each mention.
func (r *reach) isNew(hint string) bool {
	isNew := !r.used[hint]
	r.used[hint] = true
	return isNew
}

func (r *reach) hasUnreached() bool { return len(r.unreached) > 0 }

// follow marks the documents that the token t, which means p, leads to.
func (d *document) follow(t token, p pointer) {
	written := t.Of(d.file.Text)
	switch {
	case IsDocument(p.path):
		if !d.followFile(p, "") && (d.inventory.oddNames || !isASCII(written)) {
			d.followOddName(t)
		}
		d.lastName = t.End
	case t.pattern:
		d.followPrefix(p, isSlash(written[len(written)-1]), patternExtension(d.file.Text[t.End:]))
	case extension(p.path) == "":
		if i := strings.LastIndexByte(written, '/'); i > 0 && strings.IndexFunc(written[i+1:], isUnspaced) == 0 {
			d.followPrefix(d.understand(written[:i]), true, "") // the rest is the sentence going on
		}
		d.followPrefix(p, true, "")
		d.followFile(p, ".md")
	}
}

func (d *document) followFile(p pointer, implied string) bool {
	if len(d.inventory.endingIn(path.Base(p.path)+implied)) == 0 {
		return false
	}
	for _, name := range p.candidates(d.dir) {
		if name == "" {
			continue
		}
		if inside, ok := d.within(path.Join(d.folder.Dir, name+implied)); ok {
			if entry, ok := d.folder.Find(inside); ok && !entry.IsDir {
				d.add(entry.Path)
				return true
			}
		}
	}
	return p.origin == fromHere && d.followEnding(p.path+implied) || p.inside != "" && d.followEnding(p.inside+implied)
}

func (d *document) followEnding(ending string) bool {
	files := d.inventory.endingIn(ending)
	if len(files) > 0 && d.isNew("*"+bundle.Fold(ending)) {
		d.add(files...)
	}
	return len(files) > 0
}

// followOddName tries each start for a name that holds spaces or brackets, or that runs on from the words before it.
func (d *document) followOddName(t token) {
	text := d.file.Text[max(d.lastName, t.End-maxNameLength):t.End]
	text = text[strings.LastIndexAny(text, "/\n`")+1:]
	afterWord := false
	for i, r := range text {
		if !afterWord && d.followEnding(text[i:]) {
			return
		}
		afterWord = isPathRune(r) && !isUnspaced(r)
	}
}

// followPrefix marks the documents that a folder, a glob or a path with a placeholder stands for.
func (d *document) followPrefix(p pointer, isFolder bool, wanted string) {
	if d.options.NeedPath {
		return
	}
	candidates := p.candidates(d.dir)
	names := candidates[:]
	if p.origin == fromHere && !climbs(p.path) {
		names = append(names, referencesFolder+"/"+p.path)
	}
	for _, prefix := range names {
		if isFolder {
			prefix += "/"
		}
		if topFolder(prefix) == "" || !d.inventory.hasPrefix(prefix) || !d.isNew(prefix+"*"+wanted) {
			continue
		}
		for _, file := range d.inventory.startingWith(prefix) {
			if wanted == "" || strings.EqualFold(extension(file), wanted) {
				d.add(file)
			}
		}
	}
}

// patternExtension returns the file type that the rest of a pattern asks for, or "" for any.
// Every type that is no document's gives the same answer.
func patternExtension(rest string) string {
	rest = rest[:min(len(rest), maxVariableLength)]
	if end := strings.IndexAny(rest, " \t\r\n`)\"'"); end >= 0 {
		rest = rest[:end]
	}
	rest = strings.TrimRight(rest, ".,;:")
	if extension(rest) != "" && !IsDocument(rest) {
		return "data"
	}
	return strings.ToLower(extension(rest))
}

// followWikiLinks marks the notes that are linked as [[name]], [[name#heading]] or [[name|text]].
func (d *document) followWikiLinks() {
	for rest, ok := d.body(), true; ok && d.hasUnreached(); {
		if _, rest, ok = strings.Cut(rest, "[["); ok {
			if end := strings.IndexAny(rest[:min(len(rest), maxNameLength)], "[]#|\n"); end > 0 {
				d.followEnding(rest[:end] + ".md")
			}
		}
	}
}

// unlinked returns the documents under references/ that nothing reaches or reads.
func (a *analysis) unlinked() []string {
	if len(a.unreachedReferences()) == 0 {
		return nil
	}
	for _, folder := range machineReaders {
		for _, name := range a.inventory.startingWith(folder) {
			if isScript(name) || oneOf(workflowExtensions, extension(name)) {
				a.followData(name)
			}
		}
	}
	return a.unreachedReferences()
}

func (a *analysis) followData(reader string) {
	file, err := a.folder.Read(reader)
	if err != nil {
		return
	}
	d := a.newDocument(file, 0)
	for t := range tokens(file.Text, 0) {
		if name := t.Of(file.Text); IsDocument(name) {
			d.followEnding(path.Base(name))
		}
	}
}

func (a *analysis) unreachedReferences() []string {
	var left []string
	for _, file := range a.inventory.files {
		if a.unreached[file] && strings.EqualFold(topFolder(file), referencesFolder) && !isHousekeeping(file) {
			left = append(left, file)
		}
	}
	return left
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }
