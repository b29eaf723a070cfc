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

// Options say how the target runtime reaches references.
type Options struct {
	NeedPath bool // naming the folder or a glob is not enough
}

// Result is what Analyze found. Mentions in SKILL.md come first.
type Result struct {
	Missing   []Mention // of files that are not there
	Misplaced []Mention // of bundled files, from the plugin's root or by a command that leaves their folder out
	Outside   []Mention // that may stop working when the skill is installed
	Run       []Mention // of bundled files that are run by their path alone
	Imported  []Mention // of bundled documents that SKILL.md writes as @path
	Unlinked  []string  // documents under references/ that nothing leads to
	Reached   []string  // the bundled files that the body leads to, directly or through a document, sorted
}

// Mention is the first place where a file links to a path, or else the first where it is surest to name it.
type Mention struct {
	File     *source.File
	Span     source.Span   // the path as written, without fragment or query
	Spans    []source.Span // of every mention in File, however it is written
	Path     string        // decoded, and without a prefix that stands for the skill's folder
	Origin   Origin
	Link     bool // a real link or image, rather than a path in text
	Image    bool
	Foreign  bool // the path is not shaped like a skill's own
	Renamed  bool // the path goes through a skill's folder of another name, which is not there
	Aside    bool // it lies outside the skill, and is named in brackets that do not send the model to it
	Doubtful bool // the evidence is of a kind that often misleads, so the mention must not fail a run
	Since    int  // the first revision that is sure of it, if the first edition is not

	Bundled     string // what it leads to in any letter case, from the skill's folder
	Replacement string // text for Span that mends the letter case; "" when not sure
	Elsewhere   string // a file that may be the one meant, from the skill's folder
	Beyond      string // what it leads to outside the skill, in the file system
	Neighbour   string // the skill beside this one that lacks it
	From        string // the folder above the skill that it was found from

	pointer  pointer
	target   target
	isProven bool // it is sure in spite of its points or its sentence
}

// analysis is what the documents of one skill share.
type analysis struct {
	*reach

	folder            *bundle.Folder
	options           Options
	frontmatter, body string
	ownStep           string           // the folder's name between slashes
	parent            string           // the folder that holds it
	isOfProject       bool             // its repository uses it, from .claude/skills or the like, so that repository's files are in sight
	teachesSkills     func() bool      // it keeps naming the files of skills and plugins, so its paths are mostly theirs
	worksOnProject    func() bool      // the body speaks of a project, whose scripts it may well mean
	sentences         int              // read around a path
	guesses           int              // at what a dead path meant
	said              map[string]sense // of each dead path, by all its mentions
	noted             map[noteKey]int  // where each path is in its list
	result            Result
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
	namedSkills []string         // likewise
	dead        []Mention        // the paths in text that lead nowhere
	live        map[string][]int // in SKILL.md, where paths lead to bundled files, by their folder as written
}

// noteKey is the same for every way to write one path.
type noteKey struct {
	list *[]Mention
	file *source.File
	path string
}

