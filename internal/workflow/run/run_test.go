package run_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/skillcheck-dev/skillcheck/internal/profile/desktop"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
)

var disk = fstest.MapFS{
	"repo/inn/SKILL.md":          {},
	"repo/inn/.env":              {Data: []byte("private")},
	"repo/inn/tests/a.test.yaml": {},
	"repo/inn/out.md":            {Data: []byte("../../private.md"), Mode: fs.ModeSymlink},
	"repo/rates/SKILL.md":        {},
	"repo/rates/double.yaml":     {Data: []byte("nodes: [{id: times, type: set, name: twice, value: '{{n}} * 2'}]")},
	"repo/other/notes.md":        {Data: []byte("private")},
	"private.md":                 {Data: []byte("private")},
}

// dryRun takes each node as the inside of a pair of braces.
func dryRun(t *testing.T, dialect *workflow.Dialect, given string, nodes ...string) *run.Result {
	t.Helper()
	text := "nodes:\n- {" + strings.Join(nodes, "}\n- {") + "}\n"
	if dialect.Fenced {
		text = "```workflow\n" + text + "```\n"
	}
	c, faults := flowtest.ReadCase(given)
	if faults != nil {
		t.Fatal(faults)
	}
	runner := run.Runner{Shelf: &run.Shelf{FS: disk, Dir: "repo/inn"}, Scripts: new(script.Engine)}
	defer runner.Scripts.Close()
	return runner.Run(t.Context(), workflow.Parse(source.NewFile("flow", text), dialect), c.Case)
}

// summary is the failure, the variables and the effects.
func summary(r *run.Result) string {
	text := js.JSON(r.Variables)
	if r.Failure != nil {
		text = fmt.Sprintf("%s at %s: %s", r.Failure.Kind, cmp.Or(r.Failure.Node, "none"), text)
	}
	for _, effect := range r.Effects {
		text += " " + js.JSON(effect.Fields)
	}
	return strings.NewReplacer(`\"`, "'", `"`, "").Replace(text)
}

type example struct {
	name, given string
	nodes       []string
	want        string
}

func check(t *testing.T, dialect *workflow.Dialect, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			if got := summary(dryRun(t, dialect, e.given, e.nodes...)); got != e.want {
				t.Errorf("got  %s\nwant %s", got, e.want)
			}
		})
	}
}

func nodes(each ...string) []string { return each }

func countTo(n int) []string {
	return nodes("type: variable, name: i, value: 0", fmt.Sprintf("id: w, type: while, condition: '{{i}} < %d', trueNext: up, falseNext: end", n),
		"id: up, type: set, name: i, value: '{{i}} + 1', next: w")
}

func TestControl(t *testing.T) {
	check(t, gemihub.Dialect(), []example{
		{"a declaration keeps an input", "inputs: {a: in, b: in}", nodes("type: variable, name: a, value: ''", "type: variable, name: b, value: 1 + 1", "type: variable, name: c"), "{a:in,b:1 + 1,c:}"},
		{"branches run on", "", nodes("type: if, condition: 1 < 2, trueNext: y, falseNext: n", "id: y, type: set, name: y", "id: n, type: set, name: n"), "{y:,n:}"},
		{"a dropped item ends the run", "", nodes("type: set, name: a", "type: sett", "type: set, name: b"), "{a:}"},
		{"so does a node called end", "", nodes("type: set, name: a", "id: end, type: set, name: b"), "{a:}"},
		{"a repeated id is renamed", "", nodes("id: a, type: sleep, next: a_2", "type: set, name: skipped", "id: a, type: json"), "missing-property at a_2: {}"},
		{"an edge to a dropped node", "", nodes("type: sleep, next: x", "id: x, type: nap"), "edge at none: {}"},
		{"no condition", "", nodes("id: c, type: if, trueNext: end"), "condition at c: {}"},
		{"a thousand rounds", "", countTo(1000), "{i:1000}"},
		{"one round more", "", countTo(1001), "loop-limit at w: {i:1000}"},
		{"a cycle without a loop", "", nodes("id: a, type: sleep, next: a"), "step-limit at none: {}"},
		{"json takes a name or text", "inputs: {a: '[1.0]'}", nodes("type: json, source: a, saveTo: b", "type: json, source: '[{{a}}, 2]', saveTo: c"), "{a:[1.0],b:[1],c:[[1],2]}"},
		{"json takes a fence inside JSON", "inputs: {a: '[\"```7```\"]'}", nodes("type: json, source: a, saveTo: a"), "{a:7}"},
	})
}

