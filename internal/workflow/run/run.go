// Package run interprets a workflow as its runtime would, in memory: nothing on disk or on the network is touched.
package run

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

// The limits on one run, beside the runtime's own. One value is limited by expr.MaxText.
const (
	maxDepth   = 100
	maxHandled = 2_000_000_000 // bytes copied; parsing counts several times
	maxHeld    = 32 << 20      // bytes in variables and written files at one time
)

// Tests set these two, so that no result depends on the machine's speed.
var (
	maxTotalSteps = 1_000_000 // with the steps of called workflows
	maxTime       = 10 * time.Second
)

// Case is what a run is given.
type Case struct {
	Inputs *js.Object
	// Files are texts by their path from the root of the runtime's storage.
	Files map[string]string
	// Stubs are a node's answers by its id, one for each visit. The last one repeats.
	Stubs map[string][]js.Value
	// Now is the time of the run. It is DefaultNow if zero.
	Now time.Time
}

// NewCase returns an empty Case that can be added to.
func NewCase() Case {
	return Case{Inputs: new(js.Object), Files: map[string]string{}, Stubs: map[string][]js.Value{}}
}

// DefaultNow is fixed, so that a run can be repeated.
var DefaultNow = time.Date(2026, time.January, 15, 9, 30, 0, 0, time.UTC)

// Runner runs the workflows of one skill.
type Runner struct {
	// Shelf holds the skills that a run can read. It may be nil.
	Shelf   *Shelf
	Scripts *script.Engine
}

// machine is the state of one run, which all of its workflows share.
type machine struct {
	Runner
	given   Case
	dialect *workflow.Dialect
	result  *Result
	storage storage
	budget  expr.Budget
	origin  expr.Scope // of every frame's scope
	held    int
	scripts uint64 // how many have run

	answered map[string]int // how many of its stubs a node has used
	loaded   map[[2]string]*workflow.Workflow
	seen     map[*workflow.Node]bool
	shapes   map[shapeKey]js.Value
	uses     map[*workflow.Workflow]*uses
	madeUpBy map[string]string // the node that gave a variable its stand-in
}

// frame is one workflow being run: the first, or one that was called.
type frame struct {
	*machine
	flow   *workflow.Workflow
	path   string // in the storage; empty for the first workflow
	depth  int
	scope  expr.Scope
	rounds map[*workflow.Node]int
	holds  int // this frame's part of machine.held
}

// Run runs flow. Whatever goes wrong, ctx's end included, is in the result.
func (r Runner) Run(ctx context.Context, flow *workflow.Workflow, given Case) *Result {
	ctx, cancel := context.WithTimeoutCause(ctx, maxTime, overLimit(fmt.Sprintf("it has run for %g s", maxTime.Seconds())))
	defer cancel()
	given.Now = cmp.Or(given.Now, DefaultNow).UTC()
	m := &machine{
		Runner: r, given: given, dialect: flow.Dialect, result: &Result{Status: Completed, Variables: new(js.Object)},
		storage:  storage{shelf: r.Shelf, given: given.Files, changed: map[string]*string{}},
		budget:   expr.Budget{Left: maxHandled},
		answered: map[string]int{}, loaded: map[[2]string]*workflow.Workflow{}, seen: map[*workflow.Node]bool{},
		shapes: map[shapeKey]js.Value{}, uses: map[*workflow.Workflow]*uses{}, madeUpBy: map[string]string{},
	}
	m.result.storage, m.origin = &m.storage, expr.Scope{Language: m.dialect.Executor.Language, Budget: &m.budget}
	if m.result.Failure = refusal(flow, ""); m.result.Failure != nil {
		m.result.Status = LoadError
		return m.result
	}
	top := m.newFrame(flow, "", 0, given.Inputs)
	if m.result.Failure = top.run(ctx); m.result.Failure != nil {
		m.result.Status = Failed
	}
	hidden := m.dialect.Executor.HiddenPrefix
	for name, value := range top.scope.Variables.All() {
		if hidden == "" || !strings.HasPrefix(name, hidden) {
			m.result.Variables.Set(name, value)
		}
	}
	m.result.flows = append(slices.Collect(maps.Values(m.loaded)), flow)
	m.result.ids = m.nodeIDs()
	m.result.StrayStubs = slices.DeleteFunc(slices.Sorted(maps.Keys(given.Stubs)), func(id string) bool { return !m.result.LacksNode(id) })
	m.result.note(m.dialect.Executor.Unmodelled)
	return m.result
}

