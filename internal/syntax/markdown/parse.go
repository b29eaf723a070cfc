package markdown

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/parser"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// record is all that has been found so far. Its lists only grow, so an earlier copy undoes what came after.
type record struct {
	Doc

	paragraph int         // where the text of the latest paragraph starts, after any link definitions
	prose     source.Span // text whose inlines are still to be read
}

// builder gathers a Doc while goldmark reads the blocks. It is pooled for the sake of its buffers.
type builder struct {
	record

	input    []byte // goldmark's copy of the text from start on
	text     string // the whole file
	start    int    // where goldmark starts to read
	budget   budget
	skips    bool  // lines may be read without goldmark
	brackets []int // lent to each inlineScanner
}

var (
	builders   = sync.Pool{New: func() any { return new(builder) }}
	builderKey = parser.NewContextKey()
)

// Parse reads text[start:]. Past a limit it returns an empty document and that limit.
//
// It departs from CommonMark where a model's reading does: tags such as <example> are plain text,
// so the Markdown between them counts, and a stray backtick in a table stays in its row.
func Parse(text string, start int) (*Doc, *source.Limit) {
	return parse(text, start, strings.Count(text[start:], "\n") < unchargedLines)
}

func parse(text string, start int, skips bool) (*Doc, *source.Limit) {
	if start == 0 {
		start = source.AfterBOM(text) // a mark would hide a heading or fence on the first line
	}
	b := builders.Get().(*builder)
	defer b.release()
	b.text, b.start, b.skips = text, start, skips
	if skips {
		b.start = b.skipBlocks(start)
	}
	if b.start < len(text) {
		b.input = append(b.input[:0], text[b.start:]...)
		blankCarriageReturns(b.input)
		context := parser.NewContext()
		context.Set(builderKey, b)
		blockParser().Parse(b.input, parser.WithContext(context))
	}
	if b.budget.passed != nil {
		return &Doc{}, b.budget.passed
	}
	b.finishProse()
	return &Doc{
		Fences:    detach(b.Fences),
		Indented:  detach(b.Indented),
		CodeSpans: detach(b.CodeSpans),
		Headings:  detach(b.Headings),
		Links:     detach(b.Links),
		Comments:  detach(b.Comments),
	}, nil
}

// blankCarriageReturns keeps offsets as they are. Goldmark misses an empty list item before CRLF.
func blankCarriageReturns(input []byte) {
	for {
		i := bytes.IndexByte(input, '\r')
		if i < 0 {
			return
		}
		if i+1 < len(input) && input[i+1] == '\n' {
			input[i] = ' '
		}
		input = input[i+1:]
	}
}

func (b *builder) release() {
	// Their strings would keep the file alive.
	clear(b.Fences)
	clear(b.Headings)
	*b = builder{input: b.input, brackets: b.brackets, record: record{Doc: Doc{
		Fences:    b.Fences[:0],
		Indented:  b.Indented[:0],
		CodeSpans: b.CodeSpans[:0],
		Headings:  b.Headings[:0],
		Links:     b.Links[:0],
		Comments:  b.Comments[:0],
	}}}
	builders.Put(b)
}

func detach[T any](buffer []T) []T {
	if len(buffer) == 0 {
		return nil
	}
	return slices.Clone(buffer)
}
