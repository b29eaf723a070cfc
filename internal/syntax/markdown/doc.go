// Package markdown flattens a CommonMark document to the plain values that rules need.
// Spans are byte offsets into the whole text, and every list is in source order.
package markdown

import (
	"sort"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Doc is what Parse found in a text.
type Doc struct {
	Fences    []Fence
	Indented  []source.Span // indented code blocks
	CodeSpans []source.Span // with their backticks
	Headings  []Heading
	Links     []Link        // in the order of their destinations
	Comments  []source.Span // HTML comments outside code
}

// Fence is a fenced code block. Its span runs from the first fence character
// to the end of the closing fence, or of the content when nothing closes it.
type Fence struct {
	source.Span
	Opening source.Span // from the first fence character, without the line end
	Info    string
	Content source.Span // whole lines, so with the markers of any quote or list around them
	Closed  bool
}

// HoldsMarkdown reports whether the block is marked as a sample of Markdown.
func (f *Fence) HoldsMarkdown() bool { return source.HasAnyPrefix(f.Info, "md", "markdown") }

// Heading spans its lines, underline included, without the last line end.
type Heading struct {
	source.Span
	Level int
	Text  string // as written, on one line
}

// LinkKind tells the ways to write a destination apart.
type LinkKind uint8

// A link that goes through a label is not listed, because its Definition is.
const (
	Inline LinkKind = iota
	Image
	Definition
)

// Link is a place where a destination is written.
type Link struct {
	source.Span
	Kind        LinkKind
	Destination source.Span // as written, without angle brackets; never empty
}

// FenceAt returns the fence that holds offset, or nil.
func (d *Doc) FenceAt(offset int) *Fence {
	i := sort.Search(len(d.Fences), func(i int) bool { return d.Fences[i].End > offset })
	if i < len(d.Fences) && d.Fences[i].Contains(offset) {
		return &d.Fences[i]
	}
	return nil
}

// InCode reports whether offset is in a fence, an indented block or a code span.
func (d *Doc) InCode(offset int) bool {
	return d.FenceAt(offset) != nil || source.Covers(d.CodeSpans, offset) || source.Covers(d.Indented, offset)
}

// InComment reports whether offset is in an HTML comment.
func (d *Doc) InComment(offset int) bool { return source.Covers(d.Comments, offset) }
