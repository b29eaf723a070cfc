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

// respell tries other ways to write a key, and returns the first that YAML and every target read as the author meant.
func respell(p *analysis.Pass, r reading) *source.Fix {
	s, text := p.Skill, p.Skill.File.Text
	if !r.written || r.field.Merged || s.Header.Root().Style != yamldoc.Plain {
		return nil
	}
	meant, newline := source.OneLine(r.field.Text), source.LineEnding(text[r.field.Key.Start:])
	lines := source.Span{Start: source.LineAt(text, r.field.Key.Start).Start, End: source.LineAt(text, max(r.field.Written.End, r.field.Key.End)).Next}
	indent := text[lines.Start:r.field.Key.Start]
	head := keptComments(s, r.field, lines, indent) + indent + r.field.Key.Of(text) + ": "
	spellings := []string{lines.Of(text)}
	for _, value := range []string{meant, yamldoc.Quote(meant), ">-" + newline + indent + "  " + meant, yamldoc.QuoteWithoutDashes(meant)} {
		spellings = append(spellings, head+value+newline)
	}
	for _, spelling := range spellings {
		for _, edits := range [][]source.Edit{{{Span: lines, Text: spelling}}, {{Span: lines}, {Span: source.At(s.Header.Content.End), Text: spelling}}} {
			edited, err := s.WithEdits(edits...)
			if err == nil && edited.File.Text != text && keepsMeaning(p, edited, r.key, meant) {
				return p.Edit("Write the "+r.key+" so that it is read whole", edits...)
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

func keepsMeaning(p *analysis.Pass, edited *skill.Skill, key, meant string) bool {
	before, after := p.Skill.Header.Root(), edited.Header.Root()
	if !after.Is(yamldoc.Map) || len(after.Pairs) != len(before.Pairs) || source.OneLine(after.Get(key).Str()) != meant {
		return false
	}
	values := map[string]string{}
	for _, pair := range before.Pairs {
		values[pair.Key.Text] = pair.Value.JSON()
	}
	if slices.ContainsFunc(after.Pairs, func(pair yamldoc.Pair) bool {
		return pair.Key.Text != key && values[pair.Key.Text] != pair.Value.JSON()
	}) {
		return false
	}
	return !slices.ContainsFunc(p.Targets, func(target *profile.Profile) bool {
		both := readings(target.Load(edited), edited)
		return key == both[0].key && !both[0].agrees() || key == both[1].key && !both[1].agrees()
	})
}
