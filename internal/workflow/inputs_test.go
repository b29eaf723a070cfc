package workflow_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/profile/desktop"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var hub, vault, desk = gemihub.Dialect, obsidian.Dialect, desktop.Dialect

// build reads a workflow whose nodes are the insides of flow mappings.
func build(dialect *workflow.Dialect, nodes ...string) *workflow.Workflow {
	text := "nodes:\n- {" + strings.Join(nodes, "}\n- {") + "}\n"
	if dialect.Fenced {
		text = "```workflow\n" + text + "```\n"
	}
	return workflow.Parse(&source.File{Text: text}, dialect)
}

func reads(text string) string { return "type: command, prompt: '" + text + "'" }
func sets(name string) string  { return "type: set, value: 1, name: " + name }

func checkNames(t *testing.T, what string, got []string, want string) {
	t.Helper()
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("%s: got %q, want [%s]", what, got, want)
	}
}

func TestNeeded(t *testing.T) {
	const declare, branch = "type: variable, name: x", "type: if, condition: a == b, "
	tests := []struct {
		name              string
		nodes             []string
		needed, extractor string
	}{
		{"byte order", []string{reads("{{b}} {{Z}} {{_a}} {{b.c}} {{9:json}}")}, "9 Z _a b", "9 Z _a b"},
		{"not placeholders", []string{reads("{{ a }} {{b-c}} {{d:upper}} {{é}} {{#if}} {{}} {{.e}}")}, "", ""},
		{"extra braces", []string{reads("{{{a}}} " + strings.Repeat("{", 50) + "b}}")}, "a b", "a b"},
		{"nested values and their keys", []string{"type: http, headers: {'{{a}}': ['{{b}}']}"}, "a b", "a b"},
		{"unquoted", []string{"type: set, name: y, value: {{x}}"}, "", ""},
		{"structure is not read", []string{"id: '{{a}}', type: sleep"}, "", ""},
		{"dropped node", []string{"type: note, path: '{{a}}', saveTo: b", reads("{{b}}")}, "b", "b"},

		{"declared", []string{declare, reads("{{x}}")}, "x", ""},
		{"declared with null", []string{declare + ", value: ~"}, "x", ""},
		{"declared, then overwritten", []string{declare, sets("x"), reads("{{x}}")}, "", ""},
		{"declared, written on one branch", []string{declare, branch + "trueNext: r", sets("x"), "id: r, " + reads("{{x}}")}, "x", ""},
		{"declared after a write", []string{sets("x"), declare, reads("{{x}}")}, "", ""},
		{"prompt", []string{"type: prompt-value, saveTo: a, default: z", "type: prompt-selection, saveTo: b"}, "a b", ""},
		{"prompt after a write", []string{sets("x"), "type: prompt-value, saveTo: x"}, "", ""},
		{"index", []string{reads("{{a[i]}} {{a.b[j].c}} {{a[0]}} {{a[k][l]}}")}, "a i j", "a"},
		{"nested", []string{reads("{{a[{{i}}]}} {{b.{{k}}}} {{c_{{k}}}}")}, "a b i k", "i k"},
		{"bare names", []string{"type: json, source: a", "type: drive-save, source: b", "type: command, attachments: 'c, d,{{e}}'",
			"type: http, contentType: binary, body: f"}, "a b c d e f", "e"},
		{"not bare names", []string{"type: json, source: '[1]'", "type: json, source: 'true'", "type: json, source: '12'",
			"type: drive-save, source: two words", "type: http, body: a"}, "", ""},
		{"read before write", []string{reads("{{x}}"), sets("x")}, "x", ""},
		{"a node reads before it writes", []string{reads("{{x}}") + ", saveTo: x"}, "x", ""},
		{"edges decide the order", []string{"type: sleep, next: w", "id: r, next: end, " + reads("{{x}}"), "id: w, next: r, " + sets("x")}, "", ""},
		{"written later in a loop", []string{"id: l, type: while, condition: '{{x}} < 3', trueNext: w, falseNext: end", "id: w, next: l, " + sets("x")}, "x", ""},
		{"written on another round", []string{"id: l, " + branch + "trueNext: w", "next: end, " + reads("{{x}}"), "id: w, next: l, " + sets("x")}, "", ""},
		{"unreachable writer", []string{"type: sleep, next: r", sets("x"), "id: r, " + reads("{{x}}")}, "x", ""},
		{"dotted name", []string{sets("a.b"), "type: variable, name: c.d", reads("{{a.b}} {{c.d}}")}, "c.d", "a c"},
		{"dotted name beside its root", []string{sets("a.b"), reads("{{a.b}} {{a.c}}")}, "a", "a"},
		{"metadata", []string{"type: drive-read, saveMetadataTo: x", reads("{{x.id}}")}, "", "x"},
		{"output", []string{"type: workflow, output: 'a=z, b=y'", `type: workflow, output: '{"c": "z"}'`, "type: workflow, output: {d: z}",
			reads("{{a}}{{b}}{{c}}{{d}}{{z}}")}, "z", "a b c d z"},
		{"prefix", []string{reads("{{p_a}}"), "type: workflow, prefix: p_", reads("{{p}}{{p_}}{{p_b}}{{q}}")}, "p p_ p_a q", "p p_ p_a p_b q"},
		{"dotted prefix", []string{"type: workflow, prefix: p.", reads("{{p.a}}")}, "", "p"},
		{"prefix beside output", []string{"type: workflow, prefix: p_, output: a=b", reads("{{p_a}}")}, "p_a", "p_a"},
		{"comment", []string{"type: sleep, comment: '{{x}}'"}, "", "x"},

		{"left: empty starting value", []string{declare + ", value: ''", reads("{{x}}")}, "", ""},
		{"left: one branch", []string{branch + "trueNext: r", sets("x"), "id: r, " + reads("{{x}}")}, "", ""},
		{"left: system names", []string{reads("{{__date__}}{{__time__}}{{__datetime__}}{{__workflowName__}}{{__lastModel__}}{{_clipboard}}{{_date}}")}, "_date", "_date"},
		{"left: unreachable read", []string{"type: sleep, next: end", reads("{{x}}{{y}}"), sets("y")}, "x", "x"},
		{"left: ignored property", []string{"type: sleep, properties: {a: '{{x}}'}"}, "x", "x"},
		{"left: ignored saveTo", []string{"type: sleep, saveTo: x, saveMetadataTo: y, name: z", reads("{{x}}{{y}}{{z}}")}, "y z", "y z"},
		{"left: sub-workflow without output", []string{"type: workflow, input: a=b", reads("{{x}}")}, "x", "x"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			w := build(hub(), tt.nodes...)
			if !w.Parses {
				t.Fatalf("does not parse: %+v", w.Faults)
			}
			checkNames(t, "needed", w.Inputs(nil), tt.needed)
			checkNames(t, "extractor", gemihub.Host.EditorInputs(w), tt.extractor)
		})
	}
}

