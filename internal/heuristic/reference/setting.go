package reference

import (
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// How far from a path the text is read, in bytes.
const (
	nearbyBytes = 1000
	lookBehind  = 160
	lookAhead   = 60
)

// maxSentences bounds the costliest step. Past it, paths in a skill's text are passed over.
const maxSentences = 5000

var (
	listingHeadings   = []string{"asset", "bundled", "further reading", "included", "reference", "related", "resource", "script", "see also", "supporting", "参考", "参照", "リソース", "资源"}
	showingHeadings   = []string{"anti-pattern", "example", "output", "sample", "template", "例"}
	otherTimeHeadings = []string{"changelog", "version history", "revision history", "future work", "planned files"}
	makingWords       = []string{"create", "created", "creates", "generate", "generated", "writes"}
	shellLanguages    = []string{"", "bash", "bat", "cmd", "console", "fish", "powershell", "ps1", "pwsh", "sh", "shell", "terminal", "text", "zsh"}
	projectCommands   = []string{"#!", "npm ", "pnpm ", "yarn ", "make ", "cargo ", "docker ", "git ", "go ", "bundle ", "npx "}
)

// setting is where a path stands in its document, and what is said of it there.
type setting struct {
	sense
	line        string // up to the path
	heading     string
	leads       bool // it opens a list item, a heading or a table cell, or follows a label
	inCode      bool
	runsProject bool // its block builds or manages the user's project, or is a script for the user to keep
	hasMoved    bool // its block or its code span has changed to a folder that is not the skill's
	isListed    bool // it is under a heading for the skill's files
	isExample   bool // it is under a heading for things to imitate
}

// settingOf takes a path that is not in the document's own words to be shown.
func (d *document) settingOf(m Mention) setting {
	if !d.isSaid(m.Span) {
		return setting{sense: shown}
	}
	name, fence, heading := m.pointer.path, d.doc.FenceAt(m.Span.Start), body.HeadingAt(d.doc.Headings, m.Span.Start)
	s := setting{sense: d.senseOf(m.Span), line: d.lineBefore(m.Span), heading: heading, isExample: body.IsUnder(d.doc.Headings, m.Span.Start, showingHeadings)}
	s.inCode = fence != nil || source.Covers(d.doc.Indented, m.Span.Start)
	s.leads = !s.inCode && isLeadIn(s.line)
	s.isListed = source.ContainsAny(heading, listingHeadings...) || strings.Contains(heading, "files") && topFolder(name) != "scripts" // "Key files" are a project's
	s.runsProject, s.hasMoved = d.commandsAround(m.Span, fence)
	switch isRun, _ := d.isCommand(m.Span); {
	case isRun && fence != nil:
		s.sense |= run
	case s.leads && !s.isSent() && isLabelledOutput(s.line, name, d.lineAfter(m.Span)):
		s.sense |= made
	case s.leads && oneOf(referenceFolders, topFolder(name)):
		s.sense &^= made // "Output format:" says what the file is about
	case !s.isSent() && d.isMadeHere(m.Span, heading):
		s.sense |= made
	}
	if isTemplate(name) && (s.leads || strings.HasPrefix(s.line, "#")) {
		s.sense, s.isExample = s.sense&^shown, false // and so do "Examples:" and "## Templates"
	}
	if s.leads && source.ContainsAny(d.listOpening(m.Span), "if one exists", "if they exist", "if present") {
		s.sense |= optional
	}
	if s.hasMoved && !m.pointer.isAnchored() && m.target.state == absent {
		s.sense |= foreign
	}
	// Nobody is told to open what a note on tests or changes names. In a file for the user, only a comment can speak to the model.
	isOfTests := strings.Contains(name, "tests/") || isScript(name) && strings.HasPrefix(path.Base(name), "test_")
	isNote := isOfTests && !s.has(run) && (!s.has(read) || isHousekeeping(name)) || source.ContainsAny(heading, otherTimeHeadings...)
	if isNote || fence != nil && !isShell(fence) && (fence.HoldsMarkdown() || !s.has(read) || !isMarkdown(name)) {
		s.sense |= shown
	}
	return s
}

// isLeadIn reports whether the start of a line holds only a bullet, a heading's mark, a table's cells or a label.
func isLeadIn(line string) bool {
	opening := strings.Trim(line, " \t`*_>-+.)[]#0123456789")
	isLabel := strings.HasSuffix(opening, ":") && !strings.Contains(opening, "`")
	return isLabel || strings.HasSuffix(opening, "|") || opening == "" && strings.ContainsAny(line, "-*+.)#")
}

// isLabelledOutput is true of a row that holds only "Output:" and a path that is not named as one about the output, or that says when its file is made.
func isLabelledOutput(before, name, after string) bool {
	label := strings.Trim(before, " \t`*_>-+.):0123456789")
	isBare := strings.Trim(after, "`*. ") == "" && !strings.Contains(name, "output")
	return isBare && oneOf([]string{"creates", "output", "output file", "outputs", "produces", "writes"}, label) ||
		source.ContainsAny(strings.ToLower(after), "created on ", "created at ", "created when ", "created during ", "generated at ", "generated on ", "generated during ")
}

// commandsAround reports whether the commands near span work on a project, and whether one before it has left the skill's folder.
func (d *document) commandsAround(span source.Span, fence *markdown.Fence) (runsProject, hasMoved bool) {
	leaves := func(command string) bool {
		return source.HasAnyPrefix(command, "cd ", "pushd ") && !strings.Contains(command, d.folder.Name()) && !source.ContainsAny(lettersOf(command), "skilldir", "skillroot", "basedir")
	}
	if line := d.lineBefore(span); fence == nil {
		return false, strings.Contains(line, "`") && leaves(line[strings.LastIndexByte(line, '`')+1:])
	}
	start := max(fence.Content.Start, span.Start-nearbyBytes)
	for line := range source.Lines(d.file.Text, source.Span{Start: start, End: max(start, min(fence.Content.End, span.End+nearbyBytes))}) {
		command, _, _ := strings.Cut(strings.TrimLeft(line.Of(d.file.Text), " \t$>("), "&")
		runsProject = runsProject || source.HasAnyPrefix(command, projectCommands...)
		hasMoved = hasMoved || line.Start < span.Start && leaves(command)
	}
	return runsProject, hasMoved
}

func isShell(fence *markdown.Fence) bool {
	language, _, _ := strings.Cut(fence.Info, " ")
	return oneOf(shellLanguages, language)
}

// isMadeHere reports whether the file is one for the model to write: its heading or its list's opening says so, or its name is the caption of its text.
func (d *document) isMadeHere(span source.Span, heading string) bool {
	verb, _, _ := strings.Cut(d.listOpening(span), " ")
	rest, below, _ := strings.Cut(d.after(span, lookAhead), "\n")
	beside := strings.Trim(d.lineBefore(span)+rest, "`*: \r")
	if !isScript(span.Of(d.file.Text)) { // a script's heading is followed by its usage
		beside = strings.TrimLeft(beside, "#")
	}
	isCaption := beside == "" && d.doc.FenceAt(span.Start) == nil && strings.HasPrefix(strings.TrimSpace(below), "```")
	return isCaption || slices.ContainsFunc(wordsOf(verb+" "+strings.ReplaceAll(heading, "/", " ")), func(word string) bool { return slices.Contains(makingWords, word) })
}

// listOpening returns, in small letters, the line that introduces the list which span is in, or "".
func (d *document) listOpening(span source.Span) string {
	before := strings.ReplaceAll(strings.ReplaceAll(d.before(span, nearbyBytes), "*", ""), "\r", "")
	colon := strings.LastIndex(before, ":\n")
	if colon < 0 || source.ContainsAny(strings.TrimSpace(before[colon+1:]), "\n\n", "#") {
		return ""
	}
	return strings.ToLower(strings.TrimLeft(before[strings.LastIndexByte(before[:colon], '\n')+1:colon], "0123456789.)- "))
}

// isSaid reports whether a whole path is in the document's own words: not in a sample, a comment or a link, which is judged apart.
func (d *document) isSaid(span source.Span) bool {
	links := d.parsed().Links
	i := sort.Search(len(links), func(i int) bool { return links[i].Destination.End > span.Start })
	if d.sentences >= maxSentences || d.isSample(span.Start) || i < len(links) && links[i].Contains(span.Start) {
		return false
	}
	// Outside code, nothing shows where a sentence without spaces ends and a name begins.
	return d.doc.InCode(span.Start) || !strings.ContainsFunc(stem(span.Of(d.file.Text)), isUnspaced)
}

// isSample reports whether offset is in a comment, or in a sample document that a block inside it ends early.
// That runs on to a bare fence with no text right below it, which was meant to close it, or else to the next sample.
func (d *document) isSample(offset int) bool {
	if text, start, isCut := d.file.Text, -1, false; d.samples == nil {
		d.samples = []source.Span{}
		for _, fence := range d.parsed().Fences {
			if start >= 0 && (fence.Info == "" && body.EndsParagraph(text, fence.Opening.End) || isCut && fence.HoldsMarkdown()) {
				d.samples, start = append(d.samples, source.Span{Start: start, End: fence.Start}), -1
			}
			if inner := strings.Count(fence.Content.Of(text), "```"); inner > 0 || fence.HoldsMarkdown() && !body.EndsParagraph(text, fence.End) {
				start, isCut = fence.End, fence.HoldsMarkdown() && inner%2 == 1
			}
		}
	}
	return source.Covers(d.samples, offset) || d.doc.InComment(offset)
}

func (d *document) before(span source.Span, reach int) string {
	return d.file.Text[max(d.start, span.Start-reach):span.Start]
}

func (d *document) after(span source.Span, reach int) string {
	return d.file.Text[span.End:min(len(d.file.Text), span.End+reach)]
}

func (d *document) lineBefore(span source.Span) string {
	before := d.before(span, lookBehind)
	return before[strings.LastIndexByte(before, '\n')+1:]
}

func (d *document) lineAfter(span source.Span) string {
	line, _, _ := strings.Cut(d.after(span, lookBehind), "\n")
	return strings.TrimSuffix(line, "\r")
}
