package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	gmtext "github.com/yuin/goldmark/v2/text"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// open records a block that starts on line.
func (b *builder) open(kind blockKind, node, parent ast.Node, line source.Line) {
	b.budget.chargeBlock(line.Start)
	proseEnd := b.prose.End
	b.finishProse()
	switch kind {
	case containerBlock:
		b.budget.chargeContainer(parent, line.Start)
	case paragraphBlock:
		b.paragraph, b.prose = line.Start, line.Span
	case commentBlock:
		b.prose = line.Span
	case hashHeading:
		heading, title := node.(*ast.Heading), ""
		if lines := heading.Source(); len(lines) > 0 {
			title = b.text[b.start+lines[0].Start : b.start+lines[0].Stop]
		}
		b.addHeading(heading.Level, line.Span, title)
		b.prose = line.Span
	case underlinedHeading:
		if words := strings.Fields(b.text[b.paragraph:proseEnd]); len(words) > 0 {
			b.addHeading(node.(*ast.Heading).Level, source.Span{Start: b.paragraph, End: line.End}, strings.Join(words, " "))
		}
	case fenceBlock:
		b.addFence(line)
	case indentedBlock:
		b.Indented = append(b.Indented, line.Span)
	}
}

func (b *builder) addHeading(level int, span source.Span, title string) {
	span.Start = b.lineStart(span.Start)
	b.Headings = append(b.Headings, Heading{Span: span, Level: level, Text: title})
}

func (b *builder) lineStart(offset int) int {
	return b.start + strings.LastIndexByte(b.text[b.start:offset], '\n') + 1
}

func (b *builder) addFence(line source.Line) {
	opening := source.Span{Start: line.Start + source.Indent(line.Of(b.text)), End: line.End}
	written := opening.Of(b.text)
	b.Fences = append(b.Fences, Fence{
		Span:    source.Span{Start: opening.Start, End: line.Next},
		Opening: opening,
		Info:    strings.TrimSpace(strings.TrimLeft(written, written[:1])),
		Content: source.At(line.Next),
	})
}

// extend records a further line that was offered to the latest block, which goes on or ends there.
func (b *builder) extend(kind blockKind, segment gmtext.Segment, goesOn bool) {
	line := b.rest(segment)
	switch {
	case kind == fenceBlock && goesOn:
		fence := &b.Fences[len(b.Fences)-1]
		fence.Content.End, fence.End = line.Next, line.Next
	case kind == fenceBlock:
		fence := &b.Fences[len(b.Fences)-1]
		fence.Closed, fence.End = true, line.Start+len(strings.TrimRight(line.Of(b.text), " \t\r"))
	case kind == indentedBlock && goesOn && !source.IsBlank(line.Of(b.text)):
		b.Indented[len(b.Indented)-1].End = line.End
	case kind == paragraphBlock && goesOn:
		b.extendParagraph(line)
	case kind == commentBlock && (goesOn || !strings.Contains(b.prose.Of(b.text), commentCloser)):
		b.prose.End = line.End
	}
}

func (b *builder) extendParagraph(line source.Line) {
	if isTableRow(line.Of(b.text)) {
		b.finishProse()
		b.prose.Start = line.Start
	}
	b.prose.End = line.End
}

func isTableRow(line string) bool { return strings.HasPrefix(line[source.Indent(line):], "|") }

func (b *builder) finishProse() {
	if b.prose.Start < b.prose.End {
		scanner := inlineScanner{doc: &b.Doc, text: b.text[:b.prose.End], brackets: b.brackets[:0]}
		start := scanner.definitions(b.prose.Start)
		if b.prose.Start == b.paragraph {
			b.paragraph = scanner.skipSpace(start)
		}
		scanner.scan(start)
		b.prose, b.brackets = source.Span{}, scanner.brackets
	}
}
