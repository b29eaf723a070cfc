package reference

import (
	"slices"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var (
	listingHeadings = []string{"asset", "bundled", "files", "further reading", "included", "reference", "resource", "script", "see also", "supporting", "参考", "参照", "リソース", "资源"}
	showingHeadings = []string{"anti-pattern", "example", "output", "sample", "template", "例"}
	makingWords     = []string{"create", "created", "creates", "generate", "generated", "writes"}
	shellLanguages  = []string{"", "bash", "bat", "cmd", "console", "fish", "powershell", "ps1", "pwsh", "sh", "shell", "terminal", "text", "zsh"}
	interpreters    = []string{"bash", "bun", "node", "python", "python3", "ruby", "sh", "uv run", "uv run python"}
	movingWords     = []string{"cd ", "cp ", "pushd ", "Set-Location", "working directory", "Copy ", "copy ", "scripts/` directory", "scripts/` folder", "scripts directory", "scripts folder"}
	ownFolderWords  = []string{"skilldir", "skillroot", "basedir"}
	projectWords    = []string{"project", "repo ", "repository", "codebase", "workspace", "src/", "git ", "npm ", "docker ", "プロジェクト", "リポジトリ", "项目", "仓库", "프로젝트", "projet", "proyecto", "projekt"}
	projectCommands = []string{"#!", "npm ", "pnpm ", "yarn ", "make ", "cargo ", "docker ", "git ", "go ", "bundle ", "npx "}
)

// block is what a code block is for.
type block struct {
	fence       *markdown.Fence
	isShell     bool
	runsProject bool // its commands build or manage the user's project, or it is a script for the user to keep
	movesAt     int  // where it changes to a folder that is not the skill's
}

// blockAt describes the code around offset. Paths come in order, so the latest block is kept.
func (d *document) blockAt(offset int) (block, bool) {
	fence := d.parsed().FenceAt(offset)
	if fence == nil {
		return block{isShell: true, movesAt: offset}, source.Covers(d.doc.Indented, offset)
	}
	if d.block.fence == fence {
		return d.block, true
	}
	language, _, _ := strings.Cut(fence.Info, " ")
	d.block = block{fence: fence, isShell: oneOf(shellLanguages, language), movesAt: fence.End}
	for line := range source.Lines(d.file.Text, fence.Content) {
		command := strings.TrimLeft(line.Of(d.file.Text), " \t$>(")
		d.block.runsProject = d.block.runsProject || source.HasAnyPrefix(command, projectCommands...)
		if to, _, _ := strings.Cut(command, "&"); strings.HasPrefix(to, "cd ") && !strings.Contains(to, d.folder.Name()) && !source.ContainsAny(lettersOf(to), ownFolderWords...) {
			d.block.movesAt = min(d.block.movesAt, line.Start)
		}
	}
	return d.block, true
}

// isShown reports whether offset is under a heading for things to imitate.
func (d *document) isShown(offset int) bool {
	return body.IsUnder(d.parsed().Headings, offset, showingHeadings)
}

// isListed reports whether offset is under a heading for the skill's files.
func (d *document) isListed(offset int) bool {
	return source.ContainsAny(body.HeadingAt(d.parsed().Headings, offset), listingHeadings...)
}

// isMadeHere reports whether the file is one for the model to write: its heading or its list's opening says so, or its name is the caption of its text.
func (d *document) isMadeHere(span source.Span) bool {
	text := d.file.Text
	if slices.ContainsFunc(wordsOf(strings.ToLower(body.HeadingAt(d.parsed().Headings, span.Start)+" "+d.orderAbove(span.Start))), func(word string) bool { return oneOf(makingWords, word) }) {
		return true
	}
	before, after := text[max(d.start, span.Start-lookBehind):span.Start], text[span.End:min(len(text), span.End+lookAhead)]
	rest, below, _ := strings.Cut(after, "\n")
	return strings.Trim(before[strings.LastIndexByte(before, '\n')+1:]+rest, "`*: \r") == "" && d.doc.FenceAt(span.Start) == nil && strings.HasPrefix(strings.TrimSpace(below), "```")
}

// orderAbove returns the first word of the line that opens the bulleted list at offset with a colon, or "".
func (d *document) orderAbove(offset int) string {
	lines := strings.Split(d.file.Text[max(d.start, offset-4*lookBehind):offset], "\n")
	for len(lines) > 1 && source.HasAnyPrefix(strings.TrimSpace(lines[len(lines)-1])+" ", "- ", "* ") {
		if lines = lines[:len(lines)-1]; strings.HasSuffix(strings.TrimRight(lines[len(lines)-1], "* \r"), ":") {
			word, _, _ := strings.Cut(strings.TrimLeft(lines[len(lines)-1], "0123456789.)-* "), " ")
			return word
		}
	}
	return ""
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

// isCommand reports whether the path is the program of a shell command: in a block, or in a code span that the model is told to run.
func (d *document) isCommand(span source.Span) bool {
	text := d.file.Text
	if written := span.Of(text); extension(written) != "" && !isScript(written) {
		return false
	}
	before := strings.TrimSuffix(text[max(0, span.Start-lookBehind):span.Start], `"`)
	if lead, ok := strings.CutSuffix(before, "`"); ok {
		// Told to "run `x.py`", a model adds the interpreter; given a whole command, it does not.
		isWhole := strings.HasPrefix(text[span.End:], " ") || strings.HasPrefix(span.Of(text), "./") || extension(span.Of(text)) == "sh"
		lead = strings.TrimRight(strings.ToLower(lead), " :*")
		return isWhole && (strings.HasSuffix(lead, "run") || strings.HasSuffix(lead, "execute") || strings.HasSuffix(lead, "!"))
	}
	before = strings.TrimRight(before, " \t$")
	startsLine := strings.HasSuffix(before, "\n") && !strings.HasSuffix(strings.TrimRight(before, "\r\n"), `\`)
	if !startsLine && !strings.HasSuffix(before, "&&") && !strings.HasSuffix(before, "$(") && !strings.HasSuffix(before, " |") {
		return false
	}
	// A block with no language is as often a list of files.
	b, _ := d.blockAt(span.Start)
	return b.fence != nil && b.isShell && (b.fence.Info != "" && b.fence.Info != "text" || strings.HasPrefix(span.Of(text), "./"))
}

func (d *document) opensLine(span source.Span) bool {
	return strings.HasSuffix(strings.TrimRight(d.file.Text[max(0, span.Start-lookBehind):span.Start], " \t"), "\n")
}

// isRunFromFolder reports whether a shell block of SKILL.md hands the path to an interpreter, and the text never changes folder.
func (d *document) isRunFromFolder(span source.Span) bool {
	text := d.file.Text
	before := text[max(d.start, span.Start-lookBehind):span.Start]
	if !d.isSkillFile || !isScript(span.Of(text)) || !slices.Contains(interpreters, strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], " \t$")) || !d.isSaid(span) {
		return false
	}
	b, _ := d.blockAt(span.Start)
	return b.fence != nil && b.isShell && !d.movesAbout()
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
		if start >= 0 && (fence.Info == "" && !hasTextBelow(text, fence.Opening.End) || isCut && fence.HoldsMarkdown()) {
			found, start = append(found, source.Span{Start: start, End: fence.Start}), -1
		}
		if holdsFence := strings.Contains(fence.Content.Of(text), "```"); holdsFence || fence.HoldsMarkdown() && hasTextBelow(text, fence.End) {
			start, isCut = fence.End, holdsFence && fence.HoldsMarkdown() && strings.Count(fence.Content.Of(text), "```")%2 == 1
		}
	}
	return found
}

func hasTextBelow(text string, lineEnd int) bool {
	_, rest, _ := strings.Cut(text[lineEnd:], "\n")
	rest = strings.TrimLeft(rest, " \t\r")
	return rest != "" && rest[0] != '\n'
}

// isInForm reports whether the paragraph around offset has blanks to fill in, such as "Owner: [team name]".
func (d *document) isInForm(offset int) bool {
	before := strings.ReplaceAll(d.file.Text[max(d.start, offset-2*lookBehind):offset], "\r", "")
	after, _, _ := strings.Cut(strings.ReplaceAll(d.file.Text[offset:min(len(d.file.Text), offset+2*lookBehind)], "\r", ""), "\n\n")
	return strings.Count(before[strings.LastIndex(before, "\n\n")+1:]+after+"\n", "]\n") > 1
}
