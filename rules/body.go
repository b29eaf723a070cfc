package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func bodyStart(s *skill.Skill) source.Span {
	return source.Span{Start: s.Body().Start, End: max(s.Body().Start, source.LineAt(s.File.Text, s.Body().Start).End)}
}

// hasInstructions reports whether the body holds more than comments, a capabilities block and the skill's own title.
func hasInstructions(p *analysis.Pass) bool {
	s, doc := p.Skill, p.Skill.Markdown()
	silent := slices.Clone(doc.Comments)
	if block := s.Capabilities().Block; block != nil && block.Closed {
		silent = append(silent, block.Lines())
	}
	if len(doc.Headings) == 1 && slices.Contains([]string{slug(p.View.Label), slug(s.Folder.Name())}, slug(doc.Headings[0].Text)) {
		silent = append(silent, doc.Headings[0].Span)
	}
	slices.SortFunc(silent, func(a, b source.Span) int { return a.Start - b.Start })
	at := s.Body().Start
	for _, span := range silent {
		if span.Start > at && !source.IsBlank(s.File.Text[at:span.Start]) {
			return true
		}
		at = max(at, span.End)
	}
	return at < s.Body().End
}

// scanned returns the body, and a test of whether an offset in it is in code.
func scanned(s *skill.Skill) (text string, inCode func(int) bool) {
	body := s.Body()
	return body.Of(s.File.Text), func(offset int) bool { return s.Markdown().InCode(body.Start + offset) }
}

// lineOf names the line on which span starts.
func lineOf(file *source.File, span source.Span) string {
	line, _ := file.Position(span.Start)
	return "line " + strconv.Itoa(line)
}

// alsoOn is the tail of a help for a fault that is reported once and recurs at these places.
func alsoOn(file *source.File, spans []source.Span) string {
	const shown = 8
	var lines []string
	for _, span := range spans[:min(len(spans), shown)] {
		lines = append(lines, lineOf(file, span))
	}
	if len(spans) > shown {
		lines = append(lines, strconv.Itoa(len(spans)-shown)+" more")
	}
	if len(lines) == 0 {
		return ""
	}
	return " The same goes for " + strings.Join(lines, ", ") + "."
}
