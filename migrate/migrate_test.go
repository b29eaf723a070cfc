package migrate_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/migrate"
)

// bundled lie beside every SKILL.md of these tests. Those in w/ are never undeclared.
var bundled = map[string]string{
	"w/a.yaml":     "nodes: [{type: command, prompt: '{{x}}'}]",
	"w/b.yml":      "nodes: [{type: command, prompt: '{{y}} {{Z}} {{7}}'}]",
	"w/none.yaml":  "nodes: [{type: sleep}]",
	"w/maybe.yaml": "nodes: [{type: variable, name: o, value: ''}, {type: command, prompt: '{{o}}{{x}}'}]",
	"w/bad.yaml":   "nodes: [{type: sleep, next: nowhere}]",
	"w/n.md":       "```workflow\nnodes: [{type: prompt-selection, saveTo: p}, {type: note, path: '{{p}}{{x}}{{_date}}'}]\n```\n",
}

func run(tb testing.TB, text string, options migrate.Options, more map[string]string) migrate.Result {
	tb.Helper()
	texts := map[string]string{"SKILL.md": text}
	maps.Copy(texts, bundled)
	maps.Copy(texts, more)
	files := fstest.MapFS{}
	for name, text := range texts {
		files["demo/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	result, err := migrate.Skill(files, "demo", options)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

const (
	entryA = "  - path: w/a.yaml\n"
	listA  = "workflows:\n" + entryA
	doneA  = listA + "    inputVariables: [x]\n"
	body   = "\nText.\n"
)

func header(keys string) string   { return "---\nname: demo\n" + keys + "---\n" }
func block(content string) string { return "```skill-capabilities\n" + content + "```\n" }
func legacy(keys string) string   { return header(keys) + body }
func both(keys, content string) string {
	return header(keys) + "\n" + block(content) + body
}
func current(content string) string { return both("", content) }

// check migrates before, with LF and with CRLF, and then the result.
func check(t *testing.T, before, after string, options migrate.Options, more map[string]string) {
	t.Helper()
	for _, newline := range []string{"\n", "\r\n"} {
		before, after := strings.ReplaceAll(before, "\n", newline), strings.ReplaceAll(after, "\n", newline)
		if result := run(t, before, options, more); before != after && (result.Status != migrate.Changed || result.Before != before || result.After != after) {
			t.Fatalf("%s %s\ngot  %q\nwant %q", result.Status, result.Reason, result.After, after)
		}
		if again := run(t, after, options, more); again.Status != migrate.Unchanged {
			t.Fatalf("the second run: %s %s %q", again.Status, again.Reason, again.After)
		}
	}
}

func TestListsMoveAsWritten(t *testing.T) {
	// In each list, « and » enclose what is added, and ‹ and › what is removed.
	for name, list := range map[string]string{
		"indented":            listA + "«    inputVariables: [x]\n»",
		"flush":               "workflows:\n- path: w/a.yaml\n«  inputVariables: [x]\n»- path: w/none.yaml\n«  inputVariables: []\n»",
		"wide":                "'workflows' :\n    -   path: \"w/b.yml\"\n«        inputVariables: [\"7\", Z, y]\n»",
		"dash alone":          "workflows:\n  -\n    path: w/a.yaml\n«    inputVariables: [x]\n»",
		"flow":                "workflows: [{path: w/a.yaml«, inputVariables: [x]»}, { path: w/none.yaml«, inputVariables: []», }]\n",
		"flow over lines":     "workflows: [\n  {path: w/a.yaml«, inputVariables: [x]» # one\n  },\n ] # two\n",
		"flow entry":          "workflows:\n  - {path: w/a.yaml, k: [1]«, inputVariables: [x]»}  # one\n",
		"flow, empty value":   "workflows:\n  - {path: w/a.yaml, k: «, inputVariables: [x]»}\n",
		"block text":          listA + "    description: |\n      One\n\n      # two\n      * three\n      ```\n«    inputVariables: [x]\n»",
		"kept blank lines":    listA + "    description: |+\n      One\n\n«    inputVariables: [x]\n»  - path: w/none.yaml\n    description: >+\n      Two\n\n«    inputVariables: []\n»",
		"wrapped text":        listA + "    description: one\n      二\n«    inputVariables: [x]\n»",
		"nested keys":         listA + "    more:\n      list:\n        - 1\n    empty:\n«    inputVariables: [x]\n»",
		"comments":            "workflows: # one\n  # two\n  - path: w/a.yaml # three\n«    inputVariables: [x]\n»\n# four\n  - path: w/none.yaml\n«    inputVariables: []\n»    # five\n",
		"items without paths": "workflows:\n  - w/b.yml\n  - {k: 1}\n" + entryA + "«    inputVariables: [x]\n»",
		"any letter case":     "workflows:\n  - path: W/A.yaml\n«    inputVariables: [x]\n»",
		"scripts first":       "scripts:\n  - path: scripts/s.py\n    name: s.py\n" + listA + "«    inputVariables: [x]\n»",
		"only scripts":        "scripts:\n  - path: scripts/s.py\n",
		"obsidian":            "workflows:\n  - path: w/n.md\n‹    name: n\n›    inputVariables: ‹[p, _date]›«[x]»\n",

		"right list":            "workflows:\n  - path: w/b.yml\n    inputVariables:\n      - y # one\n      - '7'\n      - Z\n",
		"stale list":            listA + "    inputVariables: ‹[old]›«[x]» # one\n    k: 1\n",
		"stale list over lines": listA + "«    # old:\n    # one\n    # older:\n    # two\n»    inputVariables:‹\n      - old # one\n      - older # two›« [x]»\n",
		"empty key":             listA + "    inputVariables:« [x]»\n",
		"text for a list":       "workflows:\n  - path: w/maybe.yaml\n    inputVariables: ‹o, x›«[o, x]»\n",
		"optional name":         "workflows:\n  - path: w/maybe.yaml\n    inputVariables: ‹[old, o]›«[o, x]»\n",
		"unquoted number":       "workflows:\n  - path: w/b.yml\n    inputVariables: ‹[7, Z, y]›«[\"7\", Z, y]»\n",
		"no file":               "workflows:\n  - path: w/gone.yaml\n  - path: ./w/a.yaml\n  - path: w/bad.yaml\n    inputVariables: [old]\n",

		"stem name":           listA + "‹    name: a\n›«    inputVariables: [x]\n»",
		"stem name first":     "workflows:\n  - ‹name: 'a'\n    ›path: w/a.yaml\n«    inputVariables: [x]\n»",
		"stem name, comment":  "workflows:\n  - ‹name: a ›# one\n    path: w/a.yaml\n«    inputVariables: [x]\n»",
		"stem name in braces": "workflows: [{‹name: a, ›path: w/a.yaml«, inputVariables: [x]»}, {path: w/none.yaml‹, name: none›«, inputVariables: []»}]\n",
		"other names":         listA + "    name: A\n«    inputVariables: [x]\n»" + entryA + "    name: a.yaml\n«    inputVariables: [x]\n»",

		"alias of a value":  listA + "    name: &n a\n«    inputVariables: [x]\n»  - path: w/none.yaml\n    description: *n\n«    inputVariables: []\n»",
		"alias of an entry": "workflows:\n  - &e {path: w/a.yaml«, inputVariables: [x]»}\n  - *e\n",
		"merged name":       "workflows:\n  - &e\n    path: w/a.yaml\n    name: a\n«    inputVariables: [x]\n»  - <<: *e\n    path: w/none.yaml\n«    inputVariables: []\n»",
		"merged list": "workflows:\n  - &e {path: w/a.yaml, inputVariables: ‹[]›«[x]»}\n  - &f {<<: *e, path: w/none.yaml«, inputVariables: []»}\n" +
			"  - {<<: *f, path: w/a.yaml«, inputVariables: [x]»}\n",
	} {
		t.Run(name, func(t *testing.T) {
			before, after := without(list, "«", "»"), without(list, "‹", "›")
			check(t, legacy(before), current(after), migrate.Options{}, nil)
			check(t, current(before), current(after), migrate.Options{}, nil)
		})
	}
}

// without drops what stands between two marks, and then every mark.
func without(text, opening, closing string) string {
	var kept strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, opening)
		_, text, _ = strings.Cut(rest, closing)
		kept.WriteString(before)
	}
	return strings.NewReplacer("«", "", "»", "", "‹", "", "›", "").Replace(kept.String())
}

func TestTheRestOfTheFile(t *testing.T) {
	top, example := header("")+"\n"+block(doneA), "````md\n"+block(listA)+"````\n"
	tilde := "\n~~~skill-capabilities\n" + listA + "~~~\n"
	for name, tt := range map[string]struct{ before, after string }{
		"no blank line":              {header(listA) + "Text.", top + "\nText."},
		"many blank lines":           {header(listA) + "\n\n\nText.\n\n", top + "\n\nText.\n\n"},
		"empty body":                 {header(listA), top},
		"blank body":                 {header(listA) + "\n", top},
		"no last line end":           {strings.TrimSuffix(header(listA), "\n"), strings.TrimSuffix(top, "\n")},
		"byte-order mark":            {"\ufeff" + legacy(listA), "\ufeff" + current(doneA)},
		"the only key":               {"---\n" + listA + "---\n" + body, "---\n---\n\n" + block(doneA) + body},
		"keys around":                {legacy("# one\n" + listA + "\n# two\nk:   >\n  v\n"), both("# one\n\n# two\nk:   >\n  v\n", doneA)},
		"lists apart":                {legacy(listA + "k: 1\nscripts:\n- path: s\n"), both("k: 1\n", doneA+"scripts:\n- path: s\n")},
		"foreign scripts":            {legacy(listA + "scripts: [build]\n"), both("scripts: [build]\n", doneA)},
		"stars":                      {legacy("tags:\n  * t\nworkflows:\n  * path: w/a.yaml\n"), both("tags:\n  * t\n", doneA)},
		"stars in text too":          {legacy("k: |\n  * t\nworkflows:\n  * path: w/a.yaml\n    k: |\n      * u\n"), both("k: |\n  * t\n", listA+"    k: |\n      * u\n    inputVariables: [x]\n")},
		"stars on obsidian":          {legacy("workflows:\n  * path: w/n.md\n"), current("workflows:\n  - path: w/n.md\n    inputVariables: [x]\n")},
		"padded marker on obsidian":  {"---\nscripts:\n- path: s\nk: 1\n--- \n" + body, "---\nk: 1\n--- \n\n" + block("scripts:\n- path: s\n") + body},
		"an example":                 {header(listA) + "\n" + example, top + "\n" + example},
		"an example above":           {header("") + "\n" + example + "\n" + block(listA) + body, top + "\n" + example + body},
		"an example below":           {current(listA) + example, current(doneA) + example},
		"only an example":            {legacy("") + example, legacy("") + example},
		"a block in mid-body":        {legacy("") + block(listA) + block(listA), legacy("") + block(doneA) + block(listA)},
		"an unseen block":            {legacy("") + tilde, legacy("") + tilde},
		"a list and an unseen block": {legacy(listA) + tilde, current(doneA) + tilde},
		"no frontmatter":             {block(listA), block(doneA)},
		"invalid frontmatter":        {both("k: a: b\n", listA), both("k: a: b\n", doneA)},
		"a covered list":             {both("workflows:\n  - path: W/a.yaml\n    description: Old\n", listA+"    description: New\n"), current(listA + "    description: New\n    inputVariables: [x]\n")},
		"foreign workflows":          {legacy("workflows:\n  - name: ci\n"), legacy("workflows:\n  - name: ci\n")},
		"broken, with no list":       {legacy("k: a: b\nworkflows: [ci]\n"), legacy("k: a: b\nworkflows: [ci]\n")},
		"not text, with no list":     {"caf\xe9\n", "caf\xe9\n"},
	} {
		t.Run(name, func(t *testing.T) { check(t, tt.before, tt.after, migrate.Options{}, nil) })
	}
}

func TestAddUndeclared(t *testing.T) {
	const added = "  - path: workflows/u.yaml\n    description: \"U: one\"\n    inputVariables: []\n"
	file := map[string]string{"workflows/u.yaml": "name: 'U: one'\nnodes: [{type: sleep}]", "workflows/ci.yaml": "jobs: {}"}
	called := map[string]string{"workflows/u.yaml": file["workflows/u.yaml"], "w/c.yaml": "nodes: [{type: workflow, path: skills/demo/workflows/u.yaml}]"}
	for name, tt := range map[string]struct {
		before, after string
		more          map[string]string
	}{
		"nothing declared":       {legacy(""), current("workflows:\n" + added), file},
		"no frontmatter":         {"Text.\n", block("workflows:\n"+added) + body, file},
		"after a list":           {legacy(listA), current(doneA + added), file},
		"named in a comment":     {legacy("# workflows/u.yaml\n" + listA), both("# workflows/u.yaml\n", doneA+added), file},
		"another key":            {current("k: 1\n"), current("k: 1\nworkflows:\n" + added), file},
		"an empty key":           {current("workflows:\nk: 1\n"), current("workflows:\n" + added + "k: 1\n"), file},
		"brackets":               {current("workflows: []\n"), current(`workflows: [{path: "workflows/u.yaml", description: "U: one", inputVariables: []}]` + "\n"), file},
		"called by a dead entry": {both("workflows:\n- path: w/c.yaml\n", doneA), current(doneA + "  - path: w/c.yaml\n    inputVariables: []\n"), called},
		"dead entries as written": {
			both("workflows:\n# one\n- path: 'w/none.yaml' # two\n  k: |\n    v\n- {path: w/gone.yaml} # three\nscripts:\n    * path: s\n", doneA),
			current(doneA + "  # one\n  - path: 'w/none.yaml' # two\n    k: |\n      v\n    inputVariables: []\n  - {path: w/gone.yaml} # three\nscripts:\n  - path: s\n"), nil,
		},
	} {
		t.Run(name, func(t *testing.T) { check(t, tt.before, tt.after, migrate.Options{AddUndeclared: true}, tt.more) })
	}
	if result := run(t, current(doneA), migrate.Options{}, file); result.Status != migrate.Unchanged || !slices.Equal(result.Undeclared, []string{"workflows/u.yaml"}) {
		t.Errorf("unasked: %+v", result)
	}
	for _, text := range []string{"---\nname: demo\nText.\n", "Title\n---\nname: demo\n---\n"} {
		if result := run(t, text, migrate.Options{AddUndeclared: true}, file); result.Status != migrate.Refused {
			t.Errorf("a block is put above the misplaced frontmatter of %q", text)
		}
	}
}

func TestRefusals(t *testing.T) {
	var many strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&many, "{{name%d}}", i)
	}
	more := map[string]string{"w/many.yaml": "nodes: [{type: command, prompt: '" + many.String() + "'}]"}
	for name, tt := range map[string]struct{ text, reason string }{
		"dead entries":               {both("workflows:\n- path: w/b.yml\nscripts:\n- path: s.py\n", doneA), "w/b.yml, s.py"},
		"a block without the key":    {both(listA, "k: 1\n"), "w/a.yaml"},
		"a dead item":                {both(listA+"  - w/b.yml\n", doneA), "w/b.yml"},
		"invalid frontmatter":        {legacy(listA + "k: a: b\n"), "line 5"},
		"repeated list":              {legacy(listA + listA), "twice"},
		"unclosed frontmatter":       {"---\n" + listA + body, "does not find its frontmatter"},
		"blank first line":           {"\n" + legacy(listA), "does not find its frontmatter"},
		"frontmatter in braces":      {"---\n{workflows: [{path: w/a.yaml}]}\n---\n", "braces"},
		"invalid block":              {current(listA + "    k: a: b\n"), "line 8"},
		"a block that is a list":     {current("- path: w/a.yaml\n"), "does not start with a key"},
		"a block that runs on":       {header("") + "```skill-capabilities\n" + listA + " ```\n```\n", "closing line"},
		"anchor above":               {legacy("k: &n v\n" + listA + "    k: *n\n"), "&n"},
		"anchor in the list":         {legacy(listA + "    k: &n v\nk: *n\n"), "&n"},
		"merged list":                {legacy("k: &n {workflows: [{path: w/a.yaml}]}\n<<: *n\n"), "anchor"},
		"shared inputs":              {current(listA + "    inputVariables: &n [old]\nk: *n\n"), "&n"},
		"aliased entry":              {current("k: &n {path: w/a.yaml}\nworkflows: [*n]\n"), "anchor"},
		"aliased list":               {current("k: &n [{path: w/a.yaml}]\nworkflows: *n\n"), `gain the key "inputVariables"`},
		"a key that the block lacks": {both(listA+"    timeout: 30\n", listA), `"timeout" on line 5`},
		"a comment that it lacks":    {both(listA+"    # Ask Ann.\n", listA), "comment on line 5"},
		"inputs by inheritance":      {legacy("workflows:\n- &n {path: w/a.yaml}\n- {<<: *n, path: w/gone.yaml}\n"), "w/gone.yaml"},
		"inputs with details":        {legacy(listA + "    inputVariables: [{name: x, type: text}]\n"), "would be lost"},
		"entry without braces":       {legacy("workflows: [path: w/a.yaml]\n"), "braces"},
		"kept lines would grow":      {legacy("k: |+\n  v\n" + listA + "\n"), `"k" on line 3`},
		"not UTF-8":                  {legacy(listA) + "caf\xe9", "UTF-8"},
		"too big to read":            {legacy(listA) + strings.Repeat("x", 1<<20), "1 MiB"},
		"too big afterwards":         {legacy("workflows:\n" + strings.Repeat("- path: w/many.yaml\n", 40)), "512 KiB"},
		"body past a limit":          {header("") + strings.Repeat(">", 500) + "\n\n````\n" + block(listA) + "````\n", "example"},
	} {
		t.Run(name, func(t *testing.T) {
			if result := run(t, tt.text, migrate.Options{}, more); result.Status != migrate.Refused || result.After != "" || !strings.Contains(result.Reason, tt.reason) {
				t.Errorf("%s: %s\n%.300q", result.Status, result.Reason, result.After)
			}
		})
	}
}

