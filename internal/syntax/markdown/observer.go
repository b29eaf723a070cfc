package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	gmtext "github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

type blockKind uint8

const (
	otherBlock blockKind = iota
	containerBlock
	paragraphBlock
	hashHeading
	underlinedHeading
	fenceBlock
	indentedBlock
	commentBlock
)

var blockParser = sync.OnceValue(func() parser.Parser {
	var parsers []util.PrioritizedValue[parser.BlockParser]
	for priority, o := range []*observer{
		{parser.NewSetextHeadingParser(), underlinedHeading},
		{parser.NewThematicBreakParser(), otherBlock},
		{parser.NewListParser(), otherBlock},
		{parser.NewListItemParser(), containerBlock},
		{parser.NewCodeBlockParser(), indentedBlock},
		{parser.NewATXHeadingParser(), hashHeading},
		{parser.NewFencedCodeBlockParser(), fenceBlock},
		{parser.NewBlockquoteParser(), containerBlock},
		{parser.NewHTMLBlockParser(), commentBlock},
		{parser.NewParagraphParser(), paragraphBlock},
	} {
		parsers = append(parsers, util.Prioritized[parser.BlockParser](o, priority))
	}
	return parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(parsers...))
})

// observer tells the builder what one of goldmark's block parsers accepts, as it happens:
// the finished tree has neither closing fences nor end positions. Past a limit it accepts nothing more.
type observer struct {
	parser.BlockParser
	kind blockKind
}

func (o *observer) Open(parent ast.Node, reader gmtext.Reader, context parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	if !o.mayOpen(line) {
		return nil, parser.NoChildren
	}
	b := context.Get(builderKey).(*builder)
	if b.budget.passed != nil {
		return nil, parser.NoChildren
	}
	node, state := o.BlockParser.Open(parent, reader, context)
	if node != nil {
		line := b.rest(segment)
		b.open(o.kind, node, parent, line)
		forgetLines(node)
		b.skipAhead(o.kind, parent, line, reader)
	}
	return node, state
}

// mayOpen keeps tags from the HTML parser, and spares the parser that is offered every line.
func (o *observer) mayOpen(line []byte) bool {
	switch o.kind {
	case commentBlock:
		return bytes.HasPrefix(util.TrimLeftSpace(line), []byte(commentOpener))
	case indentedBlock:
		return len(line) > 0 && util.IsSpace(line[0])
	}
	return true
}

func (o *observer) Continue(node ast.Node, reader gmtext.Reader, context parser.Context) parser.State {
	b := context.Get(builderKey).(*builder)
	if b.budget.passed != nil {
		return parser.Close
	}
	_, segment := reader.Position()
	b.budget.chargeLine(b.start + segment.Start)
	state := o.BlockParser.Continue(node, reader, context)
	if o.kind != otherBlock && o.kind != containerBlock {
		b.extend(o.kind, segment, state&parser.Continue != 0)
		forgetLines(node)
	}
	return state
}

// Close skips goldmark's tidying of a tree that nobody reads.
func (*observer) Close(ast.Node, gmtext.Reader, parser.Context) {}

// forgetLines leaves goldmark nothing to store or to parse inline. A comment keeps its lines, since its parser looks back.
func forgetLines(node ast.Node) {
	switch node := node.(type) {
	case *ast.CodeBlock:
		node.Value.Truncate(0)
	case *ast.Paragraph:
		node.SetSource(node.Source()[:0])
	case *ast.Heading:
		node.SetSource(nil)
	}
}

// rest returns what segment leaves of its line, as a place in the whole text.
func (b *builder) rest(segment gmtext.Segment) source.Line {
	next := b.start + segment.Stop
	end := next
	if end > b.start && b.text[end-1] == '\n' {
		if end--; end > b.start && b.text[end-1] == '\r' {
			end--
		}
	}
	return source.Line{Span: source.Span{Start: min(b.start+segment.Start, end), End: end}, Next: next}
}