func TestListedNamesStayIfAValueCanReachARead(t *testing.T) {
	w := build(hub(), "type: variable, name: empty, value: ''", sets("gone"), "type: sleep, saveTo: ignored",
		"type: if, trueNext: r", sets("branch"), "id: r, type: workflow, input: k=bare", reads("{{empty}}{{gone}}{{branch}}{{ignored}}{{__date__}}{{new}}"))
	listed := strings.Fields("unread gone empty branch ignored bare __date__ new empty")
	checkNames(t, "inputs", w.Inputs(listed), "__date__ bare branch empty ignored new")
}

func TestInteractiveDialects(t *testing.T) {
	for _, dialect := range []*workflow.Dialect{vault(), desk()} {
		w := build(dialect, "type: prompt-selection, saveTo: a, saveSelectionTo: b", "type: shell, saveStderrTo: c, saveExitCodeTo: d",
			"type: file-save, source: e", "type: http, contentType: binary, body: f", "type: variable, name: g",
			"type: sleep, saveSelectionTo: h", reads("{{a}}{{b}}{{c}}{{d}}{{h}}{{_hotkeyContent}}"))
		checkNames(t, "inputs", w.Inputs([]string{"a", "_hotkeyContent"}), "e g")
	}
	script := "type: script, code: 'return variables.size'"
	checkNames(t, "a Desktop script", build(desk(), script).Inputs([]string{"size", "other"}), "size")
	checkNames(t, "a GemiHub script", build(hub(), script).Inputs([]string{"size"}), "")
}