func TestEffects(t *testing.T) {
	ask := "id: m, type: command, prompt: Hi, saveTo: "
	check(t, gemihub.Dialect(), []example{
		{"the last stub repeats", "stubs: {m: [a, b]}", nodes("type: variable, name: r", "id: w, type: while, condition: '{{r}} != xabb', trueNext: m, falseNext: end", ask+"s", "type: set, name: r, value: '{{r}}{{s}}'", "type: if, condition: '{{r}} == abb', trueNext: end, falseNext: w"),
			"{r:abb,s:b} {prompt:Hi} {prompt:Hi} {prompt:Hi}"},
		{"a stand-in has the shape that is read", "", nodes(ask+"r", "type: json, source: r, saveTo: p", "type: set, name: p, value: '{{p.days[1].town}} {{r.tags.length}}'"),
			"{r:{'days':['(stand-in for r.days[0])',{'town':'(stand-in for r.days[1].town)'}],'tags':['(stand-in for r.tags[0])']},p:(stand-in for r.days[1].town) 1} {prompt:Hi}"},
		{"a service", "stubs: {s: 2}", nodes("id: s, type: sheet-delete, sheet: Guests, filter: x, saveTo: n", "type: set, name: n, value: '{{n}} + 1'"), "{n:3} {service:sheet-delete,sheet:Guests,filter:x}"},
		{"a bad status", "stubs: {h: {status: 400, body: no}}", nodes("id: h, type: http, method: delete, url: 'https://a.test', body: lost, saveTo: r, saveStatus: s"), "http-status at h: {s:400} {method:DELETE,url:https://a.test}"},
		{"a reply is compacted", "stubs: {h: {status: 500, body: '[ 1 ]'}}", nodes("id: h, type: http, method: put, url: 'https://a.test', body: {a: 1}, throwOnError: false, saveTo: r"), "{r:[1]} {method:PUT,url:https://a.test,body:{'a':1}}"},
		{"no web address", "", nodes("id: h, type: http, url: 'ftp://a.test'"), "missing-property at h: {}"},
		{"a script", "now: 2031-01-01", nodes("type: script, code: 'return new Date().getFullYear()', saveTo: y"), "{y:2031} {code:return new Date().getFullYear()}"},
		{"a dialog of blanks asks nothing", "inputs: {e: ''}", nodes("type: dialog, options: ' , ', button2: '{{e}}', saveTo: e"), "{e:{'button':'OK','selected':[]}}"},
		{"nobody answers", "stubs: {p: x}", nodes("id: p, type: prompt-value, saveTo: a"), "needs-person at p: {}"},
	})
}

