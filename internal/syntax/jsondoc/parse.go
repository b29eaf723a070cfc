// Package jsondoc reads strict JSON into the nodes of yamldoc, which keep the bytes that each value covers.
package jsondoc

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// MaxDepth is how deeply lists and objects may nest.
const MaxDepth = 100

const blanks = " \t\r\n"

// Doc is one parsed document.
type Doc struct {
	Root *yamldoc.Node
	// Repeated are the keys that an object already had. The later value is the one kept, as in JavaScript.
	Repeated []*yamldoc.Node
}

// Parse reads text, which may start with a byte-order mark. Its error is an *Error or a *source.Limit.
func Parse(text string) (*Doc, error) {
	start := source.AfterBOM(text)
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text[start:]), new(json.RawMessage))); ok {
		if strings.Contains(fault.Error(), "max depth") {
			return nil, tooDeep(start)
		}
		if strings.HasPrefix(fault.Error(), "unexpected end") {
			return nil, diagnose(text, len(text))
		}
		return nil, diagnose(text, start+int(fault.Offset)-1)
	}
	b := builder{text: text, at: start}
	root := b.value(0)
	if b.limit != nil {
		return nil, b.limit
	}
	return &Doc{Root: root, Repeated: b.repeated}, nil
}

func tooDeep(offset int) *source.Limit {
	return &source.Limit{Offset: offset, What: "more than " + strconv.Itoa(MaxDepth) + " levels of nested lists or objects"}
}

// builder walks text that is known to be valid.
type builder struct {
	text     string
	at       int
	repeated []*yamldoc.Node
	limit    *source.Limit
}

// peek moves past blanks and separators, and returns the byte that follows.
func (b *builder) peek() byte {
	for strings.IndexByte(blanks+",:", b.text[b.at]) >= 0 {
		b.at++
	}
	return b.text[b.at]
}

func (b *builder) value(depth int) *yamldoc.Node {
	first := b.peek()
	node := &yamldoc.Node{Span: source.At(b.at)}
	switch {
	case first == '"':
		b.quoted(node)
	case first != '[' && first != '{':
		b.word(node)
	case depth == MaxDepth:
		b.limit = tooDeep(b.at)
	case first == '[':
		node.Kind, node.Style = yamldoc.List, yamldoc.Flow
		for b.at++; b.limit == nil && b.peek() != ']'; {
			node.Items = append(node.Items, b.value(depth+1))
		}
		b.at++
	default:
		b.object(node, depth)
	}
	node.End = b.at
	return node
}

func (b *builder) object(node *yamldoc.Node, depth int) {
	node.Kind, node.Style = yamldoc.Map, yamldoc.Flow
	places := map[string]int{}
	for b.at++; b.limit == nil && b.peek() != '}'; {
		pair := yamldoc.Pair{Key: b.value(depth + 1), Value: b.value(depth + 1)}
		if i, seen := places[pair.Key.Text]; seen {
			node.Pairs[i], b.repeated = pair, append(b.repeated, pair.Key)
		} else {
			places[pair.Key.Text], node.Pairs = len(node.Pairs), append(node.Pairs, pair)
		}
	}
	b.at++
}

func (b *builder) quoted(node *yamldoc.Node) {
	b.at = closingQuote(b.text, b.at) + 1
	written := b.text[node.Start:b.at]
	node.Kind, node.Style, node.Text = yamldoc.String, yamldoc.Quoted, written[1:len(written)-1]
	if strings.Contains(written, `\`) {
		_ = json.Unmarshal([]byte(written), &node.Text) // it is valid
	}
}

func (b *builder) word(node *yamldoc.Node) {
	for b.at < len(b.text) && strings.IndexByte(blanks+",]}", b.text[b.at]) < 0 {
		b.at++
	}
	switch node.Text = b.text[node.Start:b.at]; node.Text {
	case "null":
		node.Kind = yamldoc.Null
	case "true", "false":
		node.Kind = yamldoc.Bool
	default:
		node.Kind = yamldoc.Number
	}
}

// closingQuote returns the offset of the quote that ends the string opened at offset, or the length of text.
func closingQuote(text string, offset int) int {
	for offset++; offset < len(text) && text[offset] != '"'; offset++ {
		if text[offset] == '\\' {
			offset++
		}
	}
	return min(offset, len(text))
}
