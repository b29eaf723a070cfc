package skill

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Field is one top-level key of the frontmatter, as its author meant it.
type Field struct {
	yamldoc.Pair
	// Text is the value, with any text after a # that YAML wrongly takes for a comment.
	Text string
	// Written covers the value as Text reads it.
	Written source.Span
	// Lost covers the text from that # on, and is empty if there is none.
	Lost source.Span
}

// Field returns the frontmatter's key, if the frontmatter parses and has it.
func (s *Skill) Field(key string) (Field, bool) {
	pair, ok := s.Header.Root().Pair(key)
	if !ok {
		return Field{}, false
	}
	return s.FieldOf(pair), true
}

// FieldOf is Field for any pair in SKILL.md.
func (s *Skill) FieldOf(pair yamldoc.Pair) Field {
	value, text := pair.Value, s.File.Text
	field := Field{Pair: pair, Text: value.Display(), Written: value.Span}
	if value.Style != yamldoc.Plain || !value.IsScalar() {
		return field
	}
	rest := strings.TrimRight(text[value.End:max(value.End, source.LineAt(text, value.End).End)], " \t")
	gap, remark, isCut := strings.Cut(rest, "#")
	if isCut && yamldoc.HashIsText(value.Text+gap, remark) {
		field.Lost = source.Span{Start: value.End + len(gap), End: value.End + len(rest)}
		field.Text, field.Written.End = strings.TrimSpace(value.Text+rest), field.Lost.End
		if value.Text == "" {
			field.Written = field.Lost
		}
	}
	return field
}

// Repaired returns the skill with its invalid frontmatter made valid, by quoting values and turning "* " bullets into "- ".
func (s *Skill) Repaired() (*Skill, bool) {
	if s.repaired == nil {
		s.repaired = s
		if text, ok := yamldoc.Repair(s.File.Text, s.Header.Content); ok {
			s.repaired = s.WithText(text)
		} else if s.Header.YAML != nil {
			s.repaired = s.WithText(s.Header.YAML.RepairListBullets(s.File.Text, s.Header.Content))
		}
	}
	return s.repaired, s.repaired.Header.Found() && s.repaired.Header.Err == nil
}

// DoubtfulRemark returns the rest of the line after a value that s has without quotes, if that may be a comment or more of the text.
// repaired is s with valid frontmatter.
func (s *Skill) DoubtfulRemark(repaired *Skill, key string) string {
	field, _ := repaired.Field(key)
	text := repaired.File.Text
	if field.Text == "" || field.Value.Style != yamldoc.Plain && strings.Contains(s.File.Text, field.Span().Of(text)) {
		return ""
	}
	rest := source.LineFrom(text, field.Written.End).Of(text)
	if gap, remark, isCut := strings.Cut(rest, "#"); !isCut || yamldoc.HashIsComment(gap, remark) {
		return ""
	}
	return rest
}
