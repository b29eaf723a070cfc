package markdown

import (
	"fmt"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Goldmark's time grows with depth times length, and its memory with blocks and with lines times depth.
// Inline text needs no limit, since it is read in linear time.
const (
	// maxDepth is how deeply quotes and lists may nest.
	maxDepth = 50
	// maxBlocks is how many paragraphs, headings, lists, items, quotes and code blocks a file may hold.
	maxBlocks = 200_000
	// maxNestedLines bounds the lines of a file, each counted once for every block that is open there.
	maxNestedLines = 500_000
	// unchargedLines are too few to pass either of those, however they nest, so they need not all be charged.
	unchargedLines = maxBlocks / (2*maxDepth + 4)
)

// budget is charged as blocks are read, so that what merely looks nested inside a fence costs nothing.
type budget struct {
	blocks, nestedLines int
	passed              *source.Limit
}

func (b *budget) chargeBlock(offset int) {
	if b.blocks++; b.blocks > maxBlocks {
		b.pass(offset, "more than %d Markdown blocks", maxBlocks)
	}
}

func (b *budget) chargeLine(offset int) {
	if b.nestedLines++; b.nestedLines > maxNestedLines {
		b.pass(offset, "more than %d lines, counting each once for every block around it", maxNestedLines)
	}
}

func (b *budget) chargeContainer(parent ast.Node, offset int) {
	depth := 1
	for ; parent != nil; parent = parent.Parent() {
		if kind := parent.Kind(); kind == ast.KindListItem || kind == ast.KindBlockquote {
			depth++
		}
	}
	if depth > maxDepth {
		b.pass(offset, "more than %d levels of nested quotes or lists", maxDepth)
	}
}

func (b *budget) pass(offset int, format string, limit int) {
	b.passed = &source.Limit{Offset: offset, What: fmt.Sprintf(format, limit)}
}
