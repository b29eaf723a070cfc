package vet_test

import (
	"slices"
	"testing"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

const planting = `nodes:
  - type: variable
    name: beds
    value: {rows: [north, south]}
  - type: variable
    name: index
    value: 0
  - id: each
    type: while
    condition: "{{index}} < {{beds.rows.length}}"
    trueNext: plan
    falseNext: send
  - id: plan
    type: command
    prompt: Plan {{beds.rows[index]}} for {{month}}
    saveTo: advice
  - type: set
    name: index
    value: "{{index}} + 1"
    next: each
  - id: send
    type: http
    url: https://example.com/
    method: POST
    body: '{"text": "{{advice:json}}"}'
`

// The interpreter is the judge: dropping any one letter or bracket either leaves the run clean, or is reported.
func TestEverySlipThatBreaksARunIsReported(t *testing.T) {
	judge := func(text string) (missed, reported bool) {
		w := workflow.Parse(&source.File{Text: text}, gemihub.Dialect())
		given := run.Case{Inputs: new(js.Object).Set("month", js.String("May"))}
		// Rules of their own report what the parser has found.
		reported = len(w.Faults)+len(w.Dropped) > 0 ||
			slices.ContainsFunc(w.Nodes, func(node *workflow.Node) bool { return len(node.Invalid) > 0 || node.Branches() && !node.HasOperator() }) ||
			slices.ContainsFunc(vet.Declared(w, []string{"month"}).Problems, func(p vet.Problem) bool { return p.Level != severity.Info })
		return !reported && !(run.Runner{}).Run(t.Context(), w, given).Clean(), reported
	}
	if breaks, reported := judge(planting); breaks || reported {
		t.Fatalf("the correct workflow breaks (%v) or is reported (%v)", breaks, reported)
	}
	for at, c := range planting {
		if unicode.IsSpace(c) {
			continue
		}
		text := planting[:at] + planting[at+1:]
		if missed, _ := judge(text); missed {
			t.Errorf("nothing is said of %q", source.LineAt(text, at).Of(text))
		}
	}
}
