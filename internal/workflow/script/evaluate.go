package script

import (
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/skillcheck-dev/skillcheck/internal/workflow/excerpt"
)

//go:embed world.js
var worldSource string

var world = sync.OnceValue(func() *goja.Program { return goja.MustCompile("world", worldSource, true) })

// longestLine is how many bytes are kept of a failure or of a line given to console.
const longestLine = 1000

const tooDeep = "RangeError: Maximum call stack size exceeded"

// evaluate runs job with no limit of time or memory. The engine has nothing of the host but what world.js is given here.
func evaluate(job Job) Outcome {
	if fault := Check(job.Code, job.Style); fault != nil {
		return Outcome{Failure: fmt.Sprintf("SyntaxError: %s (line %d of the code)", fault.Message, 1+strings.Count(job.Code[:fault.Offset], "\n"))}
	}
	const deepest = 10_000 // about what a browser allows
	vm := goja.New()
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	vm.SetMaxCallStackSize(deepest)
	vm.SetTimeSource(func() time.Time { return job.Now })
	vm.SetRandSource(rand.New(rand.NewPCG(job.Seed, 0)).Float64)

	outcome := Outcome{Failure: "it returned a promise that never settles"}
	err := call(vm, job, &outcome)
	if _, overflowed := errors.AsType[*goja.StackOverflowError](err); overflowed {
		outcome.Failure = tooDeep
	} else if err != nil {
		outcome.Failure = excerpt.Head(strings.Replace(err.Error(), "SyntaxError: SyntaxError:", "SyntaxError:", 1), longestLine)
	}
	return outcome
}

func call(vm *goja.Runtime, job Job, outcome *Outcome) error {
	start, err := vm.RunProgram(world())
	if err != nil {
		return err
	}
	source, _ := job.Style.function(job.Code)
	function, err := vm.RunScript("script", source)
	if err != nil {
		return err
	}
	run, _ := goja.AssertFunction(start)
	_, err = run(nil, function, vm.ToValue(job.Variables), vm.ToValue(job.Style.HasUtils),
		vm.ToValue(outcome.finish), vm.ToValue(outcome.fail), vm.ToValue(outcome.log), vm.ToValue(outcome.noteInexact))
	return err
}

func (o *Outcome) finish(text string, lostNumber bool) {
	if o.Text, o.Failure, o.LostNumber = text, "", lostNumber; len(text) > maxResult {
		o.Text, o.Failure = "", "it returned more than 2 MiB"
	}
}

func (o *Outcome) fail(reason string) { o.Failure = excerpt.Head(reason, longestLine) }

func (o *Outcome) log(line string) {
	const mostLines = 20
	if len(o.Logs) < mostLines {
		o.Logs = append(o.Logs, excerpt.Head(line, longestLine))
	}
}

func (o *Outcome) noteInexact(name string) {
	if !slices.Contains(o.Inexact, name) {
		o.Inexact = append(o.Inexact, name)
	}
}
