package flowtest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// Suite runs the tests of one skill.
type Suite struct {
	Runner run.Runner
	// Load reads a workflow by its path from the skill's folder.
	Load func(name string) (*workflow.Workflow, error)
}

// Verdict is how one test went. It passed if nothing differs.
type Verdict struct {
	Name, Workflow string
	Line           int
	Differences    []Difference
}

// Passed reports whether the test met every expectation.
func (v Verdict) Passed() bool { return len(v.Differences) == 0 }

// Run runs the tests of one file. Those for which its minute leaves no time fail.
func (s Suite) Run(ctx context.Context, tests []Test) []Verdict {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Minute, errors.New("the tests of one file may take 60 s together"))
	defer cancel()
	verdicts := make([]Verdict, len(tests))
	for i, test := range tests {
		verdicts[i] = Verdict{Name: test.Name, Workflow: test.Workflow, Line: test.Line}
		flow, err := s.Load(test.Workflow)
		if err == nil {
			err = context.Cause(ctx)
		}
		if err != nil {
			verdicts[i].Differences = []Difference{{Line: test.Line, Problem: fmt.Sprintf("it was not run: %s", err)}}
			continue
		}
		verdicts[i].Differences = test.Check(s.Runner.Run(ctx, flow, test.Case))
	}
	return verdicts
}
