package vet_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile/desktop"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/profile/obsidian"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

// child is what every call in these tests runs.
const child = "type: variable, name: tone; type: command, prompt: 'Prune {{shrub}} {{tone}}', saveTo: advice"

// parse reads nodes that are written as the insides of flow mappings, with "; " between them.
func parse(dialect *workflow.Dialect, nodes string) *workflow.Workflow {
	text := "nodes:\n- {" + strings.ReplaceAll(nodes, "; ", "}\n- {") + "}\n"
	if dialect.Fenced {
		text = "```workflow\n" + text + "```\n"
	}
	w := workflow.Parse(&source.File{Text: text}, dialect)
	w.Connect(func(*workflow.Node) workflow.Callee {
		return workflow.Callee{Workflows: []*workflow.Workflow{parse(dialect, child)}}
	})
	return w
}

// example is a workflow that lists "month", and words of its one warning or error. Without words it must have none.
type example struct{ nodes, says string }

func check(t *testing.T, dialect *workflow.Dialect, topic vet.Topic, examples []example) {
	t.Helper()
	for _, e := range examples {
		w := parse(dialect, e.nodes)
		if !w.Parses {
			t.Fatalf("%s: %+v", e.nodes, w.Faults)
		}
		found := slices.DeleteFunc(vet.Declared(w, []string{"month"}).Problems, func(p vet.Problem) bool { return p.Level == severity.Info || p.Topic == vet.Unportable })
		if e.says == "" && len(found) > 0 || e.says != "" && (len(found) != 1 || found[0].Topic != topic || !strings.Contains(found[0].Message+" "+found[0].Help, e.says)) {
			t.Errorf("%s\nwant %q, got %+v", e.nodes, e.says, found)
		}
	}
}

const ask = "type: command, prompt: 'Sow in {{month}}', saveTo: seeds; "

func write(text string) string { return "type: drive-file, path: a.md, content: '" + text + "'" }

func TestKeys(t *testing.T) {
	check(t, gemihub.Dialect(), vet.Property, []example{
		{"type: command, promt: x", `prompt in place of "promt"`},
		{"type: drive-file, path: a, text: x", "empty file"},
		{"type: drive-file, path: a, content: x, mod: append", "overwrite"},
		{"type: drive-file, path: a, content: x, append: true", "mode: append"},
		{"type: drive-file, path: a, content: x, mode: '{{month}}'", "never replaced"},
		{"type: command, prompt: x, result: seeds; " + write("{{seeds}}"), "saveTo"},
		{"type: command, prompt: x, saveTo: '{{seeds}}'; " + write("{{seeds}}"), "saveTo: seeds"},
		{"type: workflow, path: x, input: shrub=a, saveTo: tip; " + write("{{tip}}"), "output: tip="},
		{"type: sleep, nxt: end; type: sleep", "next"},
		{"type: sleep, trueNext: end; type: sleep", "Only if and while"},
		{"type: if, condition: '{{month}} == 1', trueNext: a, else: end; id: a, type: sleep", "falseNext"},
		{"type: command, prompt: x, style: '{{month}}'", "will ignore"},
		{"type: sleep, nxt: a; id: a, type: sleep", ""},
		{"type: command, prompt: x, title: Ask, description: y, temperature: 1", ""},
	})
	check(t, obsidian.Dialect(), vet.Property, []example{
		{"type: json, source: '{{month}}', saveTo: a", "source: month"},
		{"type: json, source: '[1]', saveTo: a", "name of a variable"},
		{"type: json, source: month, saveTo: a", ""},
	})
}

func TestCuts(t *testing.T) {
	for line, cut := range map[string]bool{
		"content: The #1 seed":                   true,
		"content: Post it to #garden today":      true,
		"content: # Seeds":                       true,
		"content: Seeds # for {{month}}":         true,
		"content: Seeds for {{month}} # a note":  false,
		"content: Seeds for {{month}}  #a note":  false,
		"content: '{{month}} #1'":                false,
		"content: C# in {{month}}":               false,
		"content: x\n  mode: append #not create": false,
	} {
		w := workflow.Parse(&source.File{Text: "nodes:\n- type: drive-file\n  path: a\n  " + line + "\n"}, gemihub.Dialect())
		report := vet.Declared(w, []string{"month"})
		if (len(report.Problems) == 1) != cut || cut && !slices.Contains(report.Inputs, "month") {
			t.Errorf("%q: got %+v and the inputs %q", line, report.Problems, report.Inputs)
		}
	}
}

