package reference

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// maxTemplates bounds the searches for a template's end, each of which may read the rest of the text.
const maxTemplates = 32

// spilledTemplates returns the sample documents that a block inside them ends early, each as far as its author meant it to run.
func spilledTemplates(text string, fences []markdown.Fence) []source.Span {
	var found []source.Span
	searches := 0
	for _, fence := range fences {
		if !fence.Closed || !isMarkdownInfo(fence.Info) {
			continue
		}
		opening := fence.Opening.Of(text)
		marker := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
		if !strings.Contains(fence.Content.Of(text), marker) && !hasTextBelow(text, fence.End) {
			continue
		}
		if searches++; searches > maxTemplates {
			break
		}
		if end := templateEnd(text, fence.Content.Start, marker); end > fence.End {
			found = append(found, source.Span{Start: fence.Start, End: end})
		}
	}
	return found
}

// templateEnd pairs fences by their looks, and returns 0 if they do not pair.
// A bare fence opens a block if it has text right below it, and a blank line or a colon above.
func templateEnd(text string, start int, marker string) int {
	isInner, above := false, ""
	for line := range source.Lines(text, source.Span{Start: start, End: len(text)}) {
		written := strings.Trim(line.Of(text), " \t\r>")
		info, isFence := strings.CutPrefix(written, marker)
		switch {
		case !isFence || strings.Contains(info, marker[:1]):
		case isInner && info == "":
			isInner = false
		case isInner, isMarkdownInfo(info):
			return 0
		case info == "" && !hasTextBelow(text, line.End):
			return line.End
		case info != "" || above == "" || strings.HasSuffix(strings.TrimRight(above, "*"), ":"):
			isInner = true
		default:
			return 0
		}
		above = written
	}
	return 0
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
