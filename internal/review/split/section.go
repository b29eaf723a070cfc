package split

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func (m *move) findSection(request Request) error {
	// A heading in a quote or a list divides only that.
	headings := slices.DeleteFunc(slices.Clone(m.body.Headings), func(h markdown.Heading) bool {
		written := strings.TrimLeft(h.Of(m.body.text), " "+source.BOM)
		return !strings.HasPrefix(written, "#") && !strings.HasPrefix(source.OneLine(written), h.Text)
	})
	heading, err := m.choose(headings, request)
	if err != nil {
		return err
	}
	text, end := m.body.text, len(m.body.text)
	if i := slices.IndexFunc(headings, func(h markdown.Heading) bool { return h.Start > heading.Start && h.Level <= heading.Level }); i >= 0 {
		end = headings[i].Start
	}
	for _, comment := range m.comments { // one about the next heading belongs to the next section
		if heading.End < comment.Covers.Start && comment.Start < end && end < comment.Covers.End {
			end = comment.Covers.Start
		}
	}
	end = source.LineAt(text, len(strings.TrimRight(text[:end], " \t\r\n"))).Next
	m.heading, m.section = heading, source.Span{Start: heading.Start, End: end}
	m.content = source.Span{Start: source.LineAt(text, heading.End).Next, End: end}
	if m.content.Start >= end {
		return fmt.Errorf("there is nothing under %s to move", source.Quote(heading.Text))
	}
	return nil
}

// choose takes the heading as it is written, or failing that as it is shown, in any letter case.
func (m *move) choose(headings []markdown.Heading, request Request) (markdown.Heading, error) {
	wanted := strings.TrimSpace(request.Heading)
	hashes, title, _ := strings.Cut(wanted, " ")
	level := 0
	if strings.Trim(hashes, "#") == "" {
		level, wanted = len(hashes), strings.TrimSpace(title)
	}
	for _, form := range []func(string) string{source.OneLine, fileStem} {
		var lines []string
		var found markdown.Heading
		for _, h := range headings {
			if form(wanted) != "" && form(h.Text) == form(wanted) && cmp.Or(level, h.Level) == h.Level && cmp.Or(request.Line, m.line(h.Start)) == m.line(h.Start) {
				found, lines = h, append(lines, fmt.Sprint(m.line(h.Start)))
			}
		}
		if len(lines) == 1 {
			return found, nil
		} else if len(lines) > 1 {
			return found, fmt.Errorf("the heading %s is on lines %s; choose one with --line", source.Quote(wanted), strings.Join(lines, ", "))
		}
	}
	var titles []string
	for _, section := range m.skill.Sections() {
		if len(titles) < 20 && slices.ContainsFunc(headings, func(h markdown.Heading) bool { return h.Text == section.Heading }) {
			titles = append(titles, source.Quote(section.Heading))
		}
	}
	problem := "the body has no heading " + source.Quote(request.Heading)
	if request.Line > 0 {
		problem += fmt.Sprintf(" on line %d", request.Line)
	}
	if len(titles) > 0 {
		problem += "; its main sections are " + strings.Join(titles, ", ")
	}
	return markdown.Heading{}, errors.New(problem)
}
