// Package capability reads and edits the lists in which a skill declares its workflows and scripts.
package capability

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// The lines around a block, spelt the one way that runtimes find.
const (
	Tag     = "skill-capabilities"
	Closing = "```"
	Opening = Closing + Tag
)

// Block is a fence tagged skill-capabilities, however it is spelt.
type Block struct {
	Opening, Closing source.Line
	Content          source.Span
	Closed           bool
	Example          bool // inside another fence or an HTML comment
	// Unseen completes "the block is not found because …". It is "" when a runtime's search finds the block.
	Unseen string
}

// Lines covers the block from its first byte to the start of the line after it.
func (b Block) Lines() source.Span { return source.Span{Start: b.Opening.Start, End: b.Closing.Next} }

// Search returns the one block that the runtimes read: the first, by plain text search from offset.
func Search(text string, from int) (Block, bool) {
	if !strings.Contains(text[from:], Opening) {
		return Block{}, false
	}
	var block Block
	open := false
	for line := range source.Lines(text, source.Span{Start: from, End: len(text)}) {
		switch content := strings.TrimRight(line.Of(text), " \t"); {
		case !open && content == Opening:
			block.Opening, open = line, true
		case open && content == Closing && line.Start > block.Opening.Next:
			block.Closing, block.Closed = line, true
			block.Content = source.Span{Start: block.Opening.Next, End: line.Start}
			return block, true
		}
	}
	return Block{}, false
}

// Find returns every block that the author wrote from offset on. body is asked for only if there is one.
func Find(text string, from int, body func() *markdown.Doc) []Block {
	if !mentionsTag(text[from:]) {
		return nil
	}
	var blocks []Block
	var block Block
	marker := ""
	for line := range source.Lines(text, source.Span{Start: from, End: len(text)}) {
		prefix, run, info := splitFence(line.Of(text))
		switch {
		case run == "":
		case marker == "" && isTag(info):
			block = Block{Opening: line, Example: isExample(body(), line, line.Start+len(prefix)), Unseen: openingFault(prefix, run, info)}
			marker = run
		case marker != "" && strings.HasPrefix(run, marker[:3]) && source.IsBlank(info) && (len(run) >= len(marker) || prefix == "") &&
			len(prefix) <= len(block.indent(text))+3:
			block.Closing, block.Closed, marker = line, true, ""
			block.Content = source.Span{Start: block.Opening.Next, End: line.Start}
			if block.Unseen == "" && prefix+run != Closing {
				block.Unseen = "its closing line is not exactly three backticks at the start of a line"
			}
			blocks = append(blocks, block)
		}
	}
	if marker != "" {
		block.Content = source.Span{Start: block.Opening.Next, End: len(text)}
		block.Closing, block.Unseen = source.Line{Span: source.At(len(text)), Next: len(text)}, "no line of three backticks closes it"
		blocks = append(blocks, block)
	}
	return blocks
}

// mentionsTag is a quick first test, which leaves most bodies unsplit. It looks only at the word after each fence mark.
func mentionsTag(text string) bool {
	for _, mark := range [...]string{"```", "~~~"} {
		for _, rest, found := strings.Cut(text, mark); found; _, rest, found = strings.Cut(rest, mark) {
			rest = strings.TrimLeft(rest, "`~ \t")
			word := rest[:min(len(rest), len(Tag)+len("ies"))]
			if end := strings.IndexByte(word, '\n'); end >= 0 {
				word = word[:end]
			}
			if len(word) >= len(Tag)-len("ies") && (strings.Contains(word, "cap") || strings.Contains(word, "Cap") || strings.Contains(word, "CAP")) {
				return true
			}
		}
	}
	return false
}

func (b Block) indent(text string) string {
	prefix, _, _ := splitFence(b.Opening.Of(text))
	return prefix
}

// splitFence cuts a fence line into what comes before the marker, the marker, and the rest. Other lines have no marker.
func splitFence(line string) (prefix, run, info string) {
	rest := strings.TrimLeft(line, " \t>")
	if item, ok := strings.CutPrefix(rest, "- "); ok {
		rest = item
	}
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return "", "", ""
	}
	info = strings.TrimLeft(rest, rest[:1])
	return line[:len(line)-len(rest)], rest[:len(rest)-len(info)], info
}

func isTag(info string) bool {
	words := strings.Fields(info)
	if len(words) == 0 || strings.Contains(info, "`") {
		return false
	}
	_, slips := suggest.Nearest(words[0], []string{Tag})
	return slips <= len("ies") // as in skill-capability
}

func isExample(body *markdown.Doc, line source.Line, marker int) bool {
	outer := body.FenceAt(marker)
	return outer != nil && outer.Start < line.Start || body.InComment(marker)
}

func openingFault(prefix, run, info string) string {
	switch {
	case prefix != "":
		return "its fence does not start at the beginning of the line"
	case run[0] == '~':
		return "its fence is made of tildes, not backticks"
	case len(run) > len(Closing):
		return "its fence has more than three backticks"
	case strings.TrimRight(info, " \t") != Tag:
		return "its opening line is not exactly " + Opening
	}
	return ""
}

// Respell returns the edits that give a closed block the spelling that runtimes find, if that loses nothing.
func (b Block) Respell(text string) ([]source.Edit, bool) {
	prefix, _, info := splitFence(b.Opening.Of(text))
	if !b.Closed || strings.Contains(prefix, "-") || len(strings.Fields(info)) > 1 {
		return nil, false
	}
	edits := []source.Edit{{Span: b.Opening.Span, Text: Opening}, {Span: b.Closing.Span, Text: Closing}}
	for line := range source.Lines(text, b.Content) {
		if prefix != "" && strings.HasPrefix(line.Of(text), prefix) {
			edits = append(edits, source.Edit{Span: source.Span{Start: line.Start, End: line.Start + len(prefix)}})
		}
	}
	return edits, true
}
