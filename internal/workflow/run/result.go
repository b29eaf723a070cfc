package run

import (
	"cmp"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// Status is how a run ended.
type Status string

// The ways to end.
const (
	Completed Status = "completed"
	Failed    Status = "error"
	LoadError Status = "load-error" // the file was refused before any node ran
)

// Kind is a class of failure, as tests and JSON name it.
type Kind string

// The kinds of failure.
const (
	BadSyntax       Kind = "syntax"
	BadEdge         Kind = "edge"
	NoTrueNext      Kind = "no-true-next"
	MissingProperty Kind = "missing-property"
	BadCondition    Kind = "condition"
	DivideByZero    Kind = "divide-by-zero"
	BadJSON         Kind = "json"
	LoopLimit       Kind = "loop-limit"
	StepLimit       Kind = "step-limit"
	DepthLimit      Kind = "depth-limit"
	FileMissing     Kind = "file-missing"
	NeedsPerson     Kind = "needs-person"
	HTTPStatus      Kind = "http-status"
	StubFailed      Kind = "stub"
	ScriptFailed    Kind = "script"
	OverLimit       Kind = "limit" // one of ours, and not the runtime's
)

// Kinds lists every Kind.
var Kinds = []Kind{
	BadSyntax, BadEdge, NoTrueNext, MissingProperty, BadCondition, DivideByZero, BadJSON, LoopLimit,
	StepLimit, DepthLimit, FileMissing, NeedsPerson, HTTPStatus, StubFailed, ScriptFailed, OverLimit,
}

// Place is a line of a workflow's file.
type Place struct {
	File string // a called workflow's path in the storage, or empty for the first one
	Line int
}

func placeOf(flow *workflow.Workflow, path string, offset int) Place {
	line, _ := flow.File.Position(offset)
	return Place{path, line}
}

// Failure is why a run ended early.
type Failure struct {
	Kind Kind
	// Node is the failing node of the first workflow: the call, if the fault is in a called one. It is empty if no node is at fault.
	Node string
	// Within is the failing node of a called workflow, if there is one.
	Within        string
	Message, Help string
	Place         Place
}

func (f *Failure) Error() string { return f.Message }

// Culprit names what failed, for a person.
func (f *Failure) Culprit() string {
	if f.Within != "" {
		return excerpt.Head(f.Within, longestName) + ", called by " + excerpt.Head(f.Node, longestName) + ","
	}
	return cmp.Or(excerpt.Head(f.Node, longestName), "the run")
}

func overLimit(what string) *Failure {
	return &Failure{Kind: OverLimit, Message: "the dry run was stopped, because " + what}
}

// Leftover is a placeholder that stayed in a node's text.
type Leftover struct {
	Node, Text string
	Why        string
	// Input is the name to pass, if the first workflow needs it from its caller and did not get it.
	Input string
	Place Place
}

// Effect is something that a node would have done outside the run.
type Effect struct {
	Node string
	// Fields are texts: a prompt; code; method, url and body; write and content; delete; or a service's type and its properties.
	Fields *js.Object
}

// The bytes that are kept of a name and of a message.
const longestName, longestMessage = 100, 1000

// The limits on what a Result lists. The run goes on past them.
const (
	maxListed      = 100_000  // visited nodes, and effects
	maxListedBytes = 16 << 20 // of both together
	maxRemarks     = 100      // leftovers, stand-ins and notes, each
)

// Result is what a run did.
type Result struct {
	Status  Status
	Failure *Failure
	// Steps counts the nodes entered, and Visited lists their ids. A called workflow's nodes follow their caller.
	Steps   int
	Visited []string
	Effects []Effect
	// Truncated is whether Visited and Effects stop short of the run's end.
	Truncated bool
	// Variables are what the chat gets, also after a failure.
	Variables  *js.Object
	Leftovers  []Leftover
	ModelCalls int
	// StandIns are the nodes that had no stub, and answered with something made up.
	StandIns []string
	// StrayStubs are the ids under Case.Stubs that no node has.
	StrayStubs []string
	// Notes are sentences on where the run may differ from a real one, or may surprise.
	Notes []string
	Trace Trace

	storage     *storage
	flows       []*workflow.Workflow // the first, and those that it called
	ids         map[string]bool      // of every node; nil if they are not all known
	listedBytes int
}

// Clean reports whether the run completed and left no placeholder.
func (r *Result) Clean() bool { return r.Status == Completed && len(r.Leftovers) == 0 }

// LacksNode reports whether it is certain that no workflow of the run has a node with this id.
func (r *Result) LacksNode(id string) bool { return r.ids != nil && !r.ids[id] }

// HasName reports whether some workflow of the run sets or reads a variable of this name, on any path.
func (r *Result) HasName(name string) bool {
	return slices.ContainsFunc(r.flows, func(flow *workflow.Workflow) bool { return flow.IsSet(name) || flow.IsRead(name) })
}

// File returns a file's text as the run left it.
func (r *Result) File(path string) (string, bool) {
	text, err := r.storage.read(path)
	return text, err == nil
}

// Changed returns the paths that the run wrote or deleted, sorted.
func (r *Result) Changed() []string { return r.storage.changedPaths() }

// hasRoom counts bytes that are about to be listed.
func (r *Result) hasRoom(bytes int) bool {
	r.listedBytes += bytes
	r.Truncated = r.Truncated || r.listedBytes > maxListedBytes || r.Steps > maxListed
	return !r.Truncated
}

func (r *Result) note(sentence string) {
	r.Notes = addRemark(r.Notes, excerpt.Head(sentence, longestMessage))
}

func addRemark(remarks []string, remark string) []string {
	if remark == "" || len(remarks) == maxRemarks || slices.Contains(remarks, remark) {
		return remarks
	}
	return append(remarks, remark)
}
