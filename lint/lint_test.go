package lint_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

const (
	header = "---\nname: trip\ndescription: Use when the user asks to plan a trip or book a hotel.\n---\n\n"
	sound  = header + "Ask for the dates first.\n"
	// In pieces, so that this file holds nothing that a scanner takes for a key.
	token = "ghp" + "_" + "Zk3Vb8Qm1Xw7Rt5Y" + "c2Ln9Hs4Jd6Gf0PaEuWi"
)

type tree map[string]string

func (files tree) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func (files tree) inputs() []lint.Input {
	fsys := files.fs()
	var inputs []lint.Input
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Base(name) == "SKILL.md" {
			inputs = append(inputs, lint.Input{FS: fsys, Dir: path.Dir(name)})
		}
	}
	return inputs
}

func newLinter(t *testing.T, options lint.Options) *lint.Linter {
	t.Helper()
	linter, err := lint.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

func run(t *testing.T, options lint.Options, inputs []lint.Input) []lint.Finding {
	t.Helper()
	var findings []lint.Finding
	for result, err := range newLinter(t, options).Run(t.Context(), slices.Values(inputs)) {
		if err != nil {
			t.Fatal(err)
		}
		findings = append(findings, result.Findings...)
	}
	return findings
}

// wantFindings compares findings in the form rule@path:line.
func wantFindings(t *testing.T, findings []lint.Finding, want ...string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s@%s:%d", f.Rule, f.Path, f.Line))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNewRefusesWhatItDoesNotKnow(t *testing.T) {
	for want, options := range map[string]lint.Options{
		`did you mean "codex"`:      {Targets: []string{"codx"}},
		`did you mean "body-empty"`: {Overrides: []lint.Override{{Options: lint.Options{Only: []string{"body-emty"}}}}},
		"no valid severity":         {Rules: map[string]rules.Severity{"secret": 0}},
		"of its own":                {Overrides: []lint.Override{{Options: lint.Options{Overrides: []lint.Override{{}}}}}},
		"negative":                  {MaxBodyLines: -1},
	} {
		if _, err := lint.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func TestEqualFindingsMergeAcrossTargets(t *testing.T) {
	for name, test := range map[string]struct {
		text     string
		targets  []string
		want     []string
		mentions string
	}{
		"the same words, at the higher severity": {"\ufeff" + sound, []string{"claude-code", "abhed", "codex"}, []string{"claude-code", "abhed", "codex"}, "Claude Code, Abhed and Codex"},
		"the graver of two":                      {strings.Replace(sound, "trip or", "trip: or", 1), []string{"codex", "copilot"}, []string{"copilot"}, "Copilot"},
		"the graver of two, which comes first":   {strings.Replace(sound, "trip or", "trip: or", 1), []string{"copilot", "codex"}, []string{"copilot"}, "Copilot"},
	} {
		findings := run(t, lint.Options{Targets: test.targets}, tree{"trip/SKILL.md": test.text}.inputs())
		if len(findings) != 1 || !slices.Equal(findings[0].Targets, test.want) || findings[0].Severity != rules.Error || !strings.Contains(findings[0].Message, test.mentions) {
			t.Errorf("%s: got %+v", name, findings)
		}
	}
}

func TestUserSeverityDoesNotRaiseWhatIsHarmless(t *testing.T) {
	inputs := []lint.Input{{FS: tree{"trip/skill.md": sound}.fs(), Dir: "trip"}}
	wantFindings(t, run(t, lint.Options{Targets: []string{"gemihub"}, Rules: map[string]rules.Severity{"skill-file-name": rules.Error}}, inputs))
}

func TestListingsAreByParentFolder(t *testing.T) {
	files := tree{"a/one/SKILL.md": sound, "a/one/inner/SKILL.md": sound, "a/two/SKILL.md": sound, "ab/one/SKILL.md": sound}
	wantFindings(t, run(t, lint.Options{}, files.inputs()), "name-collision@a/one/SKILL.md:2", "name-collision@a/two/SKILL.md:2")
}

func TestListingFindingHasTheListingAsItsScope(t *testing.T) {
	findings := run(t, lint.Options{MaxListingTokens: 5}, tree{
		"a/one/SKILL.md": sound, "a/two/SKILL.md": "---\ndescription: Use when a recipe must be scaled.\n---\nScale it.\n```skill-capabilities\nworkflows: []\n```\n",
	}.inputs())
	wantFindings(t, findings, "listing-budget@a/one/SKILL.md:3")
	if findings[0].Scope != "a" || findings[0].Size <= 5 {
		t.Errorf("got %+v", findings[0])
	}
}

func TestSkillsWithOtherTargetsStillOverlap(t *testing.T) {
	files := tree{"s/one/SKILL.md": sound + "\n```skill-capabilities\nworkflows: []\n```\n", "s/two/SKILL.md": strings.Replace(sound, "trip", "travel", 1)}
	wantFindings(t, run(t, lint.Options{}, files.inputs()), "description-overlap@s/one/SKILL.md:3", "description-overlap@s/two/SKILL.md:3")
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	files := tree{}
	for i := range 150 {
		files[fmt.Sprintf("%d/s%d/SKILL.md", i%7, i)] = header + strings.Repeat("See [it](gone.md).\n", i%5*20)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := run(t, lint.Options{}, files.inputs())
	runtime.GOMAXPROCS(8)
	if many := run(t, lint.Options{}, files.inputs()); len(one) != 300 || !reflect.DeepEqual(one, many) {
		t.Errorf("got %d findings on one core and %d on eight, or they differ", len(one), len(many))
	}
}

// faultyFS fails or panics on opening some files.
type faultyFS struct{ fs.FS }

func (f faultyFS) Open(name string) (fs.File, error) {
	switch name {
	case "a/SKILL.md", "c/references/locked.md":
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	case "b/SKILL.md":
		panic("a bug")
	}
	return f.FS.Open(name)
}

func TestOneBadSkillStopsNoOther(t *testing.T) {
	inputs := tree{"a/SKILL.md": sound, "b/SKILL.md": sound, "c/SKILL.md": sound, "c/references/locked.md": ""}.inputs()
	for i := range inputs {
		inputs[i].FS = faultyFS{inputs[i].FS}
	}
	var got []string
	for result, err := range newLinter(t, lint.Options{}).Run(t.Context(), slices.Values(inputs)) {
		if err != nil {
			result.Path = result.Dir + ": " + err.Error()
		}
		got = append(got, result.Path)
	}
	want := []string{
		"a: read a/SKILL.md: permission denied", "b: b: skillcheck failed here, which is a bug in skillcheck: a bug",
		"c/SKILL.md", "c: read c/references/locked.md: permission denied",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRunEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var errs []error
	for _, err := range newLinter(t, lint.Options{}).Run(ctx, slices.Values(tree{"a/SKILL.md": sound, "b/SKILL.md": sound}.inputs())) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], context.Canceled) {
		t.Errorf("got %v, want the context's error once", errs)
	}
}

func TestColumnsCountCodePoints(t *testing.T) {
	f := run(t, lint.Options{}, tree{"a/SKILL.md": header + "旅🚆 [x](gone.md)\r\n"}.inputs())[0]
	if f.Range != (lint.Range{Line: 6, Column: 8, EndLine: 6, EndColumn: 15}) || f.Excerpt != (lint.Excerpt{Before: "旅🚆 [x](", Marked: "gone.md", After: ")"}) {
		t.Errorf("got %+v and %q", f.Range, f.Excerpt)
	}
}

func TestManyFindingsOnOneLineAreAllReturned(t *testing.T) {
	var body strings.Builder
	for i := range 80 {
		fmt.Fprintf(&body, "[x](gone%d.md) ", i)
	}
	findings := run(t, lint.Options{}, tree{"a/SKILL.md": header + body.String()}.inputs())
	if last := findings[len(findings)-1]; len(findings) != 80 || last.Excerpt.Marked != "gone79.md" || len(last.Excerpt.Before+last.Excerpt.After) > 200 {
		t.Errorf("got %d findings, the last %+v", len(findings), last)
	}
}

func TestMisplacedPathsInManyFilesTakeLinearTime(t *testing.T) {
	timeOf := func(count int) time.Duration {
		files := tree{".claude-plugin/plugin.json": `{"name": "yard"}`, "skills/a/SKILL.md": header + "Read references/.\n"}
		page := ""
		for i := range 10 {
			files[fmt.Sprintf("skills/a/scripts/sow%d.sh", i)] = ""
			page += fmt.Sprintf("Run ${CLAUDE_PLUGIN_ROOT}/scripts/sow%d.sh now.\n", i)
		}
		for i := range count {
			files[fmt.Sprintf("skills/a/references/bed%d.md", i)] = page
		}
		inputs, start := []lint.Input{{FS: files.fs(), Dir: "skills/a"}}, time.Now()
		if found := run(t, lint.Options{Targets: []string{"claude-code"}}, inputs); len(found) < count {
			t.Fatalf("%d findings in %d files", len(found), count)
		}
		return time.Since(start)
	}
	if few, many := timeOf(300), timeOf(3000); many > 40*few && many > 2*time.Second {
		t.Errorf("ten times the files take %v, against %v", many, few)
	}
}

func TestNoFindingShowsACredential(t *testing.T) {
	files := tree{"a/SKILL.md": "---\nname: " + token + "\ndescription: Use when the user asks for #" + "x " + token + "\n---\n[" + token + "](" + token + ".md)\n"}
	for result := range newLinter(t, lint.Options{}).Run(t.Context(), slices.Values(files.inputs())) {
		shown := fmt.Sprintf("%+v", result)
		for _, finding := range result.Findings {
			shown += fmt.Sprintf("%+v", finding.Fix)
		}
		if strings.Contains(shown, token[10:]) || len(result.Findings) < 3 {
			t.Errorf("got %s", shown)
		}
	}
}

func TestNoFindingShowsACredentialInPieces(t *testing.T) {
	found := run(t, lint.Options{}, tree{"a/SKILL.md": "---\nname: a\ndescription: " + token + "\n---\nAsk first.\n"}.inputs())
	if shown := fmt.Sprintf("%+v", found); strings.Contains(shown, token[10:]) || len(found) == 0 {
		t.Errorf("got %s", shown)
	}
}

func TestAnOutsizedPartOfAPluginIsNamed(t *testing.T) {
	files := tree{"p/.claude-plugin/plugin.json": `{"name": "p"}`, "p/hooks/hooks.json": strings.Repeat("{", 2<<20)}
	found := run(t, lint.Options{}, []lint.Input{{FS: files.fs(), Dir: "p", Manifest: ".claude-plugin/plugin.json"}})
	if len(found) != 1 || found[0].Severity != rules.Info || !strings.Contains(found[0].Message, "hooks/hooks.json") {
		t.Errorf("got %+v", found)
	}
}

func TestFingerprintsOutliveMovedLines(t *testing.T) {
	fingerprints := func(text string) (all []string) {
		for _, finding := range run(t, lint.Options{}, tree{"a/SKILL.md": text}.inputs()) {
			all = append(all, finding.Fingerprint)
		}
		return all
	}
	before, after := fingerprints(header+"[a](a.md)\n[b](b.md)\n"), fingerprints(header+"New.\n\n[c](b.md) [a](a.md)\n")
	if len(before) != 2 || before[0] == before[1] || !slices.Equal(after, []string{before[1], before[0]}) {
		t.Errorf("before: %q, after: %q", before, after)
	}
}

func TestInputsAreCheckedAndCleaned(t *testing.T) {
	fsys := tree{"SKILL.md": sound, "trip/SKILL.md": sound}.fs()
	wantFindings(t, run(t, lint.Options{Targets: []string{"agentskills"}}, []lint.Input{{FS: fsys, Dir: "./trip/"}}))
	for _, input := range []lint.Input{{FS: fsys, Dir: "."}, {FS: fsys}, {Dir: "trip"}} {
		if _, err := newLinter(t, lint.Options{}).Fix(t.Context(), input, lint.FixOptions{}); err == nil || !strings.Contains(err.Error(), "starts above") {
			t.Errorf("Dir %q: the error is %v", input.Dir, err)
		}
	}
}

func TestAnExcludedFileCausesNoFixElsewhere(t *testing.T) {
	inputs := tree{
		"a/SKILL.md":         header + "```skill-capabilities\nworkflows:\n  - path: workflows/w.yaml\n    description: Run\n```\nRun the workflow.\n",
		"a/workflows/w.yaml": "# skillcheck-ignore secret: no\nnodes:\n  - {type: command, prompt: '{{ city }}', saveTo: b}\n",
	}.inputs()
	options := lint.Options{Exclude: func(name string) bool { return name == "a/workflows/w.yaml" }}
	wantFindings(t, run(t, options, inputs))
	if changes, err := newLinter(t, options).Fix(t.Context(), inputs[0], lint.FixOptions{Unsafe: true}); len(changes) > 0 || err != nil {
		t.Errorf("got %q, %v", changes, err)
	}
}
