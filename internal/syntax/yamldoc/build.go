package yamldoc

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// builder turns yaml.v3's nodes into ours, adding ends and the checks that decoding to a node skips.
type builder struct {
	text    string
	cursor  cursor
	hidden  bool // the input holds stand-ins
	allowed Leniency
	doc     *Doc
	last    int // where the latest value ended
	weight  int
	anchors map[*yaml.Node]anchored
	err     *Error
}

type anchored struct {
	node   *Node
	weight int
}

func (b *builder) fail(err *Error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *builder) build(from *yaml.Node, depth int) *Node {
	start := b.cursor.seek(from.Line-1, from.Column)
	if depth > maxDepth {
		b.fail(limitAt(start, "YAML nested more than 100 levels deep"))
	}
	if b.err != nil {
		return &Node{Span: source.At(start)}
	}
	before := b.weight
	b.weight += nodeWeight + len(from.Value)
	// yaml.v3 does not record a lone !, which makes a value text.
	loneTag := from.Kind == yaml.ScalarNode && strings.HasPrefix(b.text[start:], "!") && from.Style&yaml.TaggedStyle == 0
	if from.Anchor != "" || from.Style&yaml.TaggedStyle != 0 || loneTag {
		start = b.skipProperties(from, start)
	}
	var node *Node
	switch from.Kind {
	case yaml.AliasNode:
		node = b.alias(from, start)
	case yaml.ScalarNode:
		if node = b.scalar(from, start); loneTag && node.Text != "" {
			node.Kind = String
		}
	default:
		node = b.collection(from, start, depth)
	}
	b.last = node.End
	if from.Anchor != "" {
		if b.anchors == nil {
			b.anchors = map[*yaml.Node]anchored{}
		}
		b.anchors[from] = anchored{node, b.weight - before}
	}
	return node
}

// skipProperties returns where the value starts, after its anchor and tag.
func (b *builder) skipProperties(from *yaml.Node, at int) int {
	marks := "!"
	if from.Anchor != "" {
		marks = "!&"
	}
	for at < len(b.text) && strings.IndexByte(marks, b.text[at]) >= 0 {
		word := source.Span{Start: at, End: len(b.text)}
		if b.text[at] == '&' {
			word.End = min(at+1+len(from.Anchor), word.End)
		} else if length := strings.IndexAny(b.text[at:], " \t\r\n"); length >= 0 {
			word.End = at + length
		}
		if b.text[at] == '!' && b.allowed&UnknownTags == 0 && !knownTag(word.Of(b.text)) {
			b.fail(&Error{Span: word, Problem: "a value starts with !, which YAML takes for a type name", Advice: adviceQuote})
		}
		b.doc.Decorated = append(b.doc.Decorated, word)
		marks = strings.ReplaceAll(marks, b.text[at:at+1], "")
		b.last, at = word.End, skipFiller(b.text, word.End, "")
	}
	return at
}

func knownTag(tag string) bool {
	switch tag {
	case "!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", "!!timestamp", "!!binary", "!!set", "!!omap", "!!pairs", "!!merge":
		return true
	}
	return false
}

func (b *builder) alias(from *yaml.Node, start int) *Node {
	span := source.Span{Start: start, End: min(start+1+len(from.Value), len(b.text))}
	target, done := b.anchors[from.Alias]
	if !done {
		b.fail(limitAt(start, "a YAML alias inside the value that it stands for, which never ends"))
		return &Node{Span: span}
	}
	if b.weight += target.weight; b.weight > maxExpanded {
		b.fail(limitAt(start, "YAML aliases that expand to more than 4 MiB"))
		return &Node{Span: span}
	}
	b.doc.References = append(b.doc.References, Reference{Name: from.Value, Alias: span, Anchor: target.node.Span})
	node := *target.node
	node.Span, node.Style = span, Alias
	return &node
}

