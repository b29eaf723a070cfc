package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// bareParagraphs is goldmark's paragraph parser less its list of lines, an allocation for the commonest block.
type bareParagraphs struct{ parser.BlockParser }

func (bareParagraphs) Open(_ ast.Node, reader gmtext.Reader, _ parser.Context) (ast.Node, parser.State) {
	if !takeLine(reader) {
		return nil, parser.NoChildren
	}
	return ast.NewParagraph(), parser.NoChildren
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
