package workflow

import (
	"slices"
	"sort"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// parseIndented parses span after the repair that lenient runtimes make to text that is not indented under its |.
// The nodes' spans are in text as it is. first is the first line that was moved; without one there is no parse.
func (d *Dialect) parseIndented(text string, span source.Span) (doc *yamldoc.Doc, first source.Span) {
	pads := d.missingIndents(text, span)
	if len(pads) == 0 {
		return nil, first
	}
	var repaired strings.Builder
	ends := make([]int, len(pads)) // where each pad ends in the repaired text
	copied := 0
	for i, pad := range pads {
		repaired.WriteString(text[copied:pad.Start])
		repaired.WriteString(pad.Text)
		copied, ends[i] = pad.Start, repaired.Len()
	}
	repaired.WriteString(text[copied:span.End])
	first = source.LineAt(text, pads[0].Start).Span
	doc, err := yamldoc.Parse(repaired.String(), source.Span{Start: span.Start, End: repaired.Len()})
	if err != nil || len(doc.References) > 0 {
		return nil, first
	}
	original := func(offset int) int {
		if i := sort.SearchInts(ends, offset+1) - 1; i >= 0 {
			offset += pads[i].Start - ends[i]
		}
		return min(offset, span.End)
	}
	doc.Root.Walk(func(node *yamldoc.Node) bool {
		node.Start = original(node.Start)
		node.End = max(node.Start, original(node.End))
		return true
	})
	return &yamldoc.Doc{Root: doc.Root}, first
}

// missingIndents returns the spaces to put in front of lines. Such a text runs to the end of its node, less the keys that close the node.
func (d *Dialect) missingIndents(text string, span source.Span) (pads []source.Edit) {
	lines := slices.DeleteFunc(slices.Collect(source.Lines(text, span)), func(line source.Line) bool { return source.IsBlank(line.Of(text)) })
	indent := func(i int) int { return source.Indent(lines[i].Of(text)) }
	const deepest = 100 // keeps the repaired text in step with the file
	for i := 0; i+1 < len(lines); i++ {
		opener, depth := strings.TrimRight(lines[i].Of(text), " \t+-"), indent(i)
		if !strings.HasSuffix(opener, ": |") && !strings.HasSuffix(opener, ": >") || indent(i+1) > depth || depth > deepest {
			continue
		}
		end := i + 1
		for end < len(lines) && (indent(end) >= depth || !strings.HasPrefix(lines[end].Of(text)[indent(end):], "- ")) {
			end++
		}
		nodeEnd := end
		for end > i+1 && indent(end-1) == depth && d.isKeyLine(lines[end-1].Of(text)[depth:]) {
			end--
		}
		pad := strings.Repeat(" ", depth+2-indent(i+1))
		for _, line := range lines[i+1 : end] {
			pads = append(pads, source.Edit{Span: source.At(line.Start), Text: pad})
		}
		i = nodeEnd - 1
	}
	return pads
}

func (d *Dialect) isKeyLine(line string) bool {
	key, rest, ok := strings.Cut(line, ":")
	if !ok || rest != "" && rest[0] != ' ' {
		return false
	}
	for _, nodeType := range d.Types {
		if _, known := nodeType.Key(key); known {
			return true
		}
	}
	return IsStructure(key) || key == "comment"
}
