// Package yamldoc reads YAML as js-yaml does, the parser of most runtimes, and keeps the bytes that each value covers.
package yamldoc

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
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
	Merges      bool // the mapping has a << key
	Text        string
	Items       []*Node
	Pairs       []Pair // own keys in order, then those merged in with <<

	index map[string]int // into Pairs, for a mapping too big to search
}

// Pair is one key of a mapping.
type Pair struct {
	Key, Value *Node
	Merged     bool
	Repeated   bool // it replaced an earlier pair, under RepeatedKeys
}

// Span covers the key and its value.
func (p Pair) Span() source.Span {
	return source.Span{Start: p.Key.Start, End: max(p.Key.End, p.Value.End)}
}

// Is reports whether n is present and of this kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsScalar reports whether n is present and neither a list nor a mapping.
func (n *Node) IsScalar() bool { return n != nil && n.Kind < List }

// Pair returns the entry for key.
func (n *Node) Pair(key string) (Pair, bool) {
	switch {
	case n == nil:
	case n.index != nil:
		if i, ok := n.index[key]; ok {
			return n.Pairs[i], true
		}
	default:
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

// Equal reports whether two values are the same, however each is written.
func (n *Node) Equal(other *Node) bool {
	if n == nil || other == nil {
		return n == other
	}
	return n.Kind == other.Kind && (n.Kind == Null || n.Text == other.Text) && slices.EqualFunc(n.Items, other.Items, (*Node).Equal) &&
		slices.EqualFunc(n.Pairs, other.Pairs, Pair.Equal)
}

// Equal reports whether two pairs have the same key and value.
func (p Pair) Equal(other Pair) bool { return p.Key.Equal(other.Key) && p.Value.Equal(other.Value) }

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

// TextEnd returns an offset on the last line of n. That is past its span when it ends in |+ text, whose blank lines count.
func (n *Node) TextEnd(text string) int {
	last, end := n, n.End
	for last.Style == Plain && !last.IsScalar() {
		parent := last
		if len(parent.Items) > 0 {
			last = parent.Items[len(parent.Items)-1]
		}
		for _, pair := range parent.Pairs {
			if pair.Value.End == end {
				last = pair.Value
			}
		}
		if last == parent {
			break
		}
	}
	if last.Style == Block && !source.IsBlank(last.Text) {
		for range strings.Count(last.Text[len(strings.TrimRight(last.Text, " \t\n")):], "\n") - 1 {
			end = source.LineAt(text, end).Next
		}
	}
	return end
}
