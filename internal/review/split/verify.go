package split

import (
	"errors"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var errChangesMeaning = errors.New("the section stays, because the files would not read the same after the move; move it by hand")

// verify reads the planned files afresh. They must hold the same text, the same blocks, and links that lead to the same places.
func (m *move) verify(plan *Plan) error {
	edited := m.skill.WithText(plan.Edited[len(plan.Edited)-1].After)
	body, reference := document{m.body.path, edited.File.Text, edited.Markdown()}, parse(m.to, plan.Reference.After)
	rest := source.Span{Start: m.content.End, End: len(m.body.text)}
	wholeBody := withoutDestinations(body, source.Span{End: len(body.text)})
	moved := withoutDestinations(reference, source.Span{End: len(reference.text)})
	if edited.BodyStart() != m.skill.BodyStart() ||
		!strings.HasPrefix(wholeBody, withoutDestinations(m.body, source.Span{End: m.content.Start})) ||
		!strings.HasSuffix(wholeBody, withoutDestinations(m.body, rest)) ||
		!strings.HasPrefix(moved, withoutDestinations(m.body, m.section)) ||
		len(body.Headings)+len(reference.Headings) != len(m.body.Headings)+1 ||
		len(body.Fences)+len(reference.Fences) != len(m.body.Fences) ||
		!slices.ContainsFunc(body.Links, func(link markdown.Link) bool { return link.Destination.Of(body.text) == m.to }) {
		return errChangesMeaning
	}
	before, after := []document{m.body}, []document{body, reference}
	for _, file := range plan.Edited[:len(plan.Edited)-1] {
		before, after = append(before, parse(file.Path, file.Before)), append(after, parse(file.Path, file.After))
	}
	reached := m.targets(after)
	for target := range m.targets(before) {
		if !reached[target] {
			return errChangesMeaning
		}
	}
	return nil
}

func withoutDestinations(d document, span source.Span) string {
	var out strings.Builder
	for _, destination := range d.destinations() {
		if span.Contains(destination.Start) {
			out.WriteString(d.text[span.Start:destination.Start])
			span.Start = destination.End
		}
	}
	return out.String() + span.Of(d.text)
}

// targets returns what the documents' working links reach: a file by its path, and a place in one of them by its line's text.
func (m *move) targets(documents []document) map[string]bool {
	lines := map[[2]string]string{}
	for _, d := range documents {
		for name, offset := range offsets(d.anchors(everywhere)) {
			line := source.LineAt(d.text, offset).Of(d.text)
			lines[[2]string{d.path, name}] = "#" + shown(strings.TrimPrefix(line, source.BOM))
		}
	}
	reached := map[string]bool{}
	for _, d := range documents {
		for _, span := range d.destinations() {
			to, ok := d.resolve(span.Of(d.text))
			if line, isPlace := lines[[2]string{to.file, to.anchor}]; ok && isPlace {
				reached[line] = true
			} else if _, exists := m.skill.Folder.Find(to.file); ok && exists && to.written != "" {
				reached[to.file] = true
			}
		}
	}
	return reached
}
