package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Field is a frontmatter key that a runtime knows.
type Field struct {
	Key     string
	Type    FieldType
	Choices []string // the only values, if it has a fixed few
	Longest int      // in characters
	Wants   string   // what the value should be, where the type does not say it all
	// Refuses picks the values that get the skill rejected. Without it a value of the wrong type is ignored.
	Refuses func(value *yamldoc.Node) bool
	// Defaults are the ways in which authors write what holds when the key is absent.
	Defaults []string
	// Inert is whether the key changes nothing that the runtime does.
	Inert bool
	// MistakenFor is another key that authors write in its place.
	MistakenFor string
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

// SpecFields are the keys of the agentskills.io specification, beside name and description.
var SpecFields = []Field{
	{Key: "license", Type: Text},
	{Key: "compatibility", Type: Text, Longest: 500},
	{Key: "metadata", Type: TextMapping},
	{Key: "allowed-tools", Type: TextOrList},
}

// Field returns the key as the runtime knows it. Every runtime knows name and description.
func (p *Profile) Field(key string) (Field, bool) {
	if i := slices.IndexFunc(p.Fields, func(f Field) bool { return f.Key == key }); i >= 0 {
		return p.Fields[i], true
	}
	return Field{Key: key, Type: Text}, key == "name" || key == "description"
}

// ChangesNothing reports whether the runtime does what value asks for even if it ignores the key.
func (f Field) ChangesNothing(value *yamldoc.Node) bool {
	return f.Inert || slices.Contains(f.Defaults, strings.ToLower(value.Display()))
}

// TakesText reports whether the key is neither a switch nor a set of keys.
func (f Field) TakesText() bool {
	return f.Type != Switch && f.Type != Mapping && f.Type != TextMapping
}

// Wanted says what the value should be, for a message.
func (f Field) Wanted() string {
	if len(f.Choices) == 1 {
		return source.Quote(f.Choices[0])
	} else if len(f.Choices) > 0 {
		return "one of " + strings.Join(f.Choices, ", ")
	}
	return cmp.Or(f.Wants, [...]string{"", "text", "text", "true or false", "text or a list", `indented "key: value" lines`, `"key: value" lines, with text for each value`}[f.Type])
}

func (f Field) fits(value *yamldoc.Node, scalarsAsText bool) bool {
	switch {
	case value.Kind == yamldoc.Null:
		return true
	case len(f.Choices) > 0:
		return slices.Contains(f.Choices, value.Text)
	}
	switch f.Type {
	case Text:
		return value.Kind == yamldoc.String || scalarsAsText && value.IsScalar()
	case Hint:
		return value.Kind != yamldoc.Map
	case Switch:
		return invocation.IsOn(value) || invocation.IsOff(value)
	case TextOrList:
		return value.Kind == yamldoc.String || value.Kind == yamldoc.List
	case Mapping:
		return value.Kind == yamldoc.Map
	case TextMapping:
		return value.Kind == yamldoc.Map && !slices.ContainsFunc(value.Pairs, func(p yamldoc.Pair) bool { return !p.Value.IsScalar() })
	default:
		return true
	}
}

// checkFields reports the values that are not of their key's type.
func (l *Loader) checkFields() {
	written := l.Skill.Header.Root()
	keys := l.Keys
	if keys == nil && !l.cutShort {
		keys = written
	}
	if !keys.Is(yamldoc.Map) {
		return
	}
	_, isSyntaxFault := l.Problem(Syntax)
	for _, pair := range keys.Pairs {
		field, known := l.profile.Field(pair.Key.Text)
		// Brackets may be the very fault of a header that is not read.
		if !known || (isSyntaxFault || l.HeaderLost) && pair.Value.Style == yamldoc.Flow && field.Refuses == nil {
			continue
		}
		span := pair.Span()
		if keys != written {
			span = l.Skill.Place(field.Key)
		}
		l.checkField(field, pair.Value, span)
	}
}

func (l *Loader) checkField(field Field, value *yamldoc.Node, span source.Span) {
	refused := field.Refuses != nil && field.Refuses(value)
	tooLong := field.Longest > 0 && utf8.RuneCountInString(value.Str()) > field.Longest
	if !tooLong && !refused && (field.Refuses != nil || field.fits(value, l.profile.ScalarsAsText)) {
		return
	}
	wants := field.Wanted()
	problem := Problem{Cause: BadField, Effect: Weakened, Span: span, Subject: field.Key, Help: "Make it " + wants + "."}
	switch {
	case tooLong:
		problem.Span.End, problem.Help = span.Start+len(field.Key), "Shorten it, and move the detail to the body."
		problem.Message = fmt.Sprintf("%s has %d characters, and %s will take at most %d", field.Key, utf8.RuneCountInString(value.Text), Runtime, field.Longest)
	case value.Display() == "":
		problem.Message, problem.Help = field.Key+" is empty", "Give it a value, or remove the key."
	case wants == "text":
		problem.Message = field.Key + " should be text, but YAML reads it as " + value.Kind.String()
		if value.IsScalar() || value.Style == yamldoc.Flow {
			problem.Help = "Put the value in quotes."
		}
		if !refused {
			problem.Message += ", which a runtime may drop or garble"
		}
	default:
		problem.Message = field.Key + " should be " + wants + ", but is " + source.Quote(value.Display())
		if value.Style == yamldoc.Quoted && field.Type == Switch {
			problem.Help = "Write true or false without quotes."
		} else if len(field.Choices) > 0 && strings.Contains(value.Text, " ") {
			problem.Help = "The key is a setting. If this is a note, move it to the body."
		}
	}
	switch {
	case refused:
		problem.Effect, problem.Message, problem.NewlyCaught = Rejected, problem.Message+WillSkip, true
	case field.ChangesNothing(value), field.Key == "name" && l.listsByFolder(), l.keptAsWritten(field.Key, value):
		problem.Effect, problem.SilentFrom = Repaired, 2
	}
	l.Report(problem)
}

// listsByFolder reports whether the runtime goes by the folder's name, so that the skill's own name is at most shown beside it.
func (l *Loader) listsByFolder() bool {
	return strings.HasSuffix(l.Label, l.Place.Name()) && !strings.HasSuffix(l.Label, l.Name)
}

// keptAsWritten reports whether the runtime takes a name or description in brackets for the text that it is.
func (l *Loader) keptAsWritten(key string, value *yamldoc.Node) bool {
	r := l.reading(key)
	return (key == "name" || key == "description") && r.written && value.Style == yamldoc.Flow && r.read == r.field.Value.Of(l.Skill.File.Text)
}

// RefuseUnknownKeys reports each key that is not among the profile's fields.
func (l *Loader) RefuseUnknownKeys() {
	if l.Keys == nil {
		return
	}
	for _, pair := range l.Keys.Pairs {
		if _, known := l.profile.Field(pair.Key.Text); !known {
			l.Report(Problem{Cause: UnknownKey, Span: pair.Key.Span, Subject: pair.Key.Text, Message: Runtime + " will refuse the key " + source.Quote(pair.Key.Text)})
		}
	}
}

// NotText is a Field's Refuses for a runtime that takes only a YAML string.
func NotText(value *yamldoc.Node) bool { return value.Kind != yamldoc.String }

// NotTextOrEmpty is NotText for a key whose lack is a problem of its own.
func NotTextOrEmpty(value *yamldoc.Node) bool { return NotText(value) && value.Kind != yamldoc.Null }

// AsJavaScript returns a scalar as JavaScript prints it, and "" for any other value.
func AsJavaScript(value *yamldoc.Node) string {
	switch {
	case value.Is(yamldoc.Bool):
		return strings.ToLower(value.Text)
	case value.Is(yamldoc.Number):
		if number, err := strconv.ParseFloat(value.Text, 64); err == nil {
			return strconv.FormatFloat(number, 'f', -1, 64)
		} else if whole, err := strconv.ParseInt(value.Text, 0, 64); err == nil {
			return strconv.FormatInt(whole, 10)
		}
	case !value.IsScalar():
		return ""
	}
	return value.Display()
}
