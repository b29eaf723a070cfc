// Package suppress finds the skillcheck-ignore comments in a skill.
package suppress

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Keyword starts every such comment.
const Keyword = "skillcheck-ignore"

// Comment asks that one rule's findings be hidden. A comment that names several rules gives one for each.
type Comment struct {
	source.Span
	File      *source.File
	Rule      string
	HasReason bool
	IsForFile bool
	// Covers is where a finding must start: from the comment's line to the end of the next line or entry.
	Covers source.Span
}

// Find returns the comments in SKILL.md, its documents and its workflows. One shown in a code example is not a comment.
func Find(s *skill.Skill) []Comment {
	if s.State != skill.Parsed {
		return nil
	}
	var comments []Comment
	for _, file := range s.Texts() {
		if !strings.Contains(file.Text, Keyword[len("skillchec"):]) { // a search from a rare letter is much faster
			continue
		}
		f := finder{file: file}
		switch {
		case file == s.File:
			f.inYAML(s.Header.Content, s.Header.YAML)
			if c := s.Capabilities(); c.Block != nil {
				f.inYAML(c.Block.Content, c.YAML)
			}
			f.inMarkdown(s.Markdown())
		case skill.IsYAML(file.Path):
			whole := source.Span{End: len(file.Text)}
			doc, _ := yamldoc.Parse(file.Text, whole)
			f.inYAML(whole, doc)
		default:
			if workflow.HasFence(file.Text) {
				f.inYAML(workflow.FencedYAML(file))
			}
			doc, _ := markdown.Parse(file.Text, 0)
			f.inMarkdown(doc)
		}
		comments = append(comments, f.found...)
	}
	return comments
}

// InPrompt returns the comments in the text of a plugin's command or agent.
func InPrompt(file *source.File) []Comment {
	f := finder{file: file}
	if strings.Contains(file.Text, Keyword) {
		doc, _ := markdown.Parse(file.Text, 0) // past a limit it is empty
		f.inMarkdown(doc)
	}
	return f.found
}

type finder struct {
	file  *source.File
	found []Comment
}

// inYAML works without a parse too, so that a syntax error can be ignored.
func (f *finder) inYAML(span source.Span, doc *yamldoc.Doc) {
	if doc == nil {
		doc = new(yamldoc.Doc)
	}
	text := f.file.Text
	var entry source.Span // comments in a row share one
	for _, comment := range doc.Comments(text, span) {
		f.add(comment, comment.Of(text)[1:], func(line source.Line) int {
			if !source.IsBlank(strings.TrimPrefix(text[line.Start:comment.Start], source.BOM)) {
				return nextEntry(text, source.Span{Start: line.Start, End: span.End}).End
			}
			if line.Next > entry.Start {
				entry = nextEntry(text, source.Span{Start: line.Next, End: max(line.Next, span.End)})
			}
			return entry.End
		})
	}
}

// nextEntry returns the first line in span that is not blank or a comment, with the lines that belong under it.
func nextEntry(text string, span source.Span) source.Span {
	entry, depth, isKey := source.At(span.End), -1, false
	for line := range source.Lines(text, span) {
		indent := source.Indent(line.Of(text))
		content := line.Of(text)[indent:]
		switch isItem := strings.HasPrefix(content, "- "); {
		case content == "" || content[0] == '#':
			continue
		case depth < 0:
			entry.Start, depth, isKey = line.Start, indent, !isItem
		case indent < depth || indent == depth && (!isKey || !isItem):
			return entry
		}
		entry.End = line.Next
	}
	return entry
}

func (f *finder) inMarkdown(doc *markdown.Doc) {
	text := f.file.Text
	for _, comment := range doc.Comments {
		f.add(comment, strings.TrimSuffix(strings.TrimPrefix(comment.Of(text), "<!--"), "-->"), func(line source.Line) int {
			last := source.LineAt(text, comment.End)
			if before := strings.TrimPrefix(text[line.Start:comment.Start], source.BOM); strings.Trim(before+text[comment.End:max(comment.End, last.End)], " \t>") != "" {
				return last.Next
			}
			return nextLineEnd(text, doc, last.Next)
		})
	}
}

// nextLineEnd returns the end of the next line that is neither blank nor a comment, or of the fence that it opens.
func nextLineEnd(text string, doc *markdown.Doc, from int) int {
	const linesSearched = 50
	count := 0
	for line := range source.Lines(text, source.Span{Start: from, End: len(text)}) {
		start := line.Start + source.Indent(line.Of(text))
		if fence := doc.FenceAt(start); fence != nil {
			return fence.End
		}
		if count++; count > linesSearched || start < line.End && (!doc.InComment(start) || !doc.InComment(line.End-1)) {
			return line.Next
		}
	}
	return len(text)
}

// add reads "skillcheck-ignore RULE, RULE: reason". end is asked only for a comment of that form.
func (f *finder) add(comment source.Span, content string, end func(source.Line) int) {
	const mostComments = 1000
	rest, ok := strings.CutPrefix(strings.TrimSpace(content), Keyword)
	rest, wholeFile := strings.CutPrefix(rest, "-file")
	if !ok || rest != "" && !strings.ContainsAny(rest[:1], " \t\r\n:") || len(f.found) >= mostComments {
		return
	}
	covers := source.Span{End: len(f.file.Text) + 1}
	if !wholeFile {
		line := source.LineAt(f.file.Text, comment.Start)
		covers = source.Span{Start: line.Start, End: end(line)}
	}
	list, reason, _ := strings.Cut(strings.Replace(rest, "：", ":", 1), ":")
	for rule := range strings.SplitSeq(list, ",") {
		rule, _, _ = strings.Cut(strings.TrimSpace(rule), " ")
		f.found = append(f.found, Comment{Span: comment, File: f.file, Rule: strings.Clone(rule), HasReason: !source.IsBlank(reason), IsForFile: wholeFile, Covers: covers})
	}
}
