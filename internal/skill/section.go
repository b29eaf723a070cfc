package skill

// Section is a part of the body under one heading, with its subsections.
type Section struct {
	Heading string // "" for what comes before the first
	Text    string // as it is counted
}

// Sections cuts the body at the highest level of heading that divides it.
func (s *Skill) Sections() []Section {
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
	start, title := s.Body().Start, ""
	cut := func(end int) {
		if end > start {
			sections = append(sections, Section{Heading: title, Text: Countable(s.File.Text[start:end])})
			start = end
		}
	}
	for _, heading := range headings {
		if heading.Level <= level {
			cut(heading.Start)
			title = heading.Text
		}
	}
	cut(s.Body().End)
	return sections
}
