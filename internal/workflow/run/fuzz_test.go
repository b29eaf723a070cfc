package run_test

import (
	"context"
	"testing"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/profile/desktop"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

func FuzzRun(f *testing.F) {
	f.Add("nodes: [{id: a, type: while, condition: '{{i}} != 2', trueNext: b, falseNext: end}, {id: b, type: set, name: i, value: '1 + 1', next: a}]")
	f.Add("nodes: [{type: command, prompt: '{{ x }}', saveTo: r}, {type: json, source: r, saveTo: j}, {type: drive-file, path: '{{j.a[{{k}}].0}}', content: '{{j.b.length}}'}]")
	f.Add("nodes: [{type: drive-list, folder: a, saveTo: l}, {type: dialog, saveTo: d}, {type: workflow, path: w, input: 'a={{l.notes}}', output: 'b=a'}]")
	f.Fuzz(func(t *testing.T, text string) {
		runner := run.Runner{Scripts: new(script.Engine)}
		defer runner.Scripts.Close()
		for _, dialect := range []*workflow.Dialect{gemihub.Dialect(), desktop.Dialect()} {
			ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
			r := runner.Run(ctx, workflow.Parse(source.NewFile("w", text), dialect), run.Case{Files: map[string]string{"w": text}})
			if cancel(); (r.Status == run.Completed) != (r.Failure == nil) {
				t.Fatalf("the status is %s, and the failure %+v", r.Status, r.Failure)
			}
		}
	})
}
