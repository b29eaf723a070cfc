package run

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// visit is one step. Once it has failed its methods do nothing, so a handler need not check after each of them.
type visit struct {
	*frame
	node    *workflow.Node
	step    *Step
	edge    int // which of the node's edges the run follows
	failure *Failure
}

func (f *frame) enter(node *workflow.Node) *visit {
	r := f.result
	if r.Steps++; r.hasRoom(len(node.RunID)) {
		r.Visited = append(r.Visited, node.RunID)
	}
	return &visit{frame: f, node: node, step: r.Trace.add(&Step{Number: r.Steps, Depth: f.depth, Node: node.RunID, Type: node.Type})}
}

func (v *visit) perform(ctx context.Context) {
	// A missing condition is one that cannot be split, and fails as such.
	if !v.seen[v.node] && v.node.Action != workflow.Branch && v.node.Action != workflow.Loop {
		if missing := v.node.Missing(); len(missing) > 0 {
			v.fail(MissingProperty, "", "it has no %s", strings.Join(missing, " and no "))
			return
		}
	}
	v.handle(ctx)
	v.seen[v.node] = true
	switch {
	case ctx.Err() != nil:
		v.stop(context.Cause(ctx))
	case v.result.Steps >= maxTotalSteps:
		v.stop(overLimit(fmt.Sprintf("its workflows have taken %d steps together", maxTotalSteps)))
	case v.budget.Left < 0:
		v.stop(expr.ErrOverBudget)
	case v.held > maxHeld:
		v.stop(overLimit("its variables and files hold more than 32 MiB"))
	}
}

func (v *visit) handle(ctx context.Context) {
	switch v.node.Action {
	case workflow.Declare:
		v.declare()
	case workflow.Assign:
		v.assign()
	case workflow.Branch:
		v.branch()
	case workflow.Loop:
		v.loop()
	case workflow.ParseJSON:
		v.parseJSON()
	case workflow.Wait, workflow.Stop:
		v.tellAll(v.properties())
	case workflow.Call:
		v.call(ctx)
	case workflow.RunScript:
		v.runScript(ctx)
	case workflow.AskModel:
		v.askModel()
	case workflow.Decide:
		v.decide()
	case workflow.Request:
		v.request()
	case workflow.UseService:
		v.useService()
	case workflow.WriteFile:
		v.writeFile()
	case workflow.SaveFile:
		v.saveFile()
	case workflow.ReadFile:
		v.readFile()
	case workflow.DeleteFile:
		v.deleteFile()
	case workflow.ListFiles:
		v.listFiles()
	case workflow.ListFolders:
		v.listFolders()
	case workflow.SearchFiles:
		v.searchFiles()
	case workflow.AskValue:
		v.askValue()
	case workflow.AskFile:
		v.askFile()
	case workflow.AskPath:
		v.askPath()
	case workflow.ShowDialog:
		v.showDialog()
	}
}

func (v *visit) place() Place { return placeOf(v.flow, v.path, v.node.Head().Start) }

// causedByValues are the failures that a stand-in can bring about.
var causedByValues = []Kind{ScriptFailed, BadJSON, FileMissing, LoopLimit, MissingProperty}

func (v *visit) fail(kind Kind, help, format string, args ...any) {
	if v.failure != nil {
		return
	}
	if id := excerpt.Head(v.standInSource(), longestName); id != "" && slices.Contains(causedByValues, kind) {
		help = "It read the made-up answer of " + id + ", so the workflow may well be right. Give that node a real answer with a stub, as in --stub " + id + "=TEXT."
	}
	v.failure = &Failure{Kind: kind, Node: v.node.RunID, Message: excerpt.Head(fmt.Sprintf(format, args...), longestMessage), Help: help, Place: v.place()}
}

// stop fails the node for err, if there is one.
func (v *visit) stop(err error) {
	_, worded := errors.AsType[*Failure](err)
	switch {
	case err == nil:
	case errors.Is(err, expr.ErrDivideByZero):
		v.fail(DivideByZero, "", "it divides by zero")
	case errors.Is(err, expr.ErrOverBudget):
		v.stop(overLimit("it has handled 2 GB of text"))
	case worded:
		v.fail(OverLimit, "", "%s", err)
	default:
		v.stop(overLimit(err.Error()))
	}
}

// text returns a property, expanded if its type's table says so. A key that the type lacks is empty.
func (v *visit) text(name string) string {
	key, known := v.node.Key(name)
	switch {
	case !known:
		return ""
	case key.Expands():
		return v.expand(name, v.node.Property(name))
	}
	text := v.node.Property(name)
	v.budget.Spend(len(text))
	return text
}

// required is text for a property that may not expand to nothing.
func (v *visit) required(name string) string {
	text := v.text(name)
	if text == "" {
		v.fail(MissingProperty, "", "its %s is empty once it has been expanded", name)
	}
	return text
}

// properties returns all that the node passes on, in the table's order.
func (v *visit) properties() *js.Object {
	properties := new(js.Object)
	for _, key := range v.node.Keys {
		if key.Role != workflow.Result && v.node.Property(key.Name) != "" {
			properties.Set(key.Name, js.String(v.text(key.Name)))
		}
	}
	return properties
}

// expand replaces the placeholders in template, which is all or part of the property key.
func (v *visit) expand(key, template string) string {
	if v.failure != nil || template == "" {
		return ""
	}
	text, err := v.scope.Expand(template)
	v.stop(err)
	v.noteLeftovers(key, template, text)
	return text
}

// source returns the value that the source property stands for.
func (v *visit) source() js.Value {
	text := v.text("source")
	value := v.scope.Variables.Get(text)
	if key, _ := v.node.Key("source"); key.Role == workflow.BareName && value == nil {
		v.fail(MissingProperty, "Give source the name of a variable, without braces.", "no variable is called %q", text)
	}
	if _, null := value.(js.Null); value == nil || null {
		return js.String(text)
	}
	return value
}

// save sets the variable that the property key names, if the node has that property.
func (v *visit) save(key string, value js.Value) {
	if name := v.text(key); name != "" {
		v.set(name, value)
	}
}

func (v *visit) set(name string, value js.Value) {
	text := js.Text(value)
	if len(text) > expr.MaxText {
		v.stop(expr.ErrTooLong)
	}
	if v.failure == nil {
		v.store(name, value)
		v.step.tell(Detail{Label: name, Text: text, Sets: true})
	}
}

func (v *visit) tell(label, text string) {
	if v.failure == nil {
		v.step.tell(Detail{Label: label, Text: text})
	}
}

func (v *visit) tellAll(fields *js.Object) {
	for label, value := range fields.All() {
		v.tell(label, js.Text(value))
	}
}

// record lists an effect.
func (v *visit) record(fields *js.Object) {
	if v.failure == nil && !v.result.Truncated && v.result.hasRoom(len(v.node.RunID)+len(js.JSON(fields))) {
		v.result.Effects = append(v.result.Effects, Effect{v.node.RunID, fields})
	}
}

// texts makes an object of keys, each followed by its text.
func texts(pairs ...string) *js.Object {
	object := new(js.Object)
	for i := 0; i < len(pairs); i += 2 {
		object.Set(pairs[i], js.String(pairs[i+1]))
	}
	return object
}