func TestFiles(t *testing.T) {
	read := func(path string) []string { return nodes("id: r, type: drive-read, saveTo: t, path: " + path) }
	examples := []example{
		{"modes", "files: {v1.2/a.md: old}", nodes("type: drive-file, path: v1.2/a, mode: append, content: new", "type: drive-file, path: v1.2/a, mode: create", "type: drive-file, path: v1.2/a, mode: Append"),
			`{} {write:v1.2/a.md,content:old\nnew} {write:v1.2/a.md,content:}`},
		{"the exact path comes first", "files: {a: bare, a.md: note}", read("a"), "{t:bare}"},
		{"deleted", "files: {a.md: x}", append(nodes("type: drive-delete, path: a"), read("a")...), "file-missing at r: {} {delete:a.md}"},
		{"lists", "files: {n/a.md: x, n/b/c.md: Lund}", nodes("type: drive-list, folder: n, limit: 1, saveTo: l", "type: drive-folder-list, saveTo: f", "type: drive-search, query: LUND, searchContent: true, saveTo: s",
			"type: set, name: l, value: '{{l.notes[0].name}} {{l.totalCount}} {{l.hasMore}}'", "type: drive-read, path: '{{s[0].id}}', saveTo: s"),
			"{l:n/a.md 2 true,f:{'folders':[{'name':'n'},{'name':'skills'}],'count':2},s:Lund}"},
	}
	for _, path := range []string{"skills/inn/.env", "skills/inn/out.md", "skills/inn/tests/a.test.yaml", "skills/other/notes.md", "skills/../private.md", "skills/inn/../../private.md", "skills/Rates/SKILL.md"} {
		examples = append(examples, example{"out of reach: " + path, "", read(path), "file-missing at r: {}"})
	}
	check(t, gemihub.Dialect(), examples)
}

func TestCalls(t *testing.T) {
	const call = "id: c, type: workflow, path: skills/rates/double, "
	check(t, gemihub.Dialect(), []example{
		{"by name", "inputs: {k: 4}", nodes(call + "input: n=k, output: 'r=twice, s=absent'"), "{k:4,r:8}"},
		{"everything comes back", "", nodes(call + "input: {n: 1, l: [1]}, prefix: p_"), "{p_n:1,p_l:[1],p_twice:2}"},
		{"the child sees nothing else", "inputs: {n: 4}", nodes(call + "output: {n: twice}"), "{n:{{n}} * 2}"},
		{"one of a list", "files: {w.yml: 'workflows: [{name: a}, {name: b, nodes: [{type: set, name: b}]}]'}", nodes("type: workflow, path: w, name: b"), "{b:}"},
		{"a child that does not load", "files: {w.yaml: 'nodes: [{type: if}]'}", nodes("id: c, type: workflow, path: w"), "no-true-next at c: {}"},
		{"a child that calls itself", "files: {w.yaml: 'nodes: [{type: workflow, path: w}]'}", nodes("id: c, type: workflow, path: w"), "depth-limit at c: {}"},
	})
}

func TestOtherRuntimes(t *testing.T) {
	check(t, obsidian.Dialect(), []example{
		{"a thousand steps", "", countTo(600), "step-limit at none: {_date:2026-01-15,_time:09:30:00,_datetime:2026-01-15 09:30:00,_workflowName:(stand-in for the workflow's name),i:499}"},
	})
	for _, c := range []struct {
		dialect *workflow.Dialect
		example
	}{
		{obsidian.Dialect(), example{"source is a bare name", "inputs: {a: '1'}", nodes("type: json, source: '{{a}}', saveTo: r"), "missing-property"}},
		{obsidian.Dialect(), example{"the later id wins", "", nodes("id: a, type: set, name: r, value: first, next: end", "id: a, type: set, name: r, value: 1 / 0"), "0"}},
		{obsidian.Dialect(), example{"a status is no failure", "stubs: {h: {status: 404}}", nodes("id: h, type: http, url: 'http://a.test', saveStatus: r"), "404"}},
		{obsidian.Dialect(), example{"a person answers", "stubs: {d: No}", nodes("id: d, type: dialog, button2: No, saveTo: d", "type: set, name: r, value: '{{d.button}} {{__date__}}'"), "No 2026-01-15"}},
		{obsidian.Dialect(), example{"a choice", "stubs: {d: b}", nodes("id: d, type: decision, decisionType: choice, criteria: {a: x, b: y}, branches: {a: end, b: s}", "id: s, type: set, name: r, value: b"), "b"}},
		{desktop.Dialect(), example{"scripts see variables", "inputs: {m: '[[1, 2]]'}", nodes("type: variable, name: n, value: '{{m[0][1]}} + 1'", "type: script, code: return await variables.n, saveTo: r", "type: end", "type: set, name: r"), "3"}},
	} {
		r := dryRun(t, c.dialect, c.given, c.nodes...)
		got := js.Text(r.Variables.Get("r"))
		if r.Failure != nil {
			got = string(r.Failure.Kind)
		}
		if got != c.want || !strings.Contains(strings.Join(r.Notes, ""), "Not modelled") {
			t.Errorf("%s: got %s, with the notes %q", c.name, summary(r), r.Notes)
		}
	}
}

