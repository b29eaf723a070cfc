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

var (
	listingHeadings   = []string{"asset", "bundled", "further reading", "included", "reference", "related", "resource", "script", "see also", "supporting", "参考", "参照", "リソース", "资源"}
	showingHeadings   = []string{"anti-pattern", "example", "output", "sample", "template", "例"}
	otherTimeHeadings = []string{"changelog", "version history", "revision history", "future work", "planned files"}
	upkeepHeadings    = []string{"contributing", "for maintainers", "maintainers", "sync", "syncing"}
	makingWords       = []string{"create", "created", "creates", "generate", "generated", "writes"}
	shellLanguages    = []string{"", "bash", "bat", "cmd", "console", "fish", "powershell", "ps1", "pwsh", "sh", "shell", "terminal", "text", "zsh"}
	movingWords       = []string{"cd ", "cp ", "pushd ", "PATH=", "alias ", "Set-Location", "working directory", "Copy ", "copy ", "scripts/` directory", "scripts/` folder", "scripts directory", "scripts folder"}
	ownFolderWords    = []string{"skilldir", "skillroot", "basedir"}
	projectWords      = []string{"project", "repo ", "repository", "codebase", "workspace", "src/", "git ", "npm ", "docker ", "プロジェクト", "リポジトリ", "项目", "仓库", "프로젝트", "projet", "proyecto", "projekt"}
	projectCommands   = []string{"#!", "npm ", "pnpm ", "yarn ", "make ", "cargo ", "docker ", "git ", "go ", "bundle ", "npx "}
)

// setting is what surrounds a path in text.
type setting struct {
	sense
	leads       bool // it opens a list item, a heading or a table cell, or follows a label
	inCode      bool
	runsProject bool // its block builds or manages the user's project, or is a script for the user to keep
	hasMoved    bool // its block or its code span has changed to a folder that is not the skill's
	isListed    bool // it is under a heading for the skill's files
	isExample   bool // it is under a heading for things to imitate
	isDotted    bool // it starts with ./, as a command in the user's project does
}

// isRun reports whether a shell block runs the path.
func (s setting) isRun() bool { return s.inCode && s.has(run) && !s.has(unmeant) && !s.hasMoved }

// settingOf takes a path that is not in the document's own words to be shown.
func (d *document) settingOf(m Mention) setting {
	if !d.isSaid(m.Span) {
		return setting{sense: shown | firm}
	}
	text, name, fence := d.file.Text, m.pointer.path, d.parsed().FenceAt(m.Span.Start)
	s := setting{
		sense: d.senseOf(m.Span), inCode: fence != nil || source.Covers(d.doc.Indented, m.Span.Start),
		isExample: body.IsUnder(d.doc.Headings, m.Span.Start, showingHeadings), isDotted: strings.HasPrefix(m.Span.Of(text), "./"),
	}
	line, heading := d.lineBefore(m.Span), body.HeadingAt(d.doc.Headings, m.Span.Start)
	s.leads = !s.inCode && isLeadIn(line)
	s.isListed = source.ContainsAny(heading, listingHeadings...) || strings.Contains(heading, "files") && topFolder(name) != "scripts" // "Key files" are a project's
	switch {
	case s.inCode && d.isCommand(m.Span):
		s.sense |= run
	case s.leads && !s.isSent() && (isLabelledOutput(line, name, d.lineAfter(m.Span)) || isSaidToBeMade(d.lineAfter(m.Span))):
		s.sense |= made | firm
	case s.leads && oneOf(referenceFolders, topFolder(name)):
		s.sense &^= made // "Output format:" says what the file is about
	case !s.isSent() && d.isMadeHere(m.Span):
		s.sense |= made | firm
	}
	if s.leads && source.ContainsAny(d.listOpening(m.Span), "if one exists", "if they exist", "if present") {
		s.sense |= optional | firm
	}
	if isTemplate(name) && (s.leads || strings.HasPrefix(line, "#")) {
		s.sense, s.isExample = s.sense&^shown, false // and so do "Examples:" and "## Templates"
	}
	isOfTests := strings.Contains(name, "tests/") || isScript(name) && strings.HasPrefix(path.Base(name), "test_")
	if source.ContainsAny(heading, otherTimeHeadings...) || isOfTests && !s.inCode && !s.has(run) && (!s.has(read) || isHousekeeping(name)) {
		s.sense |= shown | firm // a note on what was changed, is planned or was tested, which nobody is told to open
	}
	if fence == nil {
		_, command, _ := strings.Cut(line, "`cd ")
		s.hasMoved = command != "" && !strings.Contains(command, "`") && !d.leadsToOwnFolder(command)
		return s
	}
	if !isShell(fence) && (fence.HoldsMarkdown() || !s.has(read) || !isMarkdown(name)) { // in a file for the user, only a comment can speak to the model
		s.sense |= shown | firm
	}
	s.runsProject, s.hasMoved = d.commandsAround(m.Span, fence)
	return s
}

// isLeadIn reports whether the start of a line holds only a bullet, a heading's mark, a table's cells or a label.
func isLeadIn(line string) bool {
	opening := strings.Trim(line, " \t`*_>-+.)[]#0123456789")
	isLabel := strings.HasSuffix(opening, ":") && !strings.Contains(opening, "`")
	return isLabel || strings.HasSuffix(opening, "|") || opening == "" && strings.ContainsAny(line, "-*+.)#")
}

