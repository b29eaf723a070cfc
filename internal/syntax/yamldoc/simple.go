package yamldoc

import (
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Most frontmatter is keys and lists over lines, with values on one line or in a block of text.
// Reading that directly is many times quicker than yaml.v3, which is left all else and every fault.
// Tests hold the two to equal results.

const (
	deepestSimple = 8
	longestKey    = 128
	mostKeys      = 64
)

// simpleParser stands on one line at a time, and passes over blank lines and comments.
type simpleParser struct {
	text      string // up to the end of the document
	line      source.Line
	at        int // the first byte of the line that is still to be read
	column    int // of that byte, or -1 at the end
	doc       *Doc
	nodes     []Node // allocated in bulk
	notSimple bool
}

// parseSimple returns nil for a document that is not simple, or not valid.
func parseSimple(text string, span source.Span) *Doc {
	if !isPlainText(span.Of(text)) {
		return nil
	}
	p := simpleParser{text: text[:span.End], line: source.Line{Next: span.Start}, doc: &Doc{scalars: make([]source.Span, 0, 8)}}
	if p.nextLine(); p.column != 0 {
		return nil
	}
	if p.doc.Root = p.mapping(0); p.notSimple || p.column >= 0 {
		return nil
	}
	return p.doc
}

// isPlainText is false for tabs, control characters, a CR alone, and the characters that yaml.v3 needs hidden.
func isPlainText(text string) bool {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case ' ' <= c && c < 0x7f, c == '\n', c == '\r' && strings.HasPrefix(text[i:], "\r\n"):
		case c < utf8.RuneSelf:
			return false
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if r == utf8.RuneError || isUnprintable(r) {
				return false
			}
			i += size - 1
		}
	}
	return true
}

func (p *simpleParser) rest() string { return p.text[p.at:p.line.End] }

func (p *simpleParser) nextLine() {
	for p.line.Next < len(p.text) && !p.notSimple {
		p.line = source.LineFrom(p.text, p.line.Next)
		p.at, p.column = p.line.Start, 0
		if p.skip(0); p.at < p.line.End && p.text[p.at] != '#' {
			return
		}
	}
	p.at, p.column = p.line.End, -1
}

// skip passes count bytes and the spaces after them.
func (p *simpleParser) skip(count int) {
	for p.at += count; p.at < p.line.End && p.text[p.at] == ' '; {
		p.at++
	}
	p.column = p.at - p.line.Start
}

func (p *simpleParser) giveUp() *Node {
	p.notSimple, p.column = true, -1
	return new(Node)
}

func (p *simpleParser) node(node Node) *Node {
	if len(p.nodes) == cap(p.nodes) {
		p.nodes = make([]Node, 0, 8)
	}
	if p.nodes = append(p.nodes, node); node.IsScalar() {
		p.doc.scalars = append(p.doc.scalars, node.Span)
	}
	return &p.nodes[len(p.nodes)-1]
}

func (p *simpleParser) plain(start int, text string) *Node {
	return p.node(Node{Span: source.Span{Start: start, End: start + len(text)}, Kind: plainKind(text), Text: text})
}

// key returns the word before a colon that the rest of the line starts with, or "".
func (p *simpleParser) key() string {
	rest := p.rest()
	for i := range min(len(rest), longestKey) {
		switch c := rest[i]; {
		case 'a' <= c|0x20 && c|0x20 <= 'z', c == '_', i > 0 && (c == '-' || '0' <= c && c <= '9'):
		case c == ':' && (i+1 == len(rest) || rest[i+1] == ' '):
			return rest[:i]
		default:
			return ""
		}
	}
	return ""
}

func (p *simpleParser) isItem() bool { return strings.HasPrefix(p.rest(), "- ") }

