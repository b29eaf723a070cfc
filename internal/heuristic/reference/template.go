package reference

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// isSample reports whether offset is in a comment, or in a block that mispaired fences spill into the document.
func (d *document) isSample(offset int) bool {
	if d.samples == nil {
		d.samples = spilled(d.file.Text, d.parsed().Fences)
	}
	return source.Covers(d.samples, offset) || d.doc.InComment(offset)
}

// spilled returns the sample documents that a block inside them ends early, each as far as its author meant it to run. It is never nil.
// The sign is a bare fence that opens a block with no text right below it: it was meant to close one.
func spilled(text string, fences []markdown.Fence) []source.Span {
	found, start := []source.Span{}, -1
	for _, fence := range fences {
		if start >= 0 && fence.Info == "" && !hasTextBelow(text, fence.Opening.End) {
			found, start = append(found, source.Span{Start: start, End: fence.Start}), -1
		}
		if strings.Contains(fence.Content.Of(text), "```") || isMarkdownInfo(fence.Info) && hasTextBelow(text, fence.End) {
			start = fence.End
		}
	}
	return found
}

func hasTextBelow(text string, lineEnd int) bool {
	_, rest, _ := strings.Cut(text[lineEnd:], "\n")
	rest = strings.TrimLeft(rest, " \t\r")
	return rest != "" && rest[0] != '\n'
}

// isInForm reports whether the paragraph or list around offset has blanks to fill in, such as "Owner: [team name]".
func (d *document) isInForm(offset int) bool {
	text, blanks := d.file.Text, 0
	around := source.Span{Start: max(d.start, offset-2*lookBehind), End: min(len(text), offset+2*lookBehind)}
	for line := range source.Lines(text, around) {
		written := strings.TrimSpace(line.Of(text))
		label, value, _ := strings.Cut(written, " [")
		switch {
		case written == "" && line.Start > offset:
			return blanks > 1
		case written == "":
			blanks = 0
		case strings.HasSuffix(strings.TrimRight(label, "*"), ":") && value != "" && strings.IndexAny(value, "[]") == len(value)-1:
			blanks++
		}
	}
	return blanks > 1
}

// isMarkdownInfo reports whether a fence's info string names Markdown.
func isMarkdownInfo(info string) bool { return source.HasAnyPrefix(info, "md", "markdown") }
