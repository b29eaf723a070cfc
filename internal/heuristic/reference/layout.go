package reference

import (
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var (
	listingHeadings = []string{"asset", "bundled", "files", "further reading", "included", "reference", "resource", "script", "see also", "supporting", "参考", "参照", "リソース", "资源"}
	showingHeadings = []string{"anti-pattern", "example", "output", "sample", "template", "例"}
	shellLanguages  = []string{"", "bash", "bat", "cmd", "console", "fish", "powershell", "ps1", "pwsh", "sh", "shell", "terminal", "text", "zsh"}
	projectCommands = []string{"npm ", "pnpm ", "yarn ", "make ", "cargo ", "docker ", "git ", "go ", "bundle ", "npx "}
)

// layout answers questions about where in a document an offset lies.
type layout struct {
	*markdown.Doc

	samples  []source.Span // Markdown that is shown, though mispaired fences make it the document's own
	links    []source.Span // merged, so that they are in order
	blocks   []block       // one for each fence
	sections []section     // one for each heading
}

type block struct {
	isShell, isMarkdown bool
	runsProject         bool // its commands build or manage the user's project
	movesAt             int  // where it changes to a folder that is not the skill's
}

// section says whether a heading is over a list of the skill's files, and whether it or one above is over things to imitate.
type section struct{ lists, shows bool }

func (d *document) laidOut() *layout {
	if d.layout != nil {
		return d.layout
	}
	text, l := d.file.Text, &layout{Doc: d.parsed()}
	for _, m := range body.Mispairings(text, l.Fences) {
		if m.Meant.End > 0 {
			l.samples = append(l.samples, m.Meant)
		}
	}
	for _, link := range l.Links {
		for len(l.links) > 0 && l.links[len(l.links)-1].Start >= link.Start {
			l.links = l.links[:len(l.links)-1] // an image inside the link
		}
		l.links = append(l.links, link.Span)
	}
	for _, fence := range l.Fences {
		l.blocks = append(l.blocks, d.readBlock(fence))
	}
	var shows [7]bool
	for _, heading := range l.Headings {
		title, _, _ := strings.Cut(strings.ToLower(heading.Text), "(")
		for level := heading.Level; level < len(shows); level++ {
			shows[level] = heading.Level > 1 && (shows[heading.Level-1] || containsAny(title, showingHeadings))
		}
		l.sections = append(l.sections, section{lists: containsAny(title, listingHeadings), shows: shows[heading.Level]})
	}
	d.layout = l
	return l
}

func (d *document) readBlock(fence markdown.Fence) block {
	language, _, _ := strings.Cut(fence.Info, " ")
	b := block{isShell: oneOf(shellLanguages, language), isMarkdown: strings.HasPrefix(language, "md") || language == "markdown", movesAt: fence.End}
	if !b.isShell {
		return b
	}
	for line := range source.Lines(d.file.Text, fence.Content) {
		command := strings.TrimLeft(line.Of(d.file.Text), " \t$>(")
		b.runsProject = b.runsProject || hasAnyPrefix(command, projectCommands)
		if to, ok := strings.CutPrefix(command, "cd "); ok {
			if to, _, _ = strings.Cut(to, "&"); !strings.Contains(to, d.folder.Name()) && !containsAny(lettersOf(to), []string{"skilldir", "skillroot", "basedir"}) {
				b.movesAt = min(b.movesAt, line.Start)
			}
		}
	}
	return b
}

func (l *layout) codeAt(offset int) (block, bool) {
	if i := sort.Search(len(l.Fences), func(i int) bool { return l.Fences[i].End > offset }); i < len(l.Fences) && l.Fences[i].Contains(offset) {
		return l.blocks[i], true
	}
	return block{isShell: true, movesAt: offset}, source.Covers(l.Indented, offset)
}

func (l *layout) sectionAt(offset int) section {
	if i := sort.Search(len(l.Headings), func(i int) bool { return l.Headings[i].Start > offset }); i > 0 {
		return l.sections[i-1]
	}
	return section{}
}

func (l *layout) isSample(offset int) bool {
	return source.Covers(l.samples, offset) || l.InComment(offset)
}

// isSaid reports whether a whole path is in the document's own words: not in a sample, a comment or a link, which is judged apart.
func (d *document) isSaid(span source.Span) bool {
	l, text := d.laidOut(), d.file.Text
	if d.sentences >= maxSentences || l.isSample(span.Start) || source.Covers(l.links, span.Start) {
		return false
	}
	isRemote := span.Start > 1 && text[span.Start-1] == ':' && isAlphanumeric(text[span.Start-2]) // host:path, or branch:path
	// Outside code, nothing shows where a sentence without spaces ends and a name begins.
	return !isRemote && !hasAnyPrefix(text[span.End:], []string{"{", "("}) && (l.InCode(span.Start) || !strings.ContainsFunc(stem(span.Of(text)), isUnspaced))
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
	fence := d.parsed().FenceAt(span.Start)
	if fence == nil {
		return false
	}
	// A block with no language is as often a list of files.
	b, _ := d.laidOut().codeAt(span.Start)
	return b.isShell && (fence.Info != "" && fence.Info != "text" || strings.HasPrefix(span.Of(text), "./") || strings.HasPrefix(text[span.End:], " --"))
}
