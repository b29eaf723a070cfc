package workflow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

func TestParse(t *testing.T) {
	const node, fence = "nodes:\n- type: sleep\n", "```workflow\n"
	tests := []struct {
		name    string
		dialect *workflow.Dialect
		text    string
		parses  bool
		says    string
	}{
		{"JSON", hub(), `{"nodes": [{"type": "sleep"}]}`, true, ""},
		{"byte-order mark and CRLF", hub(), "\ufeffnodes:\r\n- type: sleep\r\n", true, ""},
		{"merge", hub(), "base: &b {type: sleep}\nnodes:\n- <<: *b\n", true, ""},
		{"empty", hub(), "", false, "no nodes list"},
		{"not a list", hub(), "nodes: {a: 1}", false, "not a list"},
		{"empty list", hub(), "nodes: []", false, "is empty"},
		{"nothing kept", hub(), "nodes: [text, {type: note}]", false, ""},
		{"bullets", hub(), "nodes:\n* type: sleep\n", false, "not valid YAML"},
		{"fence", hub(), fence + node + "```\n", false, "Markdown fence"},
		{"no trueNext", hub(), "nodes: [{type: while, next: end}]", false, "no trueNext"},
		{"mistyped edge", hub(), "nodes: [{type: sleep, next: fecth}, {id: fetch, type: sleep}]", false, `did you mean "fetch"`},
		{"edge to a dropped node", hub(), "nodes: [{type: sleep, next: a}, {id: a}]", false, "does not know"},
		{"ignored edges", hub(), "nodes: [{type: if, trueNext: end, next: a}, {type: sleep, trueNext: b}]", true, ""},
		{"repeated id", hub(), "nodes: [{id: a, type: sleep, next: a_2}, {id: a, type: sleep}]", true, "also has the id"},
		{"Desktop", desk(), "nodes: [{type: note-delete}]", true, ""},
		{"among prose", vault(), "# Title\n\n````hub-workflow\r\n" + node + "````\r\nText.", true, ""},
		{"under a key, with bullets", vault(), fence + "workflow:\n  nodes:\n  * type: note\n```", true, ""},
		{"no fence", vault(), node, false, "no closed"},
		{"indented fence", vault(), " " + fence + node + " ```\n", false, "no closed"},
		{"two fences", vault(), strings.Repeat(fence+node+"```\n", 2), false, "more than one"},
		{"shallow text", vault(), fence + node + "  comment: |\n  a: b: c\n```\n", true, "not indented deeper"},
		{"backward next", vault(), fence + node + "  next: node-1\n```\n", true, "not a while node"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			w := workflow.Parse(&source.File{Text: tt.text}, tt.dialect)
			if w.Parses != tt.parses || (len(w.Faults) > 0) != (tt.says != "") || tt.says != "" && !strings.Contains(w.Faults[0].Problem, tt.says) {
				t.Errorf("parses is %v with faults %+v", w.Parses, w.Faults)
			}
		})
	}
}

func TestEdges(t *testing.T) {
	w := build(hub(), "type: if, trueNext: node-4", "type: unknown", "id: 7, type: sleep, next: end", "type: while, trueNext: 7", "id: end, type: sleep, next: ''")
	var got [][]int
	for _, node := range w.Nodes {
		got = append(got, node.Next)
	}
	if want := [][]int{{2, 1}, {-1}, {1, -1}, {-1}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPlaceholderSpans(t *testing.T) {
	const text = "nodes:\n- type: command\n  prompt: >\n    é {\n    {{a.b}} {{ c }} {{d-e}}\n    {{f:trim}} {{g[0][1]}} ${{ h }}\n  model: {{i}}\n"
	node := workflow.Parse(&source.File{Text: text}, hub()).Nodes[0]
	if got := node.Reads[0].Of(text); got != "{{a.b}}" {
		t.Errorf("the read covers %q", got)
	}
	got := map[workflow.InvalidKind]string{}
	for _, invalid := range node.Invalid {
		got[invalid.Kind] += invalid.Of(text)
	}
	for kind, want := range map[workflow.InvalidKind]string{
		workflow.Spaced: "{{ c }}", workflow.OddCharacters: "{{d-e}}", workflow.UnknownModifier: "{{f:trim}}", workflow.DoubleIndex: "{{g[0][1]}}", workflow.Unquoted: "{{i}}",
	} {
		if got[kind] != want {
			t.Errorf("kind %d covers %q, want %q", kind, got[kind], want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, over := range []int{0, 1} {
		for _, w := range []*workflow.Workflow{
			build(hub(), slices.Repeat([]string{"type: sleep"}, 5_000+over)...),
			build(hub(), reads(strings.Repeat("{{a}}", 20_000+over))),
		} {
			if (w.Limit != nil) != (over > 0) || w.Parses != (over == 0) {
				t.Errorf("%d over: the limit is %v and parses is %v", over, w.Limit, w.Parses)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("nodes:\n- {id: a, type: while, condition: '{{b[{{c}}].d:json}} < 1', trueNext: a}\n- &v {type: variable, name: b}\n- <<: *v\n  value: {{e}}\n")
	f.Add("```workflow\nnodes:\n* type: workflow\n  prefix: p.\n  input: a=b\n* type: json\n  source: \"\\x7b{p.q}} {{ r }}\"\n```\n")
	f.Add("nodes:\n- type: prompt-value\n  saveTo: a\n  next: node-1\n- type: command\n  attachments: a, b\n  prompt: | # {\n    {{a[i]}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []*workflow.Dialect{hub(), vault(), desk()} {
			w := workflow.Parse(&source.File{Text: text}, dialect)
			for _, span := range spansOf(w) {
				if span.Start < 0 || span.End < span.Start || span.End > len(text) {
					t.Fatalf("the span %v leaves the text", span)
				}
			}
			if !w.Parses {
				continue
			}
			inputs := w.Inputs(gemihub.Host.EditorInputs(w))
			if !slices.IsSorted(inputs) || !slices.Equal(w.Inputs(inputs), inputs) {
				t.Fatalf("the inputs %q are unsorted, or change when listed", inputs)
			}
			guarded := w.Guarded(nil)
			for i, node := range w.Nodes {
				if guarded(i) == node.Reachable {
					t.Fatalf("with no inputs, node %d is guarded though reachable, or the reverse", i)
				}
			}
		}
	})
}

func spansOf(w *workflow.Workflow) (spans []source.Span) {
	for _, fault := range w.Faults {
		spans = append(spans, fault.Span)
	}
	for _, node := range w.Nodes {
		spans = append(spans, node.Head())
		for _, read := range node.Reads {
			spans = append(spans, read.Span)
		}
		for _, invalid := range node.Invalid {
			spans = append(spans, invalid.Span)
		}
	}
	return spans
}

func BenchmarkParse(b *testing.B) {
	for _, size := range []int{10, 500, 5_000} {
		nodes := make([]string, size)
		for i := range nodes {
			nodes[i] = fmt.Sprintf("id: n%d, type: if, condition: '{{v%d}} < {{v%d}}', saveTo: v%d, trueNext: n%d", i, i*7%size, i*13%size, i, i/2)
		}
		file := build(hub(), nodes...).File
		b.Run(fmt.Sprintf("%d nodes in loops", size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if !workflow.Parse(file, hub()).Parses {
					b.Fatal("the workflow does not parse")
				}
			}
		})
	}
}