// refusal returns why the runtime does not load flow, or nil.
func refusal(flow *workflow.Workflow, path string) *Failure {
	if flow.Limit != nil {
		return &Failure{Kind: OverLimit, Message: "the file has " + flow.Limit.What, Place: placeOf(flow, path, flow.Limit.Offset)}
	}
	fault, refused := flow.Refusal()
	if !refused {
		return nil
	}
	failure := &Failure{Kind: BadSyntax, Message: "the runtime does not load the file: " + fault.Problem, Help: fault.Advice, Place: placeOf(flow, path, fault.Start)}
	switch fault.Kind {
	case workflow.NoTrueNext:
		failure.Kind = NoTrueNext
	case workflow.BadEdge, workflow.EdgeToDropped, workflow.BackwardEdge:
		failure.Kind = BadEdge
	}
	return failure
}

func (m *machine) newFrame(flow *workflow.Workflow, path string, depth int, inputs *js.Object) *frame {
	f := &frame{machine: m, flow: flow, path: path, depth: depth, scope: m.origin.Child(), rounds: map[*workflow.Node]int{}}
	for name, value := range inputs.All() {
		f.store(name, value)
	}
	for _, provided := range [][2]string{
		{"_date", m.given.Now.Format(time.DateOnly)}, {"_time", m.given.Now.Format(time.TimeOnly)},
		{"_datetime", m.given.Now.Format(time.DateTime)}, {"_workflowName", cmp.Or(flow.Name, standInText("the workflow's name"))},
	} {
		f.provide(provided[0], provided[1])
	}
	return f
}

// provide sets a variable of the runtime's own, if this runtime has it.
func (f *frame) provide(name, text string) {
	if slices.Contains(f.dialect.Provided, name) {
		f.store(name, js.String(text))
	}
}

// store sets a variable, and counts the memory that it holds.
func (f *frame) store(name string, value js.Value) {
	size := func(value js.Value) int {
		const overhead = 128
		if value == nil {
			return 0
		}
		text, _ := value.(js.String)
		return overhead + len(name) + len(text)
	}
	growth := size(value) - size(f.scope.Variables.Get(name))
	f.holds, f.held = f.holds+growth, f.held+growth
	f.budget.Spend(len(name) + 1)
	f.scope.Variables.Set(name, value)
}

func (f *frame) run(ctx context.Context) *Failure {
	if dropped := f.flow.Dropped; len(dropped) > 0 && dropped[0].Start < f.flow.Nodes[0].YAML.Start {
		f.result.note(fmt.Sprintf("The workflow starts at %s, because the runtime drops the item before it: it has no known type.", f.flow.Nodes[0].RunID))
	}
	most := f.dialect.Executor.MaxSteps
	for at, steps := 0, 1; at != workflow.End; steps++ {
		place := f.flow.Nodes[at]
		node := cmp.Or(place.ReplacedBy, place)
		if node.Action == workflow.Stop {
			return nil
		}
		v := f.enter(node)
		if v.perform(ctx); v.failure != nil {
			return v.failure
		}
		if steps == most {
			return &Failure{
				Kind: StepLimit, Message: fmt.Sprintf("the workflow reached %d steps, where the runtime stops it", most), Place: v.place(),
				Help: "Check that each loop has a way out: a while node needs falseNext if its body comes right after it.",
			}
		}
		edge := min(v.edge, len(place.Next)-1)
		if at = place.Next[edge]; place.Edges[edge].OverGap {
			f.result.note(fmt.Sprintf("The workflow ends after %s, as a success, because the runtime drops the next item: it has no known type.", node.RunID))
			return nil
		}
	}
	return nil
}

// nodeIDs returns the ids in all the run's workflows, or nil if a call did not run, since its nodes are then unknown.
func (m *machine) nodeIDs() map[string]bool {
	ids := map[string]bool{}
	for _, flow := range m.result.flows {
		for _, node := range flow.Nodes {
			if node.Action == workflow.Call && (!m.seen[node] || m.result.Failure != nil) {
				return nil
			}
			ids[node.RunID] = true
		}
	}
	return ids
}
