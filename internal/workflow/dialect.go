package workflow

import (
	"maps"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// Dialect is the workflow language of one runtime.
type Dialect struct {
	Types map[string]NodeType
	// Foreign maps the types of related dialects to the nearest in this one, or to "".
	Foreign map[string]string

	// Fenced workflows sit in a Markdown fence.
	Fenced bool
	// Lenient parsers take the nodes under a workflow key too, and repair "* " bullets and text that is not indented under its |.
	Lenient bool
	// Timestamps is whether an unquoted date is read as a moment in time, and not as text.
	Timestamps bool
	// LaterIDWins is whether a node replaces an earlier one with its id. Otherwise the later one is renamed.
	LaterIDWins bool
	// ForwardOnly are the edge keys that may lead back only to a loop node.
	ForwardOnly []string

	Executor Executor
	Audience Audience
	// WhenAlone says when nobody is there, if that is only sometimes, as in "when it is started by a timer".
	WhenAlone string
	// Provided are the variables that the runtime sets by itself.
	Provided []string
	// NeverAdded are names that look provided. Nothing sets them, but they join no list of inputs unless the author puts them there.
	NeverAdded []string
	// PrivatePrefix, if set, starts the names that are never inputs.
	PrivatePrefix string
	// AlwaysResults are keys that count as setting their name for the list of inputs, even on a type that ignores them.
	AlwaysResults []string
	// Guide holds the forms that the runtime's manual shows and its code does not run.
	Guide Guide
}

// Audience is who can answer a prompt when a skill runs a workflow.
type Audience uint8

// The audiences.
const (
	Person Audience = iota
	Nobody
	SometimesNobody // it depends on how the skill was started
)

// Guide is where a runtime's manual is wrong.
type Guide struct {
	// Node returns what goes wrong with a node that is written as the manual shows.
	Node func(*Node) (Remark, bool)
	// Variables are those that only the manual provides. Their remarks have no span.
	Variables map[string]Remark
}

// Remark is a problem in a dialect's own words.
type Remark struct {
	source.Span
	Problem, Advice string
}

// Remark returns the guide's remark on a node, if it has one.
func (g Guide) Remark(node *Node) (Remark, bool) {
	if g.Node == nil {
		return Remark{}, false
	}
	return g.Node(node)
}

// text returns what the loader makes of a value: "" for nothing, a number as JavaScript prints it, and JSON for a collection.
func (d *Dialect) text(value *yamldoc.Node) string {
	if value.Is(yamldoc.String) || value.Is(yamldoc.Date) && !d.Timestamps {
		return value.Text
	}
	return js.Property(value)
}

// TypeNames returns the dialect's node types, sorted.
func (d *Dialect) TypeNames() []string { return slices.Sorted(maps.Keys(d.Types)) }

// TypeFor returns the name of a type that performs action.
func (d *Dialect) TypeFor(action Action) (found string) {
	for _, name := range d.TypeNames() {
		if d.Types[name].Action == action {
			found = name
		}
	}
	return found
}

// Recognises reports whether name is a node type of this dialect or of a related one.
func (d *Dialect) Recognises(name string) bool {
	_, own := d.Types[name]
	_, foreign := d.Foreign[name]
	return own || foreign
}

// IsPrivate reports whether name cannot be an input.
func (d *Dialect) IsPrivate(name string) bool {
	return d.PrivatePrefix != "" && strings.HasPrefix(name, d.PrivatePrefix)
}

// IsSystem reports whether name is never added to a list of inputs.
func (d *Dialect) IsSystem(name string) bool {
	return d.IsPrivate(name) || slices.Contains(d.NeverAdded, name)
}