// Analyze checks the body of file, a SKILL.md, against its folder, and then each document that it leads to.
// The body starts at bodyStart, and doc is its parse.
func Analyze(folder *bundle.Folder, file *source.File, bodyStart int, doc *markdown.Doc, options Options) Result {
	text, isComplete := file.Text[bodyStart:], true
	above, _, isInSkills := strings.Cut("/"+folder.Dir, "/skills/")
	a := &analysis{
		reach: newReach(folder, file.Path), folder: folder, options: options, said: map[string]sense{}, noted: map[noteKey]int{},
		frontmatter: file.Text[:bodyStart], body: text, ownStep: "/" + folder.Name() + "/", parent: bundle.Parent(folder.Dir),
		isOfProject:    isInSkills && strings.HasPrefix(path.Base(above), ".") && path.Dir("."+above) == folder.Repository,
		worksOnProject: sync.OnceValue(func() bool { return source.ContainsAny(strings.ToLower(file.Text), projectWords...) }),
		teachesSkills: sync.OnceValue(func() bool {
			return strings.Count(text, "SKILL.md")-strings.Count(text, "/SKILL.md")+strings.Count(text, "hooks.json")+strings.Count(text, "plugin.json") > 3
		}),
	}
	(&document{analysis: a, file: file, start: bodyStart, dir: ".", isSkillFile: true, doc: doc, live: map[string][]int{}}).read(true)
	for done := 0; done != len(a.reached); done++ { // reading one adds more
		name := a.reached[done]
		if isChecked := IsChecked(name) && !isForMaintainers(name, folder.Name()); isChecked || isDocument(name) && len(a.unreached) > 0 {
			if page, err := folder.Read(name); err == nil {
				(&document{analysis: a, file: page, dir: path.Dir(name), subSkill: a.subSkillAround(path.Dir(name))}).read(isChecked)
			} else {
				isComplete = false // it may lead anywhere
			}
		}
	}
	if a.result.Reached = slices.Sorted(slices.Values(a.reached)); isComplete && len(a.unreached) > 0 {
		a.result.Unlinked = a.unlinked(file.Text, doc)
	}
	return a.result
}

