package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// analysis is what the documents of one skill share.
type analysis struct {
	reach

	folder        *bundle.Folder
	options       Options
	inventory     *inventory
	ownStep       string // the folder's name between slashes
	isAboutSkills bool   // it teaches how to write skills, so its paths are mostly another skill's
	probes        int
	sentences     int             // read for their cues
	excused       map[string]bool // paths that the skill makes, or can do without
	result        Result
}

// Analyze checks the body of file, a SKILL.md, against its folder, and then each document that it leads to.
// The body starts at bodyStart, and doc is its parse.
func Analyze(folder *bundle.Folder, file *source.File, bodyStart int, doc *markdown.Doc, options Options) Result {
	inventory := takeInventory(folder)
	a := &analysis{
		reach:         newReach(inventory.files, file.Path),
		folder:        folder,
		options:       options,
		inventory:     inventory,
		ownStep:       "/" + folder.Name() + "/",
		isAboutSkills: isAboutSkills(folder.Name()),
		excused:       map[string]bool{},
	}
	body := a.newDocument(file, bodyStart)
	body.isSkillFile, body.doc = true, doc
	body.read(true)
	isComplete := true
	for len(a.queue) > 0 {
		name := a.queue[0]
		a.queue = a.queue[1:]
		isChecked := isMarkdown(name) && !isTemplate(name) && !isHousekeeping(name)
		if !isChecked && !a.hasUnreached() {
			continue
		}
		if reference, err := folder.Read(name); err == nil {
			a.newDocument(reference, 0).read(isChecked)
		} else {
			isComplete = false // it may lead anywhere
		}
	}
	a.result.Reached = slices.DeleteFunc(slices.Clone(inventory.files), func(name string) bool { return !IsDocument(name) || a.unreached[name] || name == file.Path })
	if isComplete {
		a.result.Unlinked = a.unlinked()
	}
	return a.result
}

// document is one file as it is being read.
type document struct {
	*analysis

	file        *source.File
	start       int
	dir         string // from the skill's folder
	isSkillFile bool
	doc         *markdown.Doc // nil until something looks wrong
	layout      *layout       // likewise
	lastName    int           // where the latest document's name ends
	targets     map[pointer]target
	faults      faults
}

func (a *analysis) newDocument(file *source.File, start int) *document {
	return &document{analysis: a, file: file, start: start, dir: path.Dir(file.Path)}
}

func (d *document) body() string { return d.file.Text[d.start:] }

// read follows the document's pointers, and reports the broken ones if it is checked.
func (d *document) read(isChecked bool) {
	text := d.file.Text
	for t := range tokens(text, d.start) {
		written := t.Of(text)
		follows := d.hasUnreached()
		checks := isChecked && !t.pattern && (extension(written) != "" || strings.Contains(written, "scripts"))
		if !follows && !checks || strings.HasPrefix(written, "https://") && !strings.Contains(written, d.ownStep) {
			continue
		}
		p := d.understand(decode(written))
		if follows {
			d.follow(t, p)
		}
		if checks {
			d.checkText(t.Span, p)
		}
	}
	d.followWikiLinks()
	if isChecked {
		d.checkLinks()
		d.report()
	}
}

// parsed returns the document's Markdown. One that is past a limit counts as all comment, so that nothing in it is reported.
func (d *document) parsed() *markdown.Doc {
	if d.doc == nil {
		var limit *source.Limit
		d.doc, limit = markdown.Parse(d.file.Text, d.start)
		if limit != nil {
			d.doc.Comments = []source.Span{{End: len(d.file.Text)}}
		}
	}
	return d.doc
}

func (d *document) target(p pointer) target {
	found, ok := d.targets[p]
	if !ok {
		if d.targets == nil {
			d.targets = map[pointer]target{}
		}
		found = d.resolve(p, d.dir)
		d.targets[p] = found
	}
	return found
}

// authoringWords, beside "skill" or "plugin" in a name, mark a skill whose subject is other skills.
var authoringWords = []string{"audit", "author", "build", "creat", "design", "develop", "factory", "forge", "generat", "improv", "lint", "mak", "meta", "review", "structure", "valid", "writ"}

func isAboutSkills(name string) bool {
	name = strings.ToLower(name)
	return (strings.Contains(name, "skill") || strings.Contains(name, "plugin")) && containsAny(name, authoringWords)
}