func (b *builder) scalar(from *yaml.Node, start int) *Node {
	node := &Node{Kind: String, Text: from.Value}
	if b.hidden {
		node.Text = restore(node.Text, from.Style&yaml.DoubleQuotedStyle != 0)
	}
	var end int
	switch {
	case from.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		node.Style, end = Quoted, quotedEnd(b.text, start)
	case from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		node.Style, end = Block, blockEnd(b.text, start, node.Text)
	case node.Text == "":
		// yaml.v3 may place an empty value at the next key, so it goes after its own colon or dash.
		start = b.last
		if mark := skipFiller(b.text, start, ""); mark < len(b.text) && (b.text[mark] == ':' || b.text[mark] == '-') {
			start = mark + 1
		}
		end = start
	default:
		end = matchEnd(b.text, start, node.Text)
	}
	if node.Style == Plain && (from.Style&yaml.TaggedStyle == 0 || from.Tag != "!!str") {
		node.Kind = plainKind(node.Text)
	}
	node.Span = source.Span{Start: start, End: end}
	if end > start {
		b.doc.scalars = append(b.doc.scalars, node.Span)
		b.checkCharacters(node)
	}
	return node
}

// checkCharacters rejects what js-yaml rejects in a value and yaml.v3 has let through.
func (b *builder) checkCharacters(node *Node) {
	written := node.Of(b.text)
	switch {
	case node.Style != Quoted && b.hidden && b.allowed&ControlCharacters == 0 && strings.ContainsFunc(written, needsQuotes):
		b.fail(&Error{Span: node.Span, Problem: "this value holds a control character", Advice: "Delete it, or type the value again."})
	case written[0] == '"' && strings.Contains(written, `\'`) && strings.Contains(strings.ReplaceAll(written, `\\`, ""), `\'`):
		b.fail(&Error{Span: node.Span, Problem: `this value has \' inside double quotes, which is no escape in YAML`, Advice: "Remove the backslash."})
	}
}

func (b *builder) collection(from *yaml.Node, start, depth int) *Node {
	node := &Node{Kind: List}
	opener, closer := "[", "]"
	if from.Kind == yaml.MappingNode {
		node.Kind, opener, closer = Map, "{", "}"
	}
	bracketed := from.Style&yaml.FlowStyle != 0 && strings.HasPrefix(b.text[start:], opener)
	if from.Style&yaml.FlowStyle != 0 {
		node.Style = Flow
	}
	if b.last = start; bracketed {
		b.last++
	}
	children := make([]*Node, len(from.Content))
	for i, child := range from.Content {
		children[i] = b.build(child, depth+1)
	}
	node.Span = source.Span{Start: start, End: max(start, b.last)}
	if end := skipFiller(b.text, node.End, ","); bracketed && strings.HasPrefix(b.text[end:], closer) {
		node.End = end + 1
	}
	if node.Kind == List {
		node.Items = children
	} else {
		node.Pairs, node.Merges = b.pairs(children)
		node.index = indexOf(node.Pairs)
	}
	return node
}

func indexOf(pairs []Pair) map[string]int {
	const mostSearched = 32
	if len(pairs) <= mostSearched {
		return nil
	}
	index := make(map[string]int, len(pairs))
	for i, pair := range slices.Backward(pairs) {
		index[pair.Key.Text] = i
	}
	return index
}

func (b *builder) pairs(children []*Node) (pairs []Pair, merged bool) {
	pairs = make([]Pair, 0, len(children)/2)
	seen := make(map[string]int, len(children)/2) // places in pairs, from 1
	var merges []*Node
	for i := 0; i+1 < len(children); i += 2 {
		key, value := children[i], children[i+1]
		merging := key.Style == Plain && key.Text == "<<" && b.allowed&NoMerging == 0
		switch {
		case merging && value.Kind == List:
			merges = append(merges, value.Items...)
			continue
		case merging:
			merges = append(merges, value)
			continue
		case key.IsScalar() && seen[key.Text] > 0 && b.allowed&RepeatedKeys != 0:
			pairs[seen[key.Text]-1] = Pair{Key: key, Value: value, Repeated: true}
			continue
		case key.IsScalar() && seen[key.Text] > 0:
			b.fail(&Error{Span: key.Span, Problem: fmt.Sprintf("the key %s appears twice", source.Quote(key.Text)), Advice: "Keep one of the two."})
		}
		if pairs = append(pairs, Pair{Key: key, Value: value}); key.IsScalar() {
			seen[key.Text] = len(pairs)
		}
	}
	for _, from := range merges {
		if from.Kind != Map {
			b.fail(&Error{Span: from.Span, Problem: "<< is followed by something other than a set of keys", Advice: "Give it an alias of a mapping."})
		}
		for _, pair := range from.Pairs {
			if seen[pair.Key.Text] == 0 {
				seen[pair.Key.Text], pair.Merged = len(pairs)+1, true
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs, len(merges) > 0
}
