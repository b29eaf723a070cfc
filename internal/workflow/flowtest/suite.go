package flowtest

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// RunAll runs the tests of one file, with the workflows that load reads. Those for which its minute leaves no time fail.
func RunAll(ctx context.Context, tests []Test, runner run.Runner, load func(name string) (*workflow.Workflow, error)) []Verdict {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Minute, errors.New("the tests of one file may take 60 s together"))
	defer cancel()
	verdicts := make([]Verdict, len(tests))
	for i, test := range tests {
		flow, err := load(test.Workflow)
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			verdicts[i] = Verdict{test.Name, test.Line, []Difference{{Line: test.Line, Problem: "it was not run: " + err.Error()}}}
		} else {
			verdicts[i] = test.Check(runner.Run(ctx, flow, test.Case))
		}
	}
	return verdicts
}