// read follows the document's pointers, and reports the broken ones if it is checked.
func (d *document) read(isChecked bool) {
	earlier := len(d.result.Missing)
	for span, isPattern := range d.tokens {
		written := span.Of(d.file.Text)
		p := d.understand(decode(written))
		if isPattern {
			d.followPrefix(p, decode(written[len(strings.TrimRight(written, `/\`)):]))
			continue
		}
		found := d.findInside(p)
		d.follow(written, p, found)
		if isChecked && !strings.HasSuffix(d.file.Text[:span.Start], "](") { // a link is judged apart
			d.checkText(span, p, found)
		}
		if d.isSkillFile && found.state == bundled && !found.isDir {
			d.live[writtenFolder(written)] = append(d.live[writtenFolder(written)], span.Start)
		}
	}
	d.followOddNames()
	if !isChecked {
		return
	}
	d.judge()
	if d.doc != nil || d.mayHaveBadLink() {
		for _, link := range d.parsed().Links {
			d.checkLink(link)
		}
	}
	slices.SortStableFunc(d.result.Missing[earlier:], func(a, b Mention) int { return a.Span.Start - b.Span.Start })
	for _, m := range d.result.Missing[earlier:] {
		d.add("", m.Elsewhere) // one fault, one finding: it is not unlinked as well
	}
}

// checkText sorts a path in prose, a code span or a fence by where it leads. A dead one is weighed once the document has been read.
func (d *document) checkText(span source.Span, p pointer, found target) {
	// Where a reference's name goes on past a space or a bracket, only its code span shows the end.
	if extension(p.path) == "" && oneOf(referenceFolders, topFolder(p.path)) && strings.HasSuffix(d.file.Text[:span.Start], "`") {
		if rest, _, isClosed := strings.Cut(d.lineAfter(span), "`"); isClosed && isMarkdown(rest) && !strings.ContainsAny(rest, "/,=") && strings.Count(rest, ".md") < 2 {
			span.End, p.path = span.End+len(rest), p.path+rest
			found = d.findInside(p)
		}
	}
	isBare := p.origin == FromHere && topFolder(p.path) == ""
	mayBeOwn := found.state == bundled && p.origin != fromUnknown || !isBare && d.mayBeShipped(p) || len(d.endingIn(p.path)) > 0 || d.wasRemoved(p)
	if !mayBeOwn && (isBare || !d.isSkillFile || !isScript(p.path)) { // a script may be the plugin's
		return
	}
	switch m := (Mention{Span: span, pointer: p, target: d.resolve(p, found)}); {
	case m.target.state == bundled:
		d.checkUse(m)
		d.checkPlace(m)
	case m.target.state == beyond && (p.origin != FromHere || !d.isSkillFile || !isConventional(topFolder(p.path))): // else it may be meant as the skill's
		d.checkPlace(m)
	case m.target.state == absent && p.origin == FromHere && len(d.endingIn(p.path)) > 0:
		d.checkShorthand(m, d.endingIn(p.path)[0])
	case isBare && m.target.state == wrongCase && (!d.isSkillFile || !isDocument(p.path) || isHousekeeping(p.path) || isTemplate(p.path)):
		// PLAN.md may well be made from plan.md.
	case mayBeOwn && p.origin != FromMachine && len(d.startingWith(d.withoutOwnName(p)+" ")) == 0: // a bundled file's name may go on after a space
		d.dead = append(d.dead, m)
	}
}

// mayBeShipped spares the search for a path that could only be the user's or the system's.
func (d *document) mayBeShipped(p pointer) bool {
	top := topFolder(p.path)
	if p.origin == fromUnknown { // other paths may show its variable to be the skill's folder
		return afterSkillsFolder(p.path) != p.path || d.isSkillFile && isConventional(top)
	}
	isNear := top == ".." || d.steps[stepKey(top, '/')] || strings.Contains(top, "-") || fromConventionalFolder(p.path) != "" || afterSkillsFolder(p.path) != p.path
	return p.origin != FromHere || p.inside != "" || isConventional(top) || (isNear || d.isSkillFile && d.isOfProject) && bundle.KindOf(p.path).Is(bundle.Script|bundle.Markdown)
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

// note adds m to one of the result's lists, or to the entry that the document has there.
func (d *document) note(list *[]Mention, m Mention) {
	m.File, m.Path, m.Origin, m.From, m.Bundled = d.file, d.withoutOwnName(m.pointer), m.pointer.origin, m.target.from, m.target.actual
	switch {
	case m.target.state == beyond:
		m.Beyond, m.Bundled = m.Bundled, ""
	case list == &d.result.Missing && d.isThereOnceInstalled(m):
		return
	case m.target.state == wrongCase && !m.Doubtful:
		m.Replacement = d.recase(m.Span.Of(d.file.Text), m.target.asked, m.Bundled)
	}
	key := noteKey{list, d.file, m.target.asked}
	if m.Path != m.pointer.path || m.Origin == FromMachine {
		key.path = m.Path
	}
	i, ok := d.noted[key]
	if !ok {
		i, d.noted[key], *list = len(*list), len(*list), append(*list, m)
	}
	first := &(*list)[i]
	isSurer := list == &d.result.Missing && first.Doubtful && !m.Doubtful && !m.Link // but the first edition weighs only the first mention
	if ok && m.isProven {
		first.Doubtful, first.Since = false, max(first.Since, score(isSurer, laterRevision))
		return
	}
	if !first.Link && (m.Link || isSurer || list == &d.result.Run && m.Since < first.Since) {
		m.Spans, m.Since = first.Spans, max(m.Since, score(isSurer, laterRevision))
		*first = m
	}
	first.Spans, first.Aside = append(first.Spans, m.Span), first.Aside && m.Aside
}

// recase gives the end of written the letter case of actual, or returns "" if asked is not plainly there, or another file has that name too.
func (r *reach) recase(written, asked, actual string) string {
	hasTwin := slices.ContainsFunc(r.endingIn(actual), func(twin string) bool { return twin != actual && strings.EqualFold(twin, actual) })
	for top := topFolder(asked); top != "" && top == topFolder(actual); top = topFolder(asked) {
		asked, actual = asked[len(top)+1:], actual[len(top)+1:]
	}
	for _, spelling := range [][2]string{{" ", " "}, {" ", "%20"}, {"/", `\`}} {
		if lead, ok := strings.CutSuffix(strings.TrimSuffix(written, "/"), strings.ReplaceAll(asked, spelling[0], spelling[1])); ok && !hasTwin {
			return lead + strings.ReplaceAll(actual, spelling[0], spelling[1]) + written[len(strings.TrimSuffix(written, "/")):]
		}
	}
	return ""
}
