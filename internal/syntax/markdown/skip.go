package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// skipAhead records the lines after the reader's that would leave goldmark's open blocks as they are,
// and moves the reader past them. Most lines are such, and goldmark's cost is by the line.
// The block in hand is of this kind, lies in parent, and has just taken line.
func (b *builder) skipAhead(kind blockKind, parent ast.Node, line source.Line, reader gmtext.Reader) {
	if kind == otherBlock || kind == containerBlock || b.budget.countsEachLine {
		return
	}
	next := line.Next
	switch isTop := parent.Kind() == ast.KindDocument; {
	case kind == fenceBlock && isTop:
		next = b.skipCode(next)
	case kind == hashHeading && isTop:
		next = b.skipParagraphs(next)
	case kind == paragraphBlock && isTop:
		next = b.skipProse(next, "", 0)
	case kind == paragraphBlock && !parent.HasChildren():
		if marker := b.text[b.lineStart(line.Start):line.Start]; isItemMarker(marker) && isPlain(line.Of(b.text)) {
			depth := 0
			for ; parent.Parent() != nil; parent = parent.Parent() {
				depth++
			}
			next = b.skipProse(next, marker, depth)
		}
	}
	if next > line.Next {
		number, _ := reader.Position()
		reader.SetPosition(number, gmtext.NewSegment(next-b.start, next-b.start))
	}
}

// skipCode returns the first line from at on that may close the latest fence.
func (b *builder) skipCode(at int) int {
	fence := &b.Fences[len(b.Fences)-1]
	code, _, _ := strings.Cut(b.text[at:], fence.Opening.Of(b.text)[:len("```")])
	code = code[:strings.LastIndexByte(code, '\n')+1]
	if b.budget.afford(0, strings.Count(code, "\n")) {
		at += len(code)
		fence.Content.End, fence.End = at, at
	}
	return at
}

// skipParagraphs passes over the empty lines after a heading, and the plain paragraphs that such lines end.
func (b *builder) skipParagraphs(at int) int {
	for at < len(b.text) {
		end, lines := at, 0
		for ; isPlain(b.text[end:]); lines++ {
			end = source.LineFrom(b.text, end).Next
		}
		empty := source.LineFrom(b.text, end)
		if empty.Start < empty.End || end == len(b.text) || !b.budget.afford(min(lines, 1), lines) {
			break
		}
		if lines > 0 {
			line := source.LineFrom(b.text, at)
			for b.startParagraph(line); line.Next < end; b.extendParagraph(line) {
				line = source.LineFrom(b.text, line.Next)
			}
		}
		at = empty.Next
	}
	return at
}

// skipProse passes over the lines that carry a paragraph on and, if marker opens its list item, over further items of that shape.
// The paragraph lies in depth lists and items.
func (b *builder) skipProse(at int, marker string, depth int) int {
	for at < len(b.text) {
		rest := b.text[at:]
		indent := len(rest) - len(strings.TrimLeft(rest, " "))
		switch {
		case indent >= len(marker) && isPlain(rest[indent:]) && b.budget.afford(0, depth+1):
			line := source.LineFrom(b.text, at+len(marker))
			b.extendParagraph(line)
			at = line.Next
		case marker != "" && startsLike(rest, marker) && isPlain(rest[len(marker):]) && b.budget.afford(2, depth):
			line := source.LineFrom(b.text, at+len(marker))
			b.startParagraph(line)
			at = line.Next
		default:
			return at
		}
	}
	return at
}

// isPlain reports whether text is sure to start a line of prose, and no other kind of block.
func isPlain(text string) bool {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "**"), "`")
	return text != "" && (text[0] >= 'A' && text[0] != '_' && text[0] != '`' && text[0] != '~' || text[0] == '"')
}

// isItemMarker reports whether text is one bullet or number, with any indentation and a single space.
func isItemMarker(text string) bool {
	switch strings.TrimLeft(strings.TrimLeft(text, " "), "0123456789") {
	case "- ", "* ", "+ ", ". ", ") ":
		return true
	}
	return false
}

// startsLike reports whether text starts with marker, but for the value of its digits.
func startsLike(text, marker string) bool {
	for i := range len(marker) {
		if i == len(text) || text[i] != marker[i] && (text[i]-'0' > 9 || marker[i]-'0' > 9) {
			return false
		}
	}
	return true
}
