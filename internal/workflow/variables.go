package workflow

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

func isStructure(key string) bool {
	return key == "id" || key == "type" || key == "next" || key == "trueNext" || key == "falseNext"
}

func (n *Node) findWrites() {
	honoured := n.KeyNames(Result)
	for _, pair := range n.YAML.Pairs {
		key := pair.Key.Text
		isResult := slices.Contains(honoured, key)
		if !isResult && !isSaveKey(key) || pair.Value.Display() == "" {
			continue
		}
		write := Write{Span: pair.Key.Span, Name: pair.Value.Display(), Property: key, Ignored: !isResult}
		if value := n.YAML.Get("value"); n.Action == Declare && isResult {
			if value == nil || value.Kind == yamldoc.Null {
				n.Declares = write.Name
				continue
			}
			write.Keeps = value.Display() == ""
		}
		n.Sets = append(n.Sets, write)
	}
	if output, ok := n.YAML.Pair("output"); ok && n.Action == Call {
		for _, name := range slices.Sorted(maps.Keys(mapping(output.Value))) {
			n.Sets = append(n.Sets, Write{Span: output.Key.Span, Name: name, Property: "output"})
		}
	}
}

func isSaveKey(key string) bool {
	rest, ok := strings.CutPrefix(key, "save")
	return ok && (strings.HasSuffix(rest, "To") || rest == "Status")
}

// prefix returns what a sub-workflow's variables come back behind, and whether they all come back.
func (n *Node) prefix() (string, bool) {
	if n.Action != Call || n.Property("output") != "" {
		return "", false
	}
	return n.Property("prefix"), true
}

// mapping reads a sub-workflow's input or output: a mapping, JSON, or "a=b,c=d".
func mapping(value *yamldoc.Node) map[string]string {
	pairs := map[string]string{}
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(value.Display()), &object) == nil {
		for key := range object {
			pairs[key] = ""
		}
		return pairs
	}
	for pair := range strings.SplitSeq(value.Display(), ",") {
		if key, rest, ok := strings.Cut(pair, "="); ok && strings.TrimSpace(key) != "" {
			pairs[strings.TrimSpace(key)] = strings.TrimSpace(rest)
		}
	}
	return pairs
}

// findReads stops looking for placeholders once it has more than room.
func (w *Workflow) findReads(n *Node, named func(string) bool, room int) {
	for _, pair := range n.YAML.Pairs {
		if key := pair.Key.Text; !isStructure(key) && key != "comment" {
			pair.Value.Walk(func(value *yamldoc.Node) bool {
				return len(n.Reads)+len(n.Invalid) <= room && w.readValue(n, value, named)
			})
		}
	}
	byName := n.KeyNames(BareName, Source, NameList)
	if n.Action == Request && n.Property("contentType") == "binary" {
		byName = append(byName, "body")
	}
	for _, key := range byName {
		value := n.YAML.Get(key)
		names := []string{value.Str()}
		if key == "attachments" {
			names = strings.Split(names[0], ",")
		}
		for _, name := range names {
			if name = strings.TrimSpace(name); named(name) || isWord(name) && !json.Valid([]byte(name)) {
				n.Reads = append(n.Reads, Read{Span: value.Span, Name: name, Kind: ByName})
			}
		}
	}
	if variable := n.YAML.Get("saveTo"); n.Action == AskValue && w.Dialect.Audience == Nobody && variable.Display() != "" {
		n.Reads = append(n.Reads, Read{Span: variable.Span, Name: variable.Display(), Kind: Prompted})
	}
	var maybe []string
	if n.Action == Call {
		maybe = slices.Collect(maps.Values(mapping(n.YAML.Get("input"))))
	} else if n.Action == RunScript && w.Dialect.ScriptsSeeVariables {
		maybe = strings.FieldsFunc(n.Property("code"), func(r rune) bool { return r > 0x7f || !isWordByte(byte(r)) })
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(maybe))) {
		n.Reads = append(n.Reads, Read{Span: n.Head(), Name: name, Kind: IfSet})
	}
}

// readValue notes the placeholders in one value, and reports whether to look inside it.
func (w *Workflow) readValue(n *Node, value *yamldoc.Node, named func(string) bool) bool {
	text := w.File.Text
	if value.Kind == yamldoc.Map && len(value.Pairs) == 1 && value.Pairs[0].Key.Kind == yamldoc.Map {
		if inner := value.Pairs[0].Key.Pairs; len(inner) == 1 && strings.HasPrefix(value.Of(text), "{{") {
			name := rootOf(strings.TrimSuffix(inner[0].Key.Text, ":json"))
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
		span, _ := place.find(p.Span)
		for _, name := range p.names(named) {
			n.Reads = append(n.Reads, Read{Span: span, Name: name})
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
