package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// withRespelling gives a problem with the name or description its fix.
func withRespelling(p *analysis.Pass, problem profile.Problem, d *analysis.Diagnostic) bool {
	if field, written := p.Skill.Field(problem.Subject); written {
		d.Fix = func() *source.Fix { return respell(p, field) }
	}
	return true
}

// respell tries other ways to write a key, and returns the first that YAML and every target read as the author meant.
func respell(p *analysis.Pass, field skill.Field) *source.Fix {
	s, text, key := p.Skill, p.Skill.File.Text, field.Key.Text
	if field.Merged || s.Header.Root().Style != yamldoc.Plain {
		return nil
	}
	meant, newline := source.Unwrap(field.Text), source.LineEnding(text[field.Key.Start:])
	lines := source.Span{Start: source.LineAt(text, field.Key.Start).Start, End: source.LineAt(text, max(field.Written.End, field.Key.End)).Next}
	indent := text[lines.Start:field.Key.Start]
	head := keptComments(s, field, lines, indent) + indent + field.Key.Of(text) + ": "
	spellings := []string{lines.Of(text)}
	for _, value := range []string{meant, yamldoc.Quote(meant), ">-" + newline + indent + "  " + meant, yamldoc.QuoteWithoutDashes(meant)} {
		spellings = append(spellings, head+value+newline)
	}
	for _, spelling := range spellings {
		for _, edits := range [][]source.Edit{{{Span: lines, Text: spelling}}, {{Span: lines}, {Span: source.At(s.Header.Content.End), Text: spelling}}} {
			edited, err := s.WithEdits(edits...)
			if err == nil && edited.File.Text != text && allRead(p, edited, key, meant) {
				return p.Edit("Write the "+key+" so that it is read whole", edits...)
			}
		}
	}
	return nil
}

// keptComments returns the comments among a field's lines, each on a line of its own.
func keptComments(s *skill.Skill, field skill.Field, lines source.Span, indent string) string {
	text := s.File.Text
	comments := s.Header.YAML.Comments(text, lines)
	if first := source.LineAt(text, field.Value.Start); field.Value.Style == yamldoc.Block && len(comments) == 0 {
		if at := strings.IndexByte(text[field.Value.Start:first.End], '#'); at >= 0 {
			comments = append(comments, source.Span{Start: field.Value.Start + at, End: first.End})
		}
	}
	var kept strings.Builder
	for _, comment := range comments {
		if !field.Lost.Contains(comment.Start) {
			kept.WriteString(indent + comment.Of(text) + source.LineEnding(text))
		}
	}
	return kept.String()
}

// allRead reports whether YAML and every target read the key of an edited skill as meant.
func allRead(p *analysis.Pass, edited *skill.Skill, key, meant string) bool {
	return source.Unwrap(edited.Header.Root().Get(key).Str()) == meant && !slices.ContainsFunc(p.Targets, func(target *profile.Profile) bool {
		view := target.Load(edited)
		return !view.ReadsAsWritten(edited, key)
	})
}
