package reference

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// analysis is what the documents of one skill share.
type analysis struct {
	reach

	folder         *bundle.Folder
	options        Options
	frontmatter    string
	body           string
	ownStep        string           // the folder's name between slashes
	parent         string           // the folder that holds it
	teachesSkills  func() bool      // its paths are mostly those of the skills or plugins that it shows how to write
	worksOnProject func() bool      // the body speaks of a project, whose scripts it may well mean
	movesAbout     func() bool      // the body changes folder or copies files, so a script may be where a command says
	isOfProject    bool             // its repository uses it, so that repository's files are in sight
	sentences      int              // read around a path
	guesses        int              // at what a dead path meant
	excused        map[string]sense // paths that the skill makes, or can do without; with firm, if one mention leaves no doubt of that
	noted          map[noteKey]int  // for the document in hand, where each path is in its list
	result         Result
}

// Analyze checks the body of file, a SKILL.md, against its folder, and then each document that it leads to.
// The body starts at bodyStart, and doc is its parse.
func Analyze(folder *bundle.Folder, file *source.File, bodyStart int, doc *markdown.Doc, options Options) Result {
	a := &analysis{
		reach:          newReach(folder, file.Path),
		folder:         folder,
		options:        options,
		frontmatter:    file.Text[:bodyStart],
		body:           file.Text[bodyStart:],
		ownStep:        "/" + folder.Name() + "/",
		parent:         bundle.Parent(folder.Dir),
		teachesSkills:  sync.OnceValue(func() bool { return teachesSkills(file.Text[bodyStart:]) }),
		worksOnProject: sync.OnceValue(func() bool { return source.ContainsAny(strings.ToLower(file.Text), projectWords...) }),
		movesAbout:     sync.OnceValue(func() bool { return source.ContainsAny(file.Text[bodyStart:], movingWords...) }),
		isOfProject:    isOfProject(folder),
		excused:        map[string]sense{},
		noted:          map[noteKey]int{},
	}
	(&document{analysis: a, file: file, start: bodyStart, dir: ".", isSkillFile: true, doc: doc, live: map[string][]int{}}).read(true)
	isComplete := a.readReached()
	a.result.Reached = slices.Sorted(slices.Values(a.reached))
	if isComplete {
		a.result.Unlinked = a.unlinked(file.Text, doc)
	}
	return a.result
}

// readReached reads the documents that were come to. It is false if one could not be read.
func (a *analysis) readReached() bool {
	isComplete := true
	for done := 0; done != len(a.reached); done++ { // reading one adds more
		name := a.reached[done]
		if len(a.unreached)+len(a.removed) == 0 {
			a.extensions = nil // in a reference a bare name can only reach a file, so the search for them may stop
		}
		isChecked := IsChecked(name) && !isForMaintainers(name, a.folder.Name())
		if !isChecked && (!isDocument(name) || len(a.unreached) == 0) {
			continue
		}
		if reference, err := a.folder.Read(name); err == nil {
			(&document{analysis: a, file: reference, dir: path.Dir(name), subSkill: a.subSkillAround(path.Dir(name))}).read(isChecked)
		} else {
			isComplete = false // it may lead anywhere
		}
	}
	return isComplete
}

// isOfProject reports whether the skill is one that its repository uses itself, from .claude/skills or the like.
func isOfProject(folder *bundle.Folder) bool {
	above, _, ok := strings.Cut("/"+folder.Dir, "/skills/")
	return ok && strings.HasPrefix(path.Base(above), ".") && path.Dir("."+above) == folder.Repository
}

// document is one file as it is being read.
type document struct {
	*analysis

	file        *source.File
	start       int
	dir         string // from the skill's folder
	subSkill    string // the part of a router that it belongs to, if any
	isSkillFile bool
	doc         *markdown.Doc    // nil until something looks wrong
	samples     []source.Span    // likewise
	dead        []Mention        // the paths in text that lead nowhere
	live        map[string][]int // in SKILL.md, where paths lead to bundled files, by their folder as written
	vouched     []*suspect       // the dead paths that the words around them may not excuse
}

// read follows the document's pointers, and reports the broken ones if it is checked.
func (d *document) read(isChecked bool) {
	text, earlier := d.file.Text, len(d.result.Missing)
	clear(d.noted)
	d.scan(func(t token) {
		p := d.understand(decode(t.Of(text)))
		d.follow(t, p)
		d.noteLive(t.Span, p)
		if isChecked && !t.pattern && !strings.HasSuffix(text[:t.Start], "](") { // a link is judged apart
			d.checkText(t.Span, p)
			d.checkRemoved(t.Span, p)
			d.checkOddName(t.Span, p)
		}
	})
	d.followOddNames()
	if isChecked {
		for _, m := range d.dead {
			d.weigh(m)
		}
		if d.doc != nil || d.mayHaveBadLink() {
			for _, link := range d.parsed().Links {
				d.checkLink(link)
			}
		}
		d.result.Missing = append(d.result.Missing[:earlier], d.explain(d.result.Missing[earlier:])...)
	}
}

// parsed returns the document's Markdown. One that is past a limit counts as all comment, so that nothing in it is reported.
func (d *document) parsed() *markdown.Doc {
	if d.doc == nil {
		var limit *source.Limit
		if d.doc, limit = markdown.Parse(d.file.Text, d.start); limit != nil {
			d.doc.Comments = []source.Span{{End: len(d.file.Text)}}
		}
	}
	return d.doc
}

// teachesSkills reports whether a body is about other skills or plugins: it keeps naming their files.
func teachesSkills(text string) bool {
	return strings.Count(text, "SKILL.md")-strings.Count(text, "/SKILL.md")+strings.Count(text, "hooks.json")+strings.Count(text, "plugin.json") > 3
}
