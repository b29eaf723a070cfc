// Package flowtest reads, runs and writes the tests of a skill's workflows.
package flowtest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// Version is that of the test file's format.
const Version = 1

// Suffix ends the name of a test file.
const Suffix = ".test.yaml"

// IsTestFile reports whether a file in a skill's tests folder holds tests.
func IsTestFile(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, Suffix) || strings.HasSuffix(name, ".test.yml")
}

// The keys at each level of a file. Another package reads triggers.
var (
	fileKeys   = []string{"version", "tests", "triggers"}
	caseKeys   = []string{"inputs", "files", "stubs", "now"}
	testKeys   = []string{"name", "workflow", "inputs", "files", "stubs", "now", "expect"}
	expectKeys = []string{"variables", "files", "model-calls", "error", "unresolved", "visited", "effects"}
	errorKeys  = []string{"kind", "node"}
)

// Test is one run of a workflow, and what must come of it.
type Test struct {
	Name     string
	Workflow string // from the skill's folder
	Line     int
	Case     run.Case

	given  *yamldoc.Node // holds the keys of Case
	expect *yamldoc.Node // has been checked for its form
	text   string        // of the file
}

// Read returns the tests in a file's text, or every fault in it.
func Read(text string) ([]Test, []Fault) {
	r := reader{text: text}
	root := r.parse()
	r.keys(root, "a test file", fileKeys)
	if version := root.Get("version"); version != nil && version.Text != strconv.Itoa(Version) {
		return nil, []Fault{{r.line(version), fmt.Sprintf("the file has version %s, and this skillcheck reads version %d", version.Display(), Version)}}
	}
	var tests []Test
	for i, item := range r.items(root.Get("tests"), "tests") {
		r.keys(item, "a test", testKeys)
		test := Test{
			Name: cmp.Or(r.scalar(item.Get("name"), "name"), "test "+strconv.Itoa(i+1)), Workflow: r.scalar(item.Get("workflow"), "workflow"),
			Line: r.line(item), Case: r.runCase(item), given: item, expect: item.Get("expect"), text: text,
		}
		if test.Workflow == "" {
			r.fault(item, "this test names no workflow; add one, as in workflow: workflows/book.yaml")
		}
		r.expectation(test.expect)
		tests = append(tests, test)
	}
	if len(r.faults) > 0 {
		slices.SortStableFunc(r.faults, func(a, b Fault) int { return a.Line - b.Line })
		return nil, r.faults
	}
	return tests, nil
}

func (r *reader) expectation(expect *yamldoc.Node) {
	r.keys(expect, "expect", expectKeys)
	r.pairs(expect.Get("variables"), "variables")
	r.pairs(expect.Get("files"), "files")
	if calls := expect.Get("model-calls"); calls != nil {
		if _, err := strconv.ParseUint(calls.Text, 10, 31); err != nil || !calls.Is(yamldoc.Number) {
			r.fault(calls, "model-calls must be a whole number")
		}
	}
	for _, key := range []string{"unresolved", "visited"} {
		for _, item := range r.items(expect.Get(key), key) {
			r.scalar(item, "each item of "+key)
		}
	}
	for _, pair := range r.pairs(expect.Get("effects"), "effects") {
		for _, effect := range r.items(pair.Value, "the effects of a node") {
			r.pairs(effect, "an effect")
		}
	}
	kind := expect.Get("error")
	if kind.Is(yamldoc.Map) {
		r.keys(kind, "error", errorKeys)
		r.scalar(kind.Get("node"), "node")
		kind = kind.Get("kind")
	}
	if name := r.scalar(kind, "the kind of an error"); !isAbsent(kind) && !slices.Contains(run.Kinds, run.Kind(name)) {
		var kinds []string
		for _, kind := range run.Kinds {
			kinds = append(kinds, string(kind))
		}
		r.fault(kind, "no error has the kind %q%s; the kinds are %s", name, suggest.Hint(name, kinds), strings.Join(kinds, ", "))
	}
}
