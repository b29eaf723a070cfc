package capability

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Draft is an entry to add, in both of YAML's styles.
type Draft struct {
	Lines []string // any comments, then the item from its "- "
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

// WithInputs returns a draft that NewDraft made, with the list of names as its last key.
func (d Draft) WithInputs(names []string) Draft {
	pair := InputsKey + ": " + yamldoc.FlowList(names)
	return Draft{Lines: append(slices.Clip(d.Lines), "  "+pair), Flow: strings.TrimSuffix(d.Flow, "}") + ", " + pair + "}"}
}

// Copy returns an entry as it is written, with the comments above it, ready to go into another list.
// Aliases are written out, since their anchors stay behind.
func (e Editor) Copy(entry Entry) Draft {
	node := entry.YAML
	draft := Draft{Lines: e.commentsAbove(node.Start), Flow: node.JSON()}
	switch written := node.Of(e.Text); {
	case e.Doc.HasAlias(node.Span), node.Style == yamldoc.Flow && (written[0] != '{' || strings.Contains(written, "\n")):
		draft.Lines = append(draft.Lines, "- "+draft.Flow)
		return draft
	case node.Style == yamldoc.Flow:
		draft.Lines, draft.Flow = append(draft.Lines, "- "+written), written
		if rest := strings.TrimLeft(e.Text[node.End:], " \t"); strings.HasPrefix(rest, "#") {
			draft.Lines[len(draft.Lines)-1] += e.Text[node.End:source.LineAt(e.Text, node.End).End]
		}
		return draft
	}
	column := e.column(node.Start)
	for line := range source.Lines(e.Text, source.Span{Start: node.Start, End: source.LineAt(e.Text, node.TextEnd(e.Text)).Next}) {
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

// commentsAbove returns the comment lines just above the item of a list that starts at offset.
func (e Editor) commentsAbove(offset int) []string {
	before := strings.TrimRight(e.Text[:offset], " \t-")
	var comments []string
	for strings.HasSuffix(before, "\n") {
		line := source.LineAt(e.Text, len(before)-1)
		comment := strings.TrimLeft(line.Of(e.Text), " \t")
		if !strings.HasPrefix(comment, "#") || e.Doc.InScalar(line.End-len(comment)) {
			break
		}
		comments, before = append(comments, comment), e.Text[:line.Start]
	}
	slices.Reverse(comments)
	return comments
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
		return e.lineAfter(list.TextEnd(e.Text), indented(drafts, e.column(list.Start))...), nil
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
