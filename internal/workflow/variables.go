package workflow

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// StructureKeys are those of a node that are not its properties.
var StructureKeys = []string{"id", "type", "next", "trueNext", "falseNext"}

// IsStructure reports whether key is one of StructureKeys.
func IsStructure(key string) bool { return slices.Contains(StructureKeys, key) }

// IsSaveKey reports whether key has the form of one that names a result.
func IsSaveKey(key string) bool {
	rest, ok := strings.CutPrefix(key, "save")
	return ok && (strings.HasSuffix(rest, "To") || rest == "Status")
}

func (n *Node) findWrites() {
	n.Sets, n.Declares = nil, ""
	for _, pair := range n.YAML.Pairs {
		key, _ := n.Key(pair.Key.Text)
		if key.Sets != "" && n.Property(key.Name) == "true" {
			n.Sets = append(n.Sets, Write{Span: pair.Key.Span, Name: key.Sets, Property: key.Name, Implied: true})
		}
		if key.Role != Result && !IsSaveKey(pair.Key.Text) {
			continue
		}
		write := Write{Span: pair.Key.Span, Name: n.Property(pair.Key.Text), Property: pair.Key.Text, Ignored: key.Role != Result}
		if value := n.YAML.Get("value"); n.Action == Declare && !write.Ignored {
			if value == nil || value.Kind == yamldoc.Null {
				n.Declares = write.Name
				continue
			}
			write.Keeps = n.Property("value") == ""
		}
		if write.Name != "" {
			n.Sets = append(n.Sets, write)
		}
	}
	if output, ok := n.YAML.Pair("output"); ok && n.Action == Call {
		for _, binding := range n.Bindings("output").Pairs {
			n.Sets = append(n.Sets, Write{Span: output.Key.Span, Name: binding.Name, Property: "output"})
		}
	}
}

// findReads stops looking for placeholders once it has more than room.
func (w *Workflow) findReads(n *Node, named func(string) bool, room int) {
	n.Reads, n.Invalid, n.Placeholders = nil, nil, nil
	for _, pair := range n.YAML.Pairs {
		if key := pair.Key.Text; !IsStructure(key) && key != "comment" {
			pair.Value.Walk(func(value *yamldoc.Node) bool {
				return len(n.Reads)+len(n.Invalid) <= room && w.readValue(n, key, value, named)
			})
		}
	}
	n.findNames(named)
	if name := n.Property("saveTo"); n.Action == AskValue && w.Dialect.Audience == Nobody && name != "" {
		n.Reads = append(n.Reads, Read{Span: n.YAML.Get("saveTo").Span, Name: name, Key: "saveTo", Kind: Prompted})
	}
	var key string
	var maybe []string
	if n.Action == Call {
		key = "input"
		if passed := n.Bindings(key); !passed.JSON {
			for _, binding := range passed.Pairs {
				maybe = append(maybe, binding.Value)
			}
		}
	} else if n.Action == RunScript && w.Dialect.Executor.Scripts.SeesVariables {
		key = "code"
		maybe = strings.FieldsFunc(n.Property(key), func(r rune) bool { return !expr.InWord(r) })
	}
	slices.Sort(maybe)
	for _, name := range slices.Compact(maybe) {
		if name != "" {
			n.Reads = append(n.Reads, Read{Span: n.YAML.Get(key).Span, Name: name, Key: key, Kind: IfSet})
		}
	}
}

// findNames notes the variables that the node names without braces.
func (n *Node) findNames(named func(string) bool) {
	for _, key := range n.Keys {
		if key.Role != BareName && key.Role != Source && key.Role != NameList && !n.has(key.SourceIf) {
			continue
		}
		value := n.YAML.Get(key.Name)
		names := []string{value.Str()}
		if key.Role == NameList {
			names = strings.Split(names[0], ",")
		}
		for _, name := range names {
			if name = strings.TrimSpace(name); named(name) || expr.IsWord(name) && js.Parse(name) == nil {
				n.Reads = append(n.Reads, Read{Span: value.Span, Name: name, Key: key.Name, Kind: ByName})
			}
		}
	}
}

// readValue notes the placeholders in one value under key, and reports whether to look inside it.
func (w *Workflow) readValue(n *Node, key string, value *yamldoc.Node, named func(string) bool) bool {
	text := w.File.Text
	if value.Kind == yamldoc.Map && len(value.Pairs) == 1 && value.Pairs[0].Key.Kind == yamldoc.Map {
		if inner := value.Pairs[0].Key.Pairs; len(inner) == 1 && strings.HasPrefix(value.Of(text), "{{") {
			name := expr.Root(strings.TrimSuffix(inner[0].Key.Text, ":json"))
			n.Invalid = append(n.Invalid, Invalid{Span: value.Span, Written: value.Of(text), Name: name, Kind: Unquoted, Exact: true})
		}
		return false
	}
	found, invalid := scanPlaceholders(value.Str())
	if len(found)+len(invalid) == 0 {
		return true
	}
	place := newLocator(text, value)
	for _, p := range found {
		if kind, bad := p.fault(w.Dialect.Executor.Language, named); bad {
			invalid = append(invalid, Invalid{Span: p.Span, Written: p.Of(value.Text), Name: expr.Root(p.Path), Kind: kind})
		}
		p.Key = key
		p.Span, p.Exact = place.find(p.Span)
		n.Placeholders = append(n.Placeholders, p)
		for _, name := range p.names(named) {
			n.Reads = append(n.Reads, Read{Span: p.Span, Name: name, Key: key, Path: p.Path})
		}
	}
	for _, lookalike := range invalid {
		lookalike.Span, lookalike.Exact = place.find(lookalike.Span)
		n.Invalid = append(n.Invalid, lookalike)
	}
	return true
}

// locator finds a piece of a value in the file by counting braces, which folding and most escapes leave alone.
type locator struct {
	text            string
	value           *yamldoc.Node
	inValue, inFile []int
}

func newLocator(text string, value *yamldoc.Node) locator {
	return locator{text: text, value: value, inValue: braces(value.Text, 0), inFile: braces(value.Of(text), value.Start)}
}

func braces(text string, shift int) []int {
	var offsets []int
	for i := range len(text) {
		if text[i] == '{' {
			offsets = append(offsets, i+shift)
		}
	}
	return offsets
}

func (l locator) find(piece source.Span) (span source.Span, exact bool) {
	if i, _ := slices.BinarySearch(l.inValue, piece.Start); len(l.inFile) == len(l.inValue) && strings.HasPrefix(l.text[l.inFile[i]:], piece.Of(l.value.Text)) {
		return piece.Shift(l.inFile[i] - piece.Start), true
	}
	return l.value.Span, false
}