// isLabelledOutput is true of a line that holds only "Output:" and a path, unless the file is named as one about the output.
func isLabelledOutput(before, name, after string) bool {
	label := strings.Trim(before, " \t`*_>-+.):0123456789")
	return strings.Contains(before, ":") && oneOf(outputLabels, label) && !strings.Contains(name, "output") && strings.Trim(after, "`*. ") == ""
}

// commandsAround reports whether the lines near span in its block work on a project, and whether one before it has left the skill's folder.
func (d *document) commandsAround(span source.Span, fence *markdown.Fence) (runsProject, hasMoved bool) {
	start := max(fence.Content.Start, span.Start-nearbyBytes)
	for line := range source.Lines(d.file.Text, source.Span{Start: start, End: max(start, min(fence.Content.End, span.End+nearbyBytes))}) {
		command, _, _ := strings.Cut(strings.TrimLeft(line.Of(d.file.Text), " \t$>("), "&")
		runsProject = runsProject || source.HasAnyPrefix(command, projectCommands...)
		if line.Start < span.Start && source.HasAnyPrefix(command, "cd ", "pushd ") {
			hasMoved = hasMoved || !d.leadsToOwnFolder(command)
		}
	}
	return runsProject, hasMoved
}

func (d *document) leadsToOwnFolder(command string) bool {
	return strings.Contains(command, d.folder.Name()) || source.ContainsAny(lettersOf(command), ownFolderWords...)
}

func isShell(fence *markdown.Fence) bool {
	language, _, _ := strings.Cut(fence.Info, " ")
	return oneOf(shellLanguages, language)
}

// isMadeHere reports whether the file is one for the model to write: its heading or its list's opening says so, or its name is the caption of its text.
func (d *document) isMadeHere(span source.Span) bool {
	opening := wordsOf(d.listOpening(span))
	words := append(wordsOf(strings.ReplaceAll(body.HeadingAt(d.parsed().Headings, span.Start), "/", " ")), opening[:min(1, len(opening))]...)
	rest, below, _ := strings.Cut(d.file.Text[span.End:min(len(d.file.Text), span.End+lookAhead)], "\n")
	beside := strings.Trim(d.lineBefore(span)+rest, "`*: \r")
	if !isScript(span.Of(d.file.Text)) { // a script's heading is followed by its usage
		beside = strings.TrimLeft(beside, "#")
	}
	isCaption := beside == "" && d.doc.FenceAt(span.Start) == nil && strings.HasPrefix(strings.TrimSpace(below), "```")
	return isCaption || slices.ContainsFunc(words, func(word string) bool { return oneOf(makingWords, word) })
}

// listOpening returns, in small letters, the line that introduces the list which span is in, or "".
func (d *document) listOpening(span source.Span) string {
	before := strings.ReplaceAll(strings.ReplaceAll(d.file.Text[max(d.start, span.Start-nearbyBytes):span.Start], "*", ""), "\r", "")
	colon := strings.LastIndex(before, ":\n")
	if colon < 0 || source.ContainsAny(strings.TrimSpace(before[colon+1:]), "\n\n", "#") {
		return ""
	}
	return strings.ToLower(strings.TrimLeft(before[strings.LastIndexByte(before[:colon], '\n')+1:colon], "0123456789.)- "))
}

// isSaid reports whether a whole path is in the document's own words: not in a sample, a comment or a link, which is judged apart.
func (d *document) isSaid(span source.Span) bool {
	links, text := d.parsed().Links, d.file.Text
	i := sort.Search(len(links), func(i int) bool { return links[i].Destination.End > span.Start })
	if d.sentences >= maxSentences || d.isSample(span.Start) || i < len(links) && links[i].Contains(span.Start) {
		return false
	}
	// Outside code, nothing shows where a sentence without spaces ends and a name begins.
	return d.doc.InCode(span.Start) || !strings.ContainsFunc(stem(span.Of(text)), isUnspaced)
}

func (d *document) lineBefore(span source.Span) string {
	before := d.file.Text[max(d.start, span.Start-lookBehind):span.Start]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

func (d *document) lineAfter(span source.Span) string {
	line, _, _ := strings.Cut(d.paragraphAfter(span, lookBehind), "\n")
	return line
}

// paragraphAfter returns the rest of span's paragraph, as far as reach and without carriage returns.
func (d *document) paragraphAfter(span source.Span, reach int) string {
	after, _, _ := strings.Cut(strings.ReplaceAll(d.file.Text[span.End:min(len(d.file.Text), span.End+reach)], "\r", ""), "\n\n")
	return after
}

// isSample reports whether offset is in a comment, or in a block that mispaired fences spill into the document.
func (d *document) isSample(offset int) bool {
	if d.samples == nil {
		d.samples = spilled(d.file.Text, d.parsed().Fences)
	}
	return source.Covers(d.samples, offset) || d.doc.InComment(offset)
}

// spilled returns the sample documents that a block inside them ends early, each as far as its author meant it to run. It is never nil.
// The sign is a bare fence that opens a block with no text right below it, which was meant to close one, or else the next sample.
func spilled(text string, fences []markdown.Fence) []source.Span {
	found, start, isCut := []source.Span{}, -1, false
	for _, fence := range fences {
		if start >= 0 && (fence.Info == "" && body.EndsParagraph(text, fence.Opening.End) || isCut && fence.HoldsMarkdown()) {
			found, start = append(found, source.Span{Start: start, End: fence.Start}), -1
		}
		if inner := strings.Count(fence.Content.Of(text), "```"); inner > 0 || fence.HoldsMarkdown() && !body.EndsParagraph(text, fence.End) {
			start, isCut = fence.End, fence.HoldsMarkdown() && inner%2 == 1
		}
	}
	return found
}