func TestResult(t *testing.T) {
	result := run(t, legacy(listA+"  - path: w/gone.yaml\n  - path: w/bad.yaml\n"), migrate.Options{}, nil)
	want := []migrate.Workflow{{Path: "w/a.yaml", InputVariables: []string{"x"}}, {Path: "w/gone.yaml"}, {Path: "w/bad.yaml"}}
	if result.Path != "demo/SKILL.md" || !reflect.DeepEqual(result.Workflows, want) {
		t.Errorf("got %+v", result)
	}
	if len(result.Unfinished) != 2 || !strings.Contains(result.Unfinished[0], "w/gone.yaml") || !strings.Contains(result.Unfinished[1], `"nowhere"`) {
		t.Errorf("unfinished: %q", result.Unfinished)
	}
}

func TestOptions(t *testing.T) {
	prompt := map[string]string{"w/a.yaml": "nodes: [{type: prompt-value, saveTo: p}]"}
	for target, inputs := range map[string]string{"gemihub": "[p]", "obsidian": "[]"} {
		check(t, legacy(listA), current(listA+"    inputVariables: "+inputs+"\n"), migrate.Options{Targets: []string{target}}, prompt)
	}
	if _, err := migrate.Skill(fstest.MapFS{}, ".", migrate.Options{Targets: []string{"unknown"}}); err == nil {
		t.Error("an unknown target is no error")
	}
	result := run(t, legacy(listA), migrate.Options{Outside: func(string) bool { return true }}, nil)
	if result.Status != migrate.Refused || strings.Contains(fmt.Sprint(result), "w/a.yaml") {
		t.Errorf("a file outside is changed or quoted: %+v", result)
	}
}