func (p *simpleParser) mapping(depth int) *Node {
	node, column := p.node(Node{Span: source.At(p.at), Kind: Map, Pairs: make([]Pair, 0, 4)}), p.column
	for p.column == column {
		key := p.key()
		if _, repeated := node.Pair(key); key == "" || repeated || depth > deepestSimple || len(node.Pairs) == mostKeys {
			return p.giveUp()
		}
		pair := Pair{Key: p.plain(p.at, key)}
		if p.skip(len(key) + 1); p.at < p.line.End {
			pair.Value = p.value(column)
		} else if p.nextLine(); p.column >= column && p.isItem() {
			pair.Value = p.list(depth + 1)
		} else if p.column > column {
			pair.Value = p.mapping(depth + 1)
		} else {
			return p.giveUp()
		}
		node.Pairs, node.End = append(node.Pairs, pair), pair.Value.End
	}
	if node.index = indexOf(node.Pairs); p.column > column {
		return p.giveUp()
	}
	return node
}

func (p *simpleParser) list(depth int) *Node {
	node, column := p.node(Node{Span: source.At(p.at), Kind: List}), p.column
	for p.column == column && p.isItem() {
		var item *Node
		switch p.skip(1); {
		case p.at == p.line.End:
			return p.giveUp()
		case p.key() != "":
			item = p.mapping(depth + 1)
		default:
			item = p.value(column)
		}
		node.Items, node.End = append(node.Items, item), item.End
	}
	if p.column > column {
		return p.giveUp()
	}
	return node
}

// value reads the rest of the line, or the block of text below it, and moves on. parent is the column of its key or dash.
func (p *simpleParser) value(parent int) (node *Node) {
	written := strings.TrimRight(p.rest(), " ")
	switch {
	case written == "|" || written == ">" || written == "|-" || written == ">-":
		node = p.block(written, parent)
	case written[0] == '[' && written[len(written)-1] == ']':
		node = p.flowList(written)
	default:
		node = p.scalar(p.at, written, "")
	}
	p.nextLine()
	return node
}

// scalar takes a value without escapes or a comment. Unless it is quoted, it must hold none of the bytes in barred.
func (p *simpleParser) scalar(start int, written, barred string) *Node {
	if written == "" {
		return p.giveUp()
	}
	if quote := written[0]; quote == '"' || quote == '\'' {
		text := written[1:max(1, len(written)-1)]
		if strings.IndexByte(written[1:], quote) != len(text) || quote == '"' && strings.Contains(text, `\`) {
			return p.giveUp()
		}
		return p.node(Node{Span: source.Span{Start: start, End: start + len(written)}, Kind: String, Style: Quoted, Text: text})
	}
	if strings.IndexByte("-?:,[]{}#&*!|>%@`<", written[0]) >= 0 || written[len(written)-1] == ':' ||
		strings.Contains(written, ": ") || strings.Contains(written, " #") || strings.ContainsAny(written, barred) {
		return p.giveUp()
	}
	return p.plain(start, written)
}

func (p *simpleParser) flowList(written string) *Node {
	node := p.node(Node{Span: source.Span{Start: p.at, End: p.at + len(written)}, Kind: List, Style: Flow, Items: []*Node{}})
	if written == "[]" {
		return node
	}
	start := p.at + 1
	for item := range strings.SplitSeq(written[1:len(written)-1], ",") {
		node.Items = append(node.Items, p.scalar(start+source.Indent(item), strings.Trim(item, " "), "[]{}?:"))
		start += len(item) + 1
	}
	return node
}

// block takes text whose lines all start in one column, with no blank line between them.
func (p *simpleParser) block(header string, parent int) *Node {
	node := Node{Span: source.At(p.at), Kind: String, Style: Block}
	var lines []string
	column, afterBlank := 0, false
	for line := range source.Lines(p.text, source.Span{Start: p.line.Next, End: len(p.text)}) {
		content := line.Of(p.text)
		indent := source.Indent(content)
		if content == "" {
			afterBlank = true
			continue
		}
		if indent <= parent && indent < len(content) {
			break
		}
		if afterBlank || indent == len(content) || len(lines) > 0 && indent != column {
			return p.giveUp()
		}
		lines, column, p.line = append(lines, content[indent:]), indent, line
		node.End = line.Start + len(strings.TrimRight(content, " "))
	}
	if len(lines) == 0 {
		return p.giveUp()
	}
	joint := "\n"
	if header[0] == '>' {
		joint = " "
	}
	if node.Text = strings.Join(lines, joint); len(header) == 1 {
		node.Text += "\n"
	}
	return p.node(node)
}
