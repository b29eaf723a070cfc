package workflow

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// End is where an edge leads that ends the run.
const End = -1

// Edge is how one of a node's successors is written.
type Edge struct {
	Key     string        // next, trueNext, falseNext or branches
	Choice  string        // the key under branches
	Written *yamldoc.Node // nil when the edge is implied by the order of the nodes
	// OverGap is set if a dropped node lies between. Some executors step over it, and others stop there.
	OverGap bool
}

// Node is one step.
type Node struct {
	NodeType
	YAML     *yamldoc.Node
	ID, Type string
	// RunID is ID, with the suffix that a repeated id gets.
	RunID string
	// Edges are next, or trueNext and falseNext, or one for each of a choice's branches.
	Edges     []Edge
	Next      []int // where each edge leads: an index into Nodes, or End
	Reachable bool
	// ReplacedBy is the last node with the same id, in a dialect where that one runs instead.
	ReplacedBy *Node

	Callee Callee // of a call, once the workflow is connected

	Placeholders []Placeholder
	Reads        []Read
	Sets         []Write
	Invalid      []Invalid
	Declares     string // the name of a variable node that has no value

	returnsKnown bool // the call has no output, and Sets holds all that it hands back
	dialect      *Dialect
	position     int // in the file's list, dropped nodes included
}

// Read is one use of a variable.
type Read struct {
	source.Span
	Name string
	Key  string // the property that it is in
	Path string // all that stands between the braces, for a read in braces
	Kind ReadKind
	// MayBeUnset is whether some path from the start comes here without setting the name.
	MayBeUnset bool
}

// ReadKind is how a node uses a variable.
type ReadKind uint8

// The kinds of read.
const (
	InBraces ReadKind = iota
	ByName
	Prompted // a prompt keeps the value that its variable already has
	IfSet    // text that is taken for a variable only if there is one
)

// Write is one variable that a node names as its result.
type Write struct {
	source.Span // the property's key
	Name        string
	Property    string
	Ignored     bool // this type of node has no such property, so nothing is set
	Implied     bool // the name is not written in the node
	Keeps       bool // a value that the caller passed survives
}

// Property returns a property's value as text. Null and "" count as absent.
func (n *Node) Property(key string) string { return n.dialect.text(n.YAML.Get(key)) }

// Head covers the node's first key and value, which is where a finding about the whole node goes.
func (n *Node) Head() source.Span { return HeadOf(n.YAML) }

// HeadOf is Head for a node that was dropped.
func HeadOf(node *yamldoc.Node) source.Span {
	if len(node.Pairs) > 0 && node.Contains(node.Pairs[0].Key.Start) {
		return node.Pairs[0].Span()
	}
	return node.Span
}

// Branches reports whether the node chooses between trueNext and falseNext.
func (n *Node) Branches() bool {
	if kind := n.Property("decisionType"); n.Action == Decide {
		return kind != "choice" && kind != "batch"
	}
	return n.Action == Branch || n.Action == Loop
}

// Assigns reports whether the node is a variable or a set node.
func (n *Node) Assigns() bool { return n.Action == Declare || n.Action == Assign }

// Uses reports whether the node reads name.
func (n *Node) Uses(name string) bool {
	return slices.ContainsFunc(n.Reads, func(read Read) bool { return read.Name == name })
}

// UsesVariablesObject reports whether the node is a script that reads variables.x without declaring variables itself.
func (n *Node) UsesVariablesObject() bool {
	code := n.Property("code")
	return n.Action == RunScript && (strings.Contains(code, "variables.") || strings.Contains(code, "variables[") || strings.Contains(code, "= variables")) &&
		!strings.Contains(code, "variables =")
}

// Confirms reports whether the node cannot go on without a person's approval.
func (n *Node) Confirms() bool {
	confirm := n.Property("confirm")
	return n.NeedsApproval && (confirm == "" || confirm == "true")
}

// IsLast reports whether the run always ends after the node.
func (n *Node) IsLast() bool { return len(n.Next) == 1 && n.Next[0] < 0 }

// has reports whether the node has a setting that is written as "key=value".
func (n *Node) has(setting string) bool {
	key, value, ok := strings.Cut(setting, "=")
	return ok && n.Property(key) == value
}

// Missing returns the required properties that the node lacks, alternatives joined by " or ".
func (n *Node) Missing() []string {
	required := n.Required
	for _, key := range n.Keys {
		if n.has(key.RequiredIf) {
			required += " " + key.Name
		}
	}
	var missing []string
	for choice := range strings.FieldsSeq(required) {
		keys := strings.Split(choice, "|")
		if !slices.ContainsFunc(keys, func(key string) bool { return n.Property(key) != "" }) {
			missing = append(missing, strings.Join(keys, " or "))
		}
	}
	return missing
}

// HasOperator reports whether the runtime can split the node's condition in two.
func (n *Node) HasOperator() bool {
	_, ok := n.dialect.Executor.Language.Split(n.Property("condition"))
	return ok
}

// HasUnquoted reports whether YAML has taken one of the node's placeholders for a mapping.
func (n *Node) HasUnquoted() bool {
	return slices.ContainsFunc(n.Invalid, func(invalid Invalid) bool { return invalid.Kind == Unquoted })
}

// MayChange reports whether the node can change something outside the run.
func (n *Node) MayChange() bool {
	if method := n.Property("method"); n.Action == Request {
		return method != "" && !strings.EqualFold(method, "GET")
	}
	return n.Changes
}
