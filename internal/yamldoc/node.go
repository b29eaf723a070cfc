// Package yamldoc reads YAML as js-yaml does, the parser of most runtimes, and keeps the bytes that each value covers.
package yamldoc

import (
	"encoding/json"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/source"
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	String
	Number
	Bool
	Date
	List
	Map
)

// String names the kind for a person who is not a programmer.
func (k Kind) String() string {
	return [...]string{"nothing", "text", "a number", "true or false", "a date", "a list", "a set of keys"}[k]
}

// Style is how a value is written.
type Style uint8

// The styles. A list or mapping is Plain when it is written over lines, and Flow in brackets.
const (
	Plain Style = iota
	Quoted
	Block // | or >
	Flow
	Alias // *name: the span is the alias, and the content that of its anchor
)

// Node is one value. Its methods accept nil, which stands for an absent key.
type Node struct {
	source.Span // without anchor, tag or comment
	Kind        Kind
	Style       Style
	Text        string
	Items       []*Node
	Pairs       []Pair // own keys in order, then those merged in with <<
}

// Pair is one key of a mapping.
type Pair struct {
	Key, Value *Node
	Merged     bool
}

// Span covers the key and its value.
func (p Pair) Span() source.Span {
	return source.Span{Start: p.Key.Start, End: max(p.Key.End, p.Value.End)}
}

// Reference is an alias and the value that it stands for.
type Reference struct {
	Name          string
	Alias, Anchor source.Span
}

// Doc is one parsed document.
type Doc struct {
	Root       *Node // nil when there is nothing but comments
	References []Reference
	Decorated  []source.Span // anchors and tags

	scalars []source.Span
}

// InScalar reports whether offset lies in a key or a text value, where # starts no comment.
func (d *Doc) InScalar(offset int) bool {
	i := sort.Search(len(d.scalars), func(i int) bool { return d.scalars[i].End > offset })
	return i < len(d.scalars) && d.scalars[i].Contains(offset)
}

// Comments returns the comments that start inside span, each from its # to the end of its line.
func (d *Doc) Comments(text string, span source.Span) []source.Span {
	var comments []source.Span
	for line := range source.Lines(text, span) {
		for at := line.Start; at < line.End; at++ {
			if text[at] == '#' && !d.InScalar(at) {
				comments = append(comments, source.Span{Start: at, End: line.End})
				break
			}
		}
	}
	return comments
}

// Is reports whether n is present and of this kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsScalar reports whether n is present and neither a list nor a mapping.
func (n *Node) IsScalar() bool { return n != nil && n.Kind < List }

// Pair returns the entry for key.
func (n *Node) Pair(key string) (Pair, bool) {
	if n != nil {
		for _, pair := range n.Pairs {
			if pair.Key.Text == key {
				return pair, true
			}
		}
	}
	return Pair{}, false
}

// Get returns the value of key, or nil.
func (n *Node) Get(key string) *Node {
	pair, _ := n.Pair(key)
	return pair.Value
}

// Str returns n's text if it is a string, and otherwise "".
func (n *Node) Str() string {
	if n.Is(String) {
		return n.Text
	}
	return ""
}

// Display returns n as text: nothing for null, a scalar as written, and JSON for the rest.
func (n *Node) Display() string {
	switch {
	case n == nil || n.Kind == Null:
		return ""
	case n.IsScalar():
		return n.Text
	}
	return n.JSON()
}

// JSON returns n on one line, in a form that YAML reads as the same value.
func (n *Node) JSON() string {
	var out strings.Builder
	n.writeJSON(&out)
	return out.String()
}

func (n *Node) writeJSON(out *strings.Builder) {
	switch {
	case n == nil || n.Kind == Null:
		out.WriteString("null")
	case n.Kind == String:
		out.WriteString(doubleQuoted(n.Text))
	case n.Kind == List:
		out.WriteByte('[')
		for i, item := range n.Items {
			if i > 0 {
				out.WriteString(", ")
			}
			item.writeJSON(out)
		}
		out.WriteByte(']')
	case n.Kind == Map:
		out.WriteByte('{')
		for i, pair := range n.Pairs {
			if i > 0 {
				out.WriteString(", ")
			}
			pair.Key.writeJSON(out)
			out.WriteString(": ")
			pair.Value.writeJSON(out)
		}
		out.WriteByte('}')
	default:
		out.WriteString(n.Text)
	}
}

func doubleQuoted(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

// Walk calls visit for n and then, while it returns true, for the keys and values inside.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, item := range n.Items {
		item.Walk(visit)
	}
	for _, pair := range n.Pairs {
		pair.Key.Walk(visit)
		pair.Value.Walk(visit)
	}
}