func TestLookalikes(t *testing.T) {
	check(t, gemihub.Dialect(), vet.Placeholder, []example{
		{write("{month}"), "Write {{month}}"},
		{write("{{month} and {{month}}"), "Write {{month}}"},
		{ask + write("{seeds.name}}"), "Write {{seeds.name}}"},
		{"type: command, prompt: 'Answer as {seeds}', saveTo: seeds", ""},
		{write("{{month | upper}}"), "only a name"},
		{write(`\frac{1}{\sqrt{month}}`), ""},
		{write("{{month}} {month} {other} {{other | upper}} ${{ month.x || 1 }}"), ""},
		{"type: script, code: 'const month = {{month}}, a = {b: {month}}\n\n    if (a) {{month}}\n\n    return `${month}`'", ""},
	})
}

func TestValues(t *testing.T) {
	const list = "type: drive-list, saveTo: beds; "
	check(t, gemihub.Dialect(), vet.Value, []example{
		{write("x") + ", mode: Append", "Write append"},
		{write("x") + ", open: yes", "Write true"},
		{write("x") + ", confirm: yes, mode: overwrite", ""},
		{"type: drive-file, path: a", "empty"},
		{"type: http, url: 'example.com/{{month}}'", "https://"},
		{"type: http, url: 'http{{month}}', method: post, body: x", ""},
		{"type: http, url: '{{month}}', body: x", "POST"},
		{`type: http, url: '{{month}}', method: PUT, body: '{"a": {{month}},}'`, "will not parse"},
		{`type: http, url: '{{month}}', method: PUT, body: '{"a": 1 {{month}}}'`, ""},
		{"type: sleep, duration: 2s", "milliseconds"},
		{"type: drive-list, saveTo: a, modifiedWithin: 1w", "7d"},
		{"type: variable, name: a, value: 2026-03-01", "quotes included"},
		{"type: variable, name: a, value: 0042", "will get 42"},
		{"type: variable, name: a, value: 0.50", ""},
		{"type: set, name: a", "empty text"},
		{"type: set, name: a, value: '({{month}} + 1) * 2'", "only one operator"},
		{"type: set, name: a, value: month + 1", "{{month}}"},
		{"type: variable, name: a, value: '{{month}} + 1'", "type: set"},
		{"type: variable, name: year, value: 2026; type: set, name: a, value: '{{year}}-{{month}}'", "date"},
		{"type: variable, name: n; type: set, name: n, value: '{{n}} + 1'", "value: 0"},
		{"type: set, name: a, value: '{{month}} - {{month}} - {{month}}'; type: set, name: b, value: 'a/{{month}}/2'", ""},
		{"type: drive-read, path: a, saveTo: b; type: command, prompt: x, attachments: '{{b}}'", "without braces"},
		{list + write("{{beds.length}}"), `"count"`},
		{list + write("{{beds.notes.name}}"), "[0]"},
		{list + "type: set, name: b, value: '{{beds.notes[0]}}'; " + write("{{b.path}}"), `"name"`},
		{list + write("{{beds.notes[{{month}}].name.length}} {{beds.notes.0.id}} {{beds.{{month}}}}"), ""},
		{"type: variable, name: a, value: {b: []}; " + write("{{a.b[0].anything}}"), ""},
		{"type: variable, name: a, value: 'x, y'; " + write("{{a[0]}}"), "plain text"},
		{ask + write("{{seeds.length}}"), "plain text"},
		{`type: command, prompt: 'As JSON with a score', saveTo: a; type: json, source: a, saveTo: b; ` + write("{{b.scroe}} {{b.other}}"), `"score"`},
		{"type: script, code: 'return {total: 1}', saveTo: a; " + write("{{a.totl}}"), `"total"`},
		{write("{{month.first}} {{month.frist}} {{month.first}}"), `"frist" looks`},
		{write("{{month.day}} {{month.days}} {{month.x1}} {{month.x2}}"), ""},
		{write("{{month.wind_kph}} {{month.wind_mph}} {{month.content}} {{month.context}}"), ""},
		{write("{{month.harvest}} {{month.harvist}}"), `"harvist" looks`},
		{`type: variable, name: log; type: set, name: log, value: "{{log}}\n* {{month}}"`, ""},
		{"type: variable, name: a, value: '{{month.title}} - 2026'", ""},
		{"type: variable, name: a, value: '{{month}} - 1'", "type: set"},
	})
}

