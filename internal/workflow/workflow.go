// Package workflow reads a workflow file into a graph of nodes, and works out which variables a run needs.
package workflow

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Workflow is one file, read in one dialect.
type Workflow struct {
	File    *source.File
	Dialect *Dialect
	Name    string
	YAML    *yamldoc.Doc // nil when the file is not valid YAML
	Content source.Span  // where the YAML is
	Nodes   []*Node      // those that the runtime keeps; the first one starts
	Dropped []*yamldoc.Node
	Faults  []Fault
	Limit   *source.Limit
	// Parses is whether the runtime accepts the file. The analysis below is made only if it does.
	Parses bool

	needed   []string
	passable map[string]bool // names for which a caller's value can reach a read
	written  map[string]bool
	read     map[string]bool
}

// Fault is something wrong with the file's shape or edges.
type Fault struct {
	source.Span
	Kind    FaultKind
	Problem string
	Advice  string
}

// FaultKind says what a Fault does to a run.
type FaultKind uint8

// The kinds of fault.
const (
	Malformed FaultKind = iota
	BadEdge
	RepeatedID
	BackwardEdge // refused by one of the dialect's runtimes
	Unread       // the runtime may repair what we could not read
)

// Stops reports whether the fault keeps the file from being read as a graph.
func (f Fault) Stops() bool { return f.Kind != RepeatedID && f.Kind != BackwardEdge }

// Node is one step.
type Node struct {
	NodeType
	YAML      *yamldoc.Node
	ID, Type  string
	Next      []int // indexes into Nodes; -1 ends the run
	Reachable bool

	Reads    []Read
	Sets     []Write
	Invalid  []Invalid
	Declares string // the name of a variable node that has no value
}

// Read is one use of a variable.
type Read struct {
	source.Span
	Name string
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
	Keeps       bool // a value that the caller passed survives
}

// Property returns a property's value as text. Null and "" count as absent.
func (n *Node) Property(key string) string { return n.YAML.Get(key).Display() }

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
func (n *Node) Branches() bool { return n.Type == "if" || n.Type == "while" }

// IsLast reports whether the run always ends after the node.
func (n *Node) IsLast() bool { return len(n.Next) == 1 && n.Next[0] < 0 }

// Missing returns the required properties that the node lacks, alternatives joined by " or ".
func (n *Node) Missing() []string {
	required := n.Required
	if n.Type == "gemihub-command" && n.Property("command") == "rename" {
		required += " text"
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
	condition := n.Property("condition")
	return slices.ContainsFunc([]string{"==", "!=", "<=", ">=", "<", ">", "contains"}, func(operator string) bool {
		return strings.Count(condition, operator) == 1
	})
}

// HasUnquoted reports whether YAML has taken one of the node's placeholders for a mapping.
func (n *Node) HasUnquoted() bool {
	return slices.ContainsFunc(n.Invalid, func(invalid Invalid) bool { return invalid.Kind == Unquoted })
}

// MayChange reports whether the node can change something outside the run.
func (n *Node) MayChange() bool {
	if method := n.Property("method"); n.Type == "http" {
		return method != "" && !strings.EqualFold(method, "GET")
	}
	return n.Changes
}

// Calls returns the paths of the sub-workflows that w runs.
func (w *Workflow) Calls() []string {
	var paths []string
	for _, node := range w.Nodes {
		if path := node.Property("path"); node.Type == "workflow" && path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
