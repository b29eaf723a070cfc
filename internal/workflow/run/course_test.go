package run_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
)

func TestARunSaysWhatWouldSurprise(t *testing.T) {
	const loop = "id: w, type: while, condition: '{{a}} < 2', trueNext: b, falseNext: end"
	for _, e := range []example{
		{"NaN", "", nodes("type: script, saveTo: b, code: 'return {n: 2 * `x`}'"), "returned NaN"},
		{"null", "", nodes("type: script, saveTo: b, code: 'return {n: null}'"), ""},
		{"sum of text", "inputs: {a: x}", nodes("type: set, name: b, value: '{{a}} + 1'"), "did no arithmetic"},
		{"title", "inputs: {a: x}", nodes("type: set, name: b, value: '{{a}} - 1'"), ""},
		{"list", "inputs: {a: x}", nodes(`type: set, name: b, value: "{{a}}\n* {{a}}"`), ""},
		{"no way back", "inputs: {a: 0}", nodes(loop, "id: b, type: set, name: a, value: 5"), "runs only once"},
		{"one round", "inputs: {a: 0}", nodes(loop, "id: b, type: set, name: a, value: 5, next: w"), ""},
		{"dropped start", "", nodes("type: comand", "id: b, type: sleep"), "starts at b"},
		{"stand-in in code", "", nodes("id: get, type: http, url: 'http://a.test', saveTo: a", "type: script, code: 'return {{a}}'"), "--stub get=TEXT"},
		{"text in code", "inputs: {a: x y}", nodes("type: script, code: 'return {{a}}'"), "{{a:json}}"},
	} {
		r := dryRun(t, gemihub.Dialect(), e.given, e.nodes...)
		got := strings.Join(r.Notes, " ")
		if r.Failure != nil {
			got += r.Failure.Help
		}
		if !strings.Contains(got, e.want) || e.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", e.name, got, e.want)
		}
	}
}

func TestEachNodeOfALongChainGetsItsStandIn(t *testing.T) {
	var chain []string
	for i := range 4000 {
		chain = append(chain, fmt.Sprintf("type: command, prompt: '{{v%d.a}}', saveTo: v%d", i, i+1))
	}
	if r := dryRun(t, gemihub.Dialect(), "inputs: {v0: {a: 1}}", chain...); !r.Clean() {
		t.Errorf("got %+v and %+v", r.Failure, r.Leftovers)
	}
}

func TestLimitsStartAgain(t *testing.T) {
	const outer = "id: o, type: while, condition: '{{i}} < 100', trueNext: b, falseNext: end"
	const again = "id: n, type: set, name: i, value: '{{i}} + 1', next: o"
	for _, e := range []example{
		{name: "rounds of an inner loop", given: "inputs: {i: 0}", nodes: nodes(outer, "id: b, type: set, name: j, value: 0",
			"id: w, type: while, condition: '{{j}} < 11', trueNext: c, falseNext: n", "id: c, type: set, name: j, value: '{{j}} + 1', next: w", again)},
		{name: "memory of a call", given: "{files: {w.yaml: 'nodes: [{type: sleep}]'}, inputs: {i: 0, big: " + strings.Repeat("x", 400<<10) + "}}",
			nodes: nodes(outer, "id: b, type: workflow, path: w, input: a=big", again)},
	} {
		if r := dryRun(t, gemihub.Dialect(), e.given, e.nodes...); !r.Clean() {
			t.Errorf("%s: got %+v", e.name, r.Failure)
		}
	}
}
