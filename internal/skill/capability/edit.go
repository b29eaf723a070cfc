package capability

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Editor makes the smallest edits that change one YAML document in a file.
type Editor struct {
	Text string
	Doc  *yamldoc.Doc
}

func (e Editor) newline() string { return source.LineEnding(e.Text) }

func (e Editor) column(offset int) int { return offset - source.LineAt(e.Text, offset).Start }

// lineAfter inserts lines below the line that holds offset.
func (e Editor) lineAfter(offset int, lines ...string) source.Edit {
	return source.Edit{Span: source.At(source.LineAt(e.Text, offset).End), Text: e.newline() + strings.Join(lines, e.newline())}
}

// shared returns an error if an alias elsewhere stands for something in span.
func (e Editor) shared(span source.Span) error {
	if name, ok := e.Doc.SharedAnchor(span); ok {
		return fmt.Errorf("the anchor &%s is used elsewhere; write its value out in both places", name)
	}
	return nil
}

// SetInputs gives entry the list of names, on one line.
func (e Editor) SetInputs(entry Entry, names []string) ([]source.Edit, error) {
	list := yamldoc.FlowList(names)
	node := entry.YAML
	pair, exists := node.Pair(InputsKey)
	switch {
	case node.Style == yamldoc.Alias:
		return nil, errors.New("the entry is an alias of an anchor; write it out")
	case exists && !pair.Merged:
		return e.replaceInputs(pair, list)
	case node.Style == yamldoc.Flow:
		if e.Text[node.Start] != '{' {
			return nil, errors.New("the entry has no braces around it; add them")
		}
		end := len(strings.TrimRight(e.Text[:node.End-1], " \t\r\n,"))
		if comments := e.Doc.Comments(e.Text, node.Span); len(comments) > 0 && comments[len(comments)-1].End >= end {
			end = lastOwnPair(node).Span().End
		}
		if strings.HasPrefix(e.Text[end-1:], ": ") {
			end++ // an empty value keeps its space, or the colon would become part of the key
		}
		return []source.Edit{{Span: source.At(end), Text: ", " + InputsKey + ": " + list}}, nil
	}
	return []source.Edit{e.lineAfter(node.TextEnd(e.Text), strings.Repeat(" ", e.column(node.Start))+InputsKey+": "+list)}, nil
}

func lastOwnPair(node *yamldoc.Node) yamldoc.Pair {
	last := node.Pairs[0]
	for _, pair := range node.Pairs {
		if !pair.Merged {
			last = pair
		}
	}
	return last
}

func (e Editor) replaceInputs(pair yamldoc.Pair, list string) ([]source.Edit, error) {
	old := source.Span{Start: pair.Key.End, End: pair.Span().End}
	if err := e.shared(old); err != nil {
		return nil, err
	}
	if pair.Value.Kind == yamldoc.Map || slices.ContainsFunc(pair.Value.Items, func(item *yamldoc.Node) bool { return !item.IsScalar() }) {
		return nil, errors.New("its inputVariables holds more than names, which would be lost; make it a list of names")
	}
	names := map[int]string{} // by the start of their line, where each has its own
	if pair.Value.Kind == yamldoc.List && pair.Value.Style == yamldoc.Plain {
		for _, item := range pair.Value.Items {
			names[source.LineAt(e.Text, item.End).Start] = source.OneLine(item.Display())
		}
		old.End = source.LineAt(e.Text, old.End).End // the last name's comment is not the whole list's
	}
	edits := []source.Edit{{Span: old, Text: ": " + list}}
	// Comments among the old names move to lines of their own above the key, each below the name that it stood beside.
	if comments := e.Doc.Comments(e.Text, old); len(comments) > 0 {
		line := source.LineAt(e.Text, pair.Key.Start)
		indent := e.Text[line.Start : line.Start+source.Indent(line.Of(e.Text))]
		for _, comment := range comments {
			if name := names[source.LineAt(e.Text, comment.Start).Start]; name != "" {
				edits = append(edits, source.Edit{Span: source.At(line.Start), Text: indent + "# " + name + ":" + e.newline()})
			}
			edits = append(edits, source.Edit{Span: source.At(line.Start), Text: indent + comment.Of(e.Text) + e.newline()})
		}
	}
	return edits, nil
}

// RemoveKey deletes one key of entry, and keeps any comment beside it.
// It declines where another entry would lose the key too, or a merged value could take its place.
func (e Editor) RemoveKey(entry Entry, key string) (source.Edit, bool) {
	node := entry.YAML
	i := slices.IndexFunc(node.Pairs, func(pair yamldoc.Pair) bool { return pair.Key.Text == key })
	if i < 0 || len(node.Pairs) < 2 || node.Style == yamldoc.Alias || node.Merges || e.Doc.IsShared(node) {
		return source.Edit{}, false
	}
	span := node.Pairs[i].Span()
	if e.shared(span) != nil || !e.startsItsPair(span.Start) {
		return source.Edit{}, false
	}
	if node.Style != yamldoc.Flow {
		first, last := source.LineAt(e.Text, span.Start), source.LineAt(e.Text, span.End)
		if rest := strings.TrimLeft(e.Text[span.End:last.End], " \t"); strings.HasPrefix(rest, "#") {
			return source.Edit{Span: source.Span{Start: span.Start, End: last.End - len(rest)}}, len(e.Doc.Comments(e.Text, span)) == 0
		}
		if source.IsBlank(e.Text[first.Start:span.Start]) {
			return source.Edit{Span: source.Span{Start: first.Start, End: last.Next}}, len(e.Doc.Comments(e.Text, span)) == 0
		}
	}
	if i+1 < len(node.Pairs) {
		span.End = len(e.Text) - len(strings.TrimLeft(e.Text[span.End:], " \t\r\n,"))
	} else {
		span.Start = node.Pairs[i-1].Span().End
	}
	return source.Edit{Span: span}, len(e.Doc.Comments(e.Text, span)) == 0
}

// startsItsPair reports whether the key at offset has no anchor, tag or ? before it, which its removal would leave behind.
func (e Editor) startsItsPair(offset int) bool {
	before := strings.TrimRight(e.Text[:offset], " \t")
	return before == "" || strings.ContainsAny(before[len(before)-1:], "\n-{,")
}