func TestConditions(t *testing.T) {
	var examples []example
	for condition, says := range map[string]string{
		"{{month}} !== May":                   "Write !=",
		"{{month}} => 3":                      "Write >=",
		"{{month}} <> 3":                      "Write !=",
		"{{month}} > 1 && {{month}} < 5":      "one if node",
		"{{month}} == May or {{seeds}} != no": "one if node",
		"{{seeds}} not contains x":            "swap",
		"{{seeds}} contains <b>":              "wrong operator",
		"({{month}} > 1)":                     "brackets",
		"seeds == none":                       "{{seeds}}",
		"{{seeds}} < month":                   "{{month}}",
		"{{month}} % 2 == 0":                  "arithmetic",
		"{{month}} >= 2026-06":                "20260601",
		"{{month}} == 1.2.3":                  "letter in front",
		"{{month}} == undefined":              "never undefined",
		"a == b":                              "never changes",
		"{{month}} == seeds":                  "",
		"{{seeds}} == salt and pepper":        "",
		`{{seeds}} == "a && b"`:               "",
		"{{month}} contains 2026-06":          "",
		"{{seeds}} contains undefined":        "",
		"{{seeds}} contains ||":               "",
		"{{month}} > -1.5":                    "",
		"{{seeds}} != ":                       "",
	} {
		examples = append(examples, example{ask + "type: if, condition: '" + condition + "', trueNext: end; type: sleep", says})
	}
	const get, missing = "type: http, url: 'https://example.com', saveStatus: s", "type: if, condition: '{{s}} == 404', trueNext: end; type: sleep"
	check(t, obsidian.Dialect(), vet.Condition, []example{
		{get + "; " + missing, ""},
		{"type: decision, decisionType: choice, criteria: {a: x, b: y}, branches: {a: end}", "same keys"},
		{"type: decision, decisionType: choice, criteria: {a: x}, branches: {a: end}", ""},
	})
	const test = "type: if, condition: '{{month}} == 1', trueNext: a"
	check(t, gemihub.Dialect(), vet.Condition, append(examples,
		example{test + "; id: a, type: sleep", "falseNext"},
		example{get + "; " + missing, "throwOnError"},
		example{get + ", throwOnError: false; " + missing, ""},
		example{test + ", falseNext: b; id: a, type: set, name: x, value: 1; id: b, type: set, name: x, value: 2", "other branch"},
		example{test + ", falseNext: b; id: a, type: set, name: month, value: 1; id: b, type: set, name: month, value: '{{month}}!'", ""},
	))
}

func loop(condition, body string) string {
	return "type: variable, name: i, value: 0; id: w, type: while, condition: '" + condition + "', trueNext: b, falseNext: end; id: b, " + body
}

