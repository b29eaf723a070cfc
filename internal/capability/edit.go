package capability

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/source"
	"github.com/skillcheck-dev/skillcheck/internal/yamldoc"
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
	for _, reference := range e.Doc.References {
		if span.Contains(reference.Anchor.Start) && !span.Contains(reference.Alias.Start) {
			return fmt.Errorf("the anchor &%s is used elsewhere; write its value out in both places", reference.Name)
		}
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
		return []source.Edit{{Span: source.At(end), Text: ", " + InputsKey + ": " + list}}, nil
	}
	return []source.Edit{e.lineAfter(node.End, strings.Repeat(" ", e.column(node.Start))+InputsKey+": "+list)}, nil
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
	edits := []source.Edit{{Span: old, Text: ": " + list}}
	// Comments among the old names move to lines of their own above the key.
	line := source.LineAt(e.Text, pair.Key.Start)
	for _, comment := range e.Doc.Comments(e.Text, old) {
		indent := e.Text[line.Start : line.Start+source.Indent(line.Of(e.Text))]
		edits = append(edits, source.Edit{Span: source.At(line.Start), Text: indent + comment.Of(e.Text) + e.newline()})
	}
	return edits, nil
}

// RemoveKey deletes one key of entry, and keeps any comment beside it.
func (e Editor) RemoveKey(entry Entry, key string) (source.Edit, bool) {
	pairs := slices.DeleteFunc(slices.Clone(entry.YAML.Pairs), func(pair yamldoc.Pair) bool { return pair.Merged })
	i := slices.IndexFunc(pairs, func(pair yamldoc.Pair) bool { return pair.Key.Text == key })
	if i < 0 || len(pairs) < 2 || entry.YAML.Style == yamldoc.Alias || e.shared(pairs[i].Span()) != nil {
		return source.Edit{}, false
	}
	span := pairs[i].Span()
	first, last := source.LineAt(e.Text, span.Start), source.LineAt(e.Text, span.End)
	alone := entry.YAML.Style != yamldoc.Flow && source.IsBlank(e.Text[first.Start:span.Start])
	switch rest := strings.TrimLeft(e.Text[span.End:last.End], " \t"); {
	case entry.YAML.Style != yamldoc.Flow && strings.HasPrefix(rest, "#"):
		span.End = last.End - len(rest)
	case alone:
		span = source.Span{Start: first.Start, End: last.Next}
	case i+1 < len(pairs):
		span.End = len(e.Text) - len(strings.TrimLeft(e.Text[span.End:], " \t\r\n,"))
	default:
		span.Start = pairs[i-1].Span().End
		return source.Edit{Span: span}, len(e.Doc.Comments(e.Text, span)) == 0
	}
	return source.Edit{Span: span}, true
}

// Draft is an entry to add, in both of YAML's styles.
type Draft struct {
	Lines []string // the first starts with "- "
	Flow  string
}

// NewDraft returns the entry for a file that nothing declared.
func NewDraft(path, description string) Draft {
	draft := Draft{Lines: []string{"- path: " + yamldoc.Scalar(path)}, Flow: "{path: " + yamldoc.Quote(path)}
	if description = source.OneLine(description); description != "" {
		draft.Lines = append(draft.Lines, "  description: "+yamldoc.Scalar(description))
		draft.Flow += ", description: " + yamldoc.Quote(description)
	}
	draft.Flow += "}"
	return draft
}

// Copy returns an entry as it is written, ready to go into another list.
func (e Editor) Copy(entry Entry) Draft {
	node := entry.YAML
	draft := Draft{Flow: node.JSON()}
	if node.Style != yamldoc.Plain || slices.ContainsFunc(e.Doc.References, func(r yamldoc.Reference) bool { return node.Contains(r.Alias.Start) }) {
		draft.Lines = []string{"- " + draft.Flow}
		return draft
	}
	column := e.column(node.Start)
	for line := range source.Lines(e.Text, source.Span{Start: node.Start, End: source.LineAt(e.Text, node.End).End}) {
		switch content := line.Of(e.Text); {
		case line.Start == node.Start:
			draft.Lines = append(draft.Lines, "- "+content)
		case content == "":
			draft.Lines = append(draft.Lines, "")
		default:
			draft.Lines = append(draft.Lines, "  "+content[min(column, source.Indent(content)):])
		}
	}
	return draft
}

// Append adds drafts to the end of the list under key in the block whose content this is, and makes the list if there is none.
func (e Editor) Append(content source.Span, key string, drafts []Draft) (source.Edit, error) {
	root := e.Doc.Root
	pair, exists := root.Pair(key)
	switch list := pair.Value; {
	case exists && list.Kind == yamldoc.List && list.Style == yamldoc.Flow:
		var added strings.Builder
		end := list.Start + 1
		if len(list.Items) > 0 {
			end = list.Items[len(list.Items)-1].End
		}
		for i, draft := range drafts {
			if i > 0 || len(list.Items) > 0 {
				added.WriteString(", ")
			}
			added.WriteString(draft.Flow)
		}
		return source.Edit{Span: source.At(end), Text: added.String()}, nil
	case exists && list.Kind == yamldoc.List && list.Style == yamldoc.Plain:
		return e.lineAfter(list.End, indented(drafts, e.column(list.Start))...), nil
	case exists && list.Kind == yamldoc.Null && list.Text == "" && root.Style == yamldoc.Plain:
		return e.lineAfter(pair.Key.End, indented(drafts, e.column(pair.Key.Start)+2)...), nil
	case !exists && root.Style == yamldoc.Plain:
		column := e.column(root.Start)
		return e.lineAfter(content.End-1, append([]string{strings.Repeat(" ", column) + key + ":"}, indented(drafts, column+2)...)...), nil
	}
	return source.Edit{}, fmt.Errorf("the block's %s is not a plain list; add the entries by hand", key)
}

// NewList returns the text of a list that holds drafts.
func NewList(key string, drafts []Draft, newline string) string {
	return key + ":" + newline + strings.Join(indented(drafts, 2), newline) + newline
}

func indented(drafts []Draft, column int) []string {
	var lines []string
	for _, draft := range drafts {
		for _, line := range draft.Lines {
			if line != "" {
				line = strings.Repeat(" ", column) + line
			}
			lines = append(lines, line)
		}
	}
	return lines
}
