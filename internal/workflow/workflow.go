// Package workflow reads a workflow file into a graph of nodes, and works out which variables a run needs.
package workflow

import (
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Workflow is one file, read in one dialect.
type Workflow struct {
	File    *source.File
	Dialect *Dialect
	Name    string
	Item    string       // the name by which it was picked from a file with several
	YAML    *yamldoc.Doc // nil when the file is not valid YAML
	Content source.Span  // where the YAML is
	Nodes   []*Node      // those that the runtime keeps; the first one starts
	Dropped []*yamldoc.Node
	Faults  []Fault
	Limit   *source.Limit
	// Parses is whether the runtime accepts the file. The analysis below is made only if it does.
	Parses bool
	// NewForm is set if it has a node type, a fence tag, a wrapper or a repair at which the first release stopped.
	NewForm bool

	needed   []string
	passable map[string]bool // names for which a caller's value can reach a read
	written  map[string]bool
	read     map[string]bool
	// accumulators are declared without a value, and every write adds to them.
	accumulators map[string]bool
	variables    []string
	open         bool // a call hands back names that are not known
	setsAnything bool // and has no prefix for them
	graph        *graph

	connected, settled bool // Connect has begun, and has ended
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
	NoTrueNext
	EdgeToDropped // the dropped node is the fault to report
	RepeatedID
	BackwardEdge // the runtime refuses the file, though it is a graph
	Reindented   // the runtime repairs the text, and so does Parse
	NoSuchItem   // the caller is at fault
	Unread       // the runtime may repair what Parse could not read
)

// Stops reports whether the fault keeps the file from being read as a graph.
func (f Fault) Stops() bool {
	return f.Kind != RepeatedID && f.Kind != BackwardEdge && f.Kind != Reindented
}

// Refusal returns the first fault for which the runtime does not load the file.
func (w *Workflow) Refusal() (Fault, bool) {
	for _, fault := range w.Faults {
		if fault.Kind != RepeatedID && fault.Kind != Reindented {
			return fault, true
		}
	}
	if !w.Parses {
		return Fault{Problem: "it has no node of a type that the runtime knows"}, true
	}
	return Fault{}, false
}