func TestLoops(t *testing.T) {
	const step = "type: set, name: i, value: '{{i}} + 1', next: w"
	check(t, gemihub.Dialect(), vet.Loop, []example{
		{loop("{{i}} < 1000", step), ""},
		{loop("{{i}} < {{month}}", step), ""},
		{loop("{{i}} <= 1000", step), "1,000 rounds"},
		{loop("{{i}} != 3", "type: set, name: i, value: '{{i}} + 2', next: w"), "1,000 rounds"},
		{loop("{{i}} < 3", "type: set, name: i, value: 1, next: w"), "never turns false"},
		{loop("{{i}} > 3", step), "always false"},
		{loop("{{i}} < 3", "type: sleep, next: w"), `changes "i"`},
		{loop("{{i}} < 3", "type: set, name: i, value: '{{i}} + 1'"), "next: w"},
		{strings.Replace(loop("{{i}} < 3", step), ", falseNext: end", "", 1), "falseNext"},
		{loop("{{i}} < {{month}}", "type: if, condition: '{{month}} == 2', trueNext: w; "+step), "unchanged"},
		{loop("1 == 1", ask+"type: if, condition: '{{seeds}} == ok', trueNext: end, falseNext: w"), ""},
		{loop("1 == 1", "type: sleep, next: w"), "never turns false"},
		{"id: w, type: while, condition: '{{month}} < 3', trueNext: a, falseNext: b; id: a, type: sleep, next: end; id: b, type: set, name: month, value: 1, next: w", "once at most"},
		{"id: a, type: sleep; type: sleep, next: a", "no edge leads out"},
		{"id: a, type: sleep; type: if, condition: '{{month}} < 3', trueNext: a", `changes "month"`},
		{"id: a, " + ask + "type: if, condition: '{{seeds}} != ok', trueNext: a", ""},
	})
	check(t, obsidian.Dialect(), vet.Loop, []example{{loop("{{i}} < 600", step), "1,000 steps"}, {loop("{{i}} < 400", step), ""}})
}

func TestUnset(t *testing.T) {
	const branch = "type: if, condition: '{{month}} == May', trueNext: a, falseNext: b; id: a, type: set, name: bed, value: north; "
	second := func(condition string) string {
		return "id: b, type: if, condition: '" + condition + "', trueNext: c, falseNext: end; id: c, " + write("{{bed}}")
	}
	once := func(condition string) string {
		return strings.Replace(loop(condition, ask+"type: set, name: i, value: '{{i}} + 1', next: w; id: z, "+write("{{seeds}}")), "falseNext: end", "falseNext: z", 1)
	}
	check(t, gemihub.Dialect(), vet.Unset, []example{
		{branch + second("{{month}} == May"), ""},
		{branch + second("{{month}} != May"), `"bed"`},
		{branch + second("{{month}} == June"), `"bed"`},
		{"type: set, name: has, value: no; " + branch + "type: set, name: has, value: yes; " + second("{{has}} == yes"), ""},
		{once("{{i}} < 3"), ""},
		{once("{{i}} < {{month}}"), `"seeds"`},
	})
	check(t, obsidian.Dialect(), vet.Unset, []example{
		{"type: note, path: '{{_date}} {{__time__}}', content: ''", ""},
		{"type: note, path: '{{_hotkeyContent}}', content: ''", "_date"},
	})
}

func TestCalls(t *testing.T) {
	const call = "type: workflow, path: x, "
	check(t, gemihub.Dialect(), vet.Call, []example{
		{call + "input: shrub=month, output: tip=advice; " + write("{{tip}}"), ""},
		{call + `input: {shrub: "{{month:json}}"}, prefix: p_; ` + write("{{p_advice}} {{p_shrub}}"), ""},
		{call + "input: '{{month}}'", ""},
		{call + "input: month=month", `"shrub"`},
		{call + "input: 'shrub=a, tnoe=b'", `"tone"`},
		{call + "input: shrub=mnoth", `"month"`},
		{call + "input: shrub=shrub, output: tip=advice", "add it to inputVariables"},
		{call + "input: shrub=shrub", "add it to inputVariables"},
		{"type: variable, name: shrub, value: rose; " + call + "input: shrub=shrub", ""},
		{call + "input: shrub=rose, output: tip=advice", ""},
		{call + "input: month", "neither"},
		{call + "input: shrub=a, output: advice=tip", "Swap"},
		{call + "input: shrub=a, output: tip=answer", `"advice"`},
	})
}

