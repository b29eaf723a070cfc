package skill

import (
	"github.com/skillcheck-dev/skillcheck/internal/source"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// Section is a part of the body under one heading, with its subsections.
type Section struct {
	Heading string // "" for what comes before the first
	Tokens  int
}

// Sections cuts the body at the highest level of heading that divides it.
func (s *Skill) Sections(encoding tokens.Encoding) []Section {
	if s.State != Parsed {
		return nil
	}
	headings := s.Markdown().Headings
	var perLevel [7]int
	for _, heading := range headings {
		perLevel[heading.Level]++
	}
	level := 1
	for level < 6 && perLevel[level] < 2 {
		level++
	}
	var sections []Section
	rest, title := s.Body(), ""
	cut := func(end int) {
		if text := Countable(source.Span{Start: rest.Start, End: max(rest.Start, end)}.Of(s.File.Text)); text != "" {
			sections = append(sections, Section{Heading: title, Tokens: tokens.Count(text, encoding)})
		}
		rest.Start = max(rest.Start, end)
	}
	for _, heading := range headings {
		if heading.Level <= level {
			cut(heading.Start)
			title = heading.Text
		}
	}
	cut(rest.End)
	return sections
}
