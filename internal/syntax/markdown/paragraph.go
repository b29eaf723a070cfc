package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// bareParagraphs is goldmark's paragraph parser less its list of lines, an allocation for the commonest block.
type bareParagraphs struct{ parser.BlockParser }

func (bareParagraphs) Open(_ ast.Node, reader gmtext.Reader, context parser.Context) (ast.Node, parser.State) {
	if !takeLine(reader) {
		return nil, parser.NoChildren
	}
	return context.Get(builderKey).(*builder).newParagraph(), parser.NoChildren
}

// newParagraph takes a node from a batch, the last of which serves the next document too.
func (b *builder) newParagraph() *ast.Paragraph {
	const batch = 256
	if len(b.nodes) == cap(b.nodes) {
		b.nodes = make([]ast.Paragraph, 0, batch)
	}
	b.nodes = b.nodes[:len(b.nodes)+1]
	return &b.nodes[len(b.nodes)-1]
}

func (bareParagraphs) Continue(_ ast.Node, reader gmtext.Reader, _ parser.Context) parser.State {
	if !takeLine(reader) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

func takeLine(reader gmtext.Reader) bool {
	if line, _ := reader.PeekLine(); util.IsBlank(line) {
		return false
	}
	reader.AdvanceToEOL()
	return true
}
