package profile

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Field is a frontmatter key that a runtime knows.
type Field struct {
	Key     string
	Type    FieldType
	Choices []string // the only values, if it has a fixed few
	Longest int      // in characters
}

// FieldType is what a key's value must be.
type FieldType uint8

// The types of value.
const (
	Anything FieldType = iota
	Text
	Hint // text that people write as [a], which runtimes take too
	Switch
	TextOrList
	Mapping
	TextMapping
)

// AllFields returns every key that the runtime knows.
func (p *Profile) AllFields() []Field {
	return append([]Field{{Key: "name", Type: Text}, {Key: "description", Type: Text}}, p.Fields...)
}

// Wants returns what the field should hold if value is something else, and otherwise "".
func (f Field) Wants(value *yamldoc.Node) string {
	switch {
	case value.Kind == yamldoc.Null:
	case len(f.Choices) > 0 && !slices.Contains(f.Choices, value.Text):
		return "one of " + strings.Join(f.Choices, ", ")
	case f.Type == Text && value.Kind != yamldoc.String, f.Type == Hint && value.Kind == yamldoc.Map:
		return "text"
	case f.Type == Switch && !slices.Contains(strings.Fields("true false yes no on off 1 0"), strings.ToLower(value.Text)):
		return "true or false"
	case f.Type == TextOrList && value.Kind != yamldoc.String && value.Kind != yamldoc.List:
		return "text or a list"
	case f.Type == Mapping && value.Kind != yamldoc.Map:
		return `indented "key: value" lines`
	case f.Type == TextMapping && (value.Kind != yamldoc.Map || slices.ContainsFunc(value.Pairs, func(p yamldoc.Pair) bool { return !p.Value.IsScalar() })):
		return `"key: value" lines, with no list or further keys under them`
	}
	return ""
}

// SpecFields are the keys of the agentskills.io specification, beside name and description.
var SpecFields = []Field{
	{Key: "license", Type: Text},
	{Key: "compatibility", Type: Text, Longest: 500},
	{Key: "metadata", Type: TextMapping},
	{Key: "allowed-tools", Type: TextOrList},
}