func TestScripts(t *testing.T) {
	script := func(code string) string { return "type: script, saveTo: out, code: '" + code + "'" }
	check(t, gemihub.Dialect(), vet.Script, []example{
		{script("return (1"), "not valid JavaScript"},
		{script("return await 1"), "await"},
		{script("1 + 1"), "never returns"},
		{script("return variables.month"), "no object"},
		{script("return month.length"), "bare name"},
		{script("const rows = [];return rwos.length"), `"rows"`},
		{script("return JSON.strngify(1)"), `"stringify"`},
		{script("return {map(x) { return x }}"), ""},
		{script("if (pasreInt(1)) { return 1 }"), `"parseInt"`},
		{script("const form = 1, a = 2;const url = new URL(`x`);for (const b of []);return form"), ""},
		{script("return typeof variables == `undefined` ? [].splice(0).map(month => month.length) : 1 {{month}} 2"), ""},
	})
	check(t, desktop.Dialect(), vet.Script, []example{{script("return await variables.month"), ""}, {script("return month.length"), "bare name"}})
	check(t, gemihub.Dialect(), vet.Unescaped, []example{
		{script(`return "{{month.name}}"`), "{{month.name:json}}"},
		{script("return `a ${1} {{month.name:json}}`"), "double quotes"},
		{script(`return {{month:json}}`), "adds no quotes"},
		{script(`return [{{month.maxCount:json}}, "{{month.email}}", "{{month.userID}}", "{{month.API_TOKEN}}"]`), ""},
		{script(`return "{{month.GRID}}"`), ":json"},
		{script(`return /"/.test("{{month.name:json}}") + {{month.name}} // "{{month.name}}"`), ""},
		{"type: variable, name: n, value: 3; " + script(`return "{{n}}" + {{n:json}}`), ""},
		{`type: mcp, url: 'https://example.com', tool: t, args: {q: "{{month.name}}"}`, "JSON"},
		{`type: mcp, url: 'https://example.com', tool: t, args: {q: "{{month.createdAt}}"}`, ""},
		{ask + "type: workflow, path: x, input: 'shrub={{seeds}}'", "first comma"},
	})
}

func TestAnInputThatIsUsedAsAWordNeedsNoEscaping(t *testing.T) {
	const post = `type: http, method: POST, body: '{"a": "{{bed}}"}', url: `
	for nodes, quiet := range map[string]bool{
		post + "'https://example.com/{{bed}}'":                                              true,
		post + "'https://example.com/?q=/{{bed}}'":                                          false,
		"type: if, condition: '{{bed}} == north', trueNext: end; " + post + "'https://a.b'": true,
		"type: if, condition: '{{bed}} == ', trueNext: end; " + post + "'https://a.b'":      false,
	} {
		if problems := vet.Declared(parse(gemihub.Dialect(), nodes), []string{"bed"}).Problems; (len(problems) == 0) != quiet {
			t.Errorf("%s: got %+v", nodes, problems)
		}
	}
}

func TestWorkGrowsInStepWithAValuesPlaceholders(t *testing.T) {
	allocations := func(count int) float64 {
		w := parse(gemihub.Dialect(), "type: set, name: x, value: '["+strings.Repeat(`"{{id}}", `, count)+"1]'; type: json, source: x, saveTo: y")
		return testing.AllocsPerRun(1, func() { vet.Declared(w, []string{"id"}) })
	}
	if few, many := allocations(50), allocations(500); many > 15*few {
		t.Errorf("%v allocations for 50, and %v for 500", few, many)
	}
}