func TestLeftoversAreTheAuthorsOwn(t *testing.T) {
	r := dryRun(t, gemihub.Dialect(), `inputs: {town: Lund, form: 'Dear {{guest}}', inn: '{"rooms": []}', i: 0}`,
		"type: command, prompt: '{{form}} {{towwn}} {{towwn}} {{inn.room}}'", "type: set, name: a, value: '{{inn.rooms[{{i}}]}} {{town.length}} {{ town }}'")
	var got []string
	for _, left := range r.Leftovers {
		got = append(got, fmt.Sprint(left.Place.Line, " ", left.Text, " ", left.Why))
	}
	if want := []string{
		`2 {{towwn}} no variable is called towwn (did you mean "town"?)`, `2 {{inn.room}} inn has no room (did you mean "rooms"?)`,
		"3 {{ town }} the runtime does not take it for a placeholder, and skillcheck lint says why",
		"3 {{inn.rooms[0]}} inn.rooms is a list of 0, in which [0] finds nothing", "3 {{town.length}} town does not hold JSON",
	}; !slices.Equal(got, want) || r.Clean() {
		t.Errorf("got %q", got)
	}
}

func TestARunIsBounded(t *testing.T) {
	run.SetLimits(t, 120_000, time.Hour)
	big := "inputs: {big: " + strings.Repeat("x", 400<<10) + "}"
	spin := "files: {w.yaml: 'nodes: [{type: set, name: i, value: 0}, {id: a, type: set, name: i, value: \"{{i}}+1\"}, {type: if, condition: \"{{i}} < 9999\", trueNext: a}]'}"
	for _, e := range []example{
		{"one value", "inputs: {a: x}", nodes("id: a, type: set, name: a, value: '{{a}}{{a}}', next: a"), "2 MiB"},
		{"files", big, nodes("type: set, name: i, value: 0", "id: a, type: set, name: i, value: '{{i}}+1'", "type: drive-file, path: 'f{{i}}', content: '{{big}}', next: a"), "32 MiB"},
		{"work", big, nodes("id: a, type: command, prompt: Hi, saveTo: r", "type: http, url: 'http://a.test', method: post, body: '{{big}}', saveTo: r, next: a"), "2 GB"},
		{"steps", spin, nodes("id: a, type: workflow, path: w, next: a"), "120000 steps"},
	} {
		r := dryRun(t, gemihub.Dialect(), e.given, e.nodes...)
		if r.Failure == nil || r.Failure.Kind != run.OverLimit || !strings.Contains(r.Failure.Message, e.want) {
			t.Errorf("%s: got %+v", e.name, r.Failure)
		}
		if len(r.Trace.Steps) > 200 || len(r.Visited) > 100_000 || len(r.Effects) > 100 {
			t.Errorf("%s: the result keeps %d steps, %d ids and %d effects", e.name, len(r.Trace.Steps), len(r.Visited), len(r.Effects))
		}
	}
}

func TestARunStopsWhenItsTimeIsUp(t *testing.T) {
	run.SetLimits(t, 120_000, 0)
	r := dryRun(t, gemihub.Dialect(), "inputs: {a: x}", "id: a, type: set, name: a, value: x, next: a")
	if r.Failure == nil || r.Failure.Kind != run.OverLimit || !strings.Contains(r.Failure.Message, "has run for 0 s") {
		t.Errorf("got %+v", r.Failure)
	}
}