func TestInputs(t *testing.T) {
	for _, tt := range []struct{ name, nodes, listed, inputs, slips string }{
		{"slip for a result", ask + write("{{sedes}}"), "", "month", "sedes"},
		{"slip for a result that is read", ask + write("{{seeds}} {{seds}}"), "", "month", "seds"},
		{"plural of an unread result", ask + write("{{seed}}"), "", "month", "seed"},
		{"listed plural", ask + write("{{seed}}"), "seed", "month seed", ""},
		{"plural of a result that is read", ask + write("{{seeds}} {{seed}}"), "", "month seed", ""},
		{"read before the result", "type: command, prompt: '{{seed}}', saveTo: seeds", "", "seed", ""},
		{"other word", "type: drive-read, path: a, saveTo: data; " + write("{{date}}"), "", "date", ""},
		{"numbered", "type: drive-read, path: a, saveTo: plan1; " + write("{{plan2}} {{planB}}"), "", "plan2 planB", ""},
		{"slip for an input", write("{{mnth}}"), "month", "month", "mnth"},
		{"two alike", write("{{mnth}} {{month}}"), "", "mnth month", ""},
		{"slip in a declaration", "type: variable, name: mnth; " + write("{{month}}"), "month", "month", "mnth"},
		{"lost dot", "type: drive-list, saveTo: beds; " + write("{{bedscount}}"), "", "", "bedscount"},
		{"dotted name", "type: set, name: cfg.lang, value: a; " + write("{{cfg.lnag}}"), "", "", "cfg"},
		{"ignored key", "type: command, prompt: x, saveAs: seeds; " + write("{{seeds}}"), "", "", "seeds"},
		{"id for a result", "id: page, type: http, method: POST, url: 'https://example.com'; " + write("{{page}} {{title}}"), "", "title", "page"},
		{"unsaved answer", "type: command, prompt: '{{month}}'; " + write("{{seeds}}"), "", "month", "seeds"},
		{"not handed back", "type: workflow, path: x, input: shrub=a, prefix: p_; " + write("{{p_tip}} {{p_advice}}"), "", "", "p_tip"},
		{"handed back", "type: workflow, path: x, input: shrub=a; " + write("{{advice}} {{bed}}"), "", "bed", ""},
		{"accumulator", "type: variable, name: log; type: set, name: log, value: '{{log}}x'", "", "", ""},
		{"listed accumulator", "type: variable, name: log; type: set, name: log, value: '{{log}}x'", "log", "log", ""},
		{"stale", write("x"), "month", "", ""},
		{"stale beside a dropped node", "type: sleep; type: comand", "month", "month", ""},
		{"stale beside a fault", "type: command, saveTo: a", "month", "month", ""},
	} {
		report := vet.Declared(parse(gemihub.Dialect(), tt.nodes), strings.Fields(tt.listed))
		var slips []string
		for _, slip := range report.Slips {
			slips = append(slips, slip.Name)
		}
		if strings.Join(report.Inputs, " ") != tt.inputs || strings.Join(slips, " ") != tt.slips || (len(report.Alike) > 0) != (tt.name == "two alike") {
			t.Errorf("%s: the inputs are %q, the slips %q and alike %q", tt.name, report.Inputs, slips, report.Alike)
		}
	}
}

func FuzzDeclared(f *testing.F) {
	f.Add(loop("{{i}} < {{a.b[i]}}", ask+"type: set, name: i, value: '{{i}} + 1', next: w"))
	f.Add("type: script, saveTo: a, code: 'return `${\"{{b:json}}\"}` / /[/]/.x({c})'; type: workflow, path: x, input: '{\"d\": {{a.e}}}', output: f=g")
	f.Add("type: if, condition: '\"{{a}}\" === b', trueNext: end; type: json, source: a, saveTo: b #{{c}}\n; type: decision, decisionType: choice, branches: {a: end}")
	f.Fuzz(func(t *testing.T, nodes string) {
		for _, dialect := range []*workflow.Dialect{gemihub.Dialect(), obsidian.Dialect(), desktop.Dialect()} {
			w := parse(dialect, nodes)
			report := vet.Declared(w, []string{"month"})
			for _, p := range report.Problems {
				if p.Start < 0 || p.End < p.Start || p.End > len(w.File.Text) || p.Message == "" {
					t.Fatalf("%+v is empty or leaves the text", p)
				}
			}
			if again := vet.Declared(w, report.Inputs); w.Parses && len(again.Inputs) > len(report.Inputs)+len(report.Slips) {
				t.Fatalf("the inputs %q grow to %q when listed", report.Inputs, again.Inputs)
			}
		}
	})
}

func BenchmarkDeclared(b *testing.B) {
	w := parse(gemihub.Dialect(), loop("{{i}} < 10", ask+write("{{seeds}}")+"; type: set, name: i, value: '{{i}} + 1', next: w"))
	b.ReportAllocs()
	for b.Loop() {
		if problems := vet.Declared(w, []string{"month"}).Problems; len(problems) > 0 {
			b.Fatal(problems)
		}
	}
}
