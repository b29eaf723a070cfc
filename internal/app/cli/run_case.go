package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// assignments are the values of a flag that takes NAME=VALUE many times. Unlike a StringSliceFlag it leaves commas and spaces alone.
type assignments []struct{ name, value string }

func (a *assignments) String() string { return "" }

func (a *assignments) Set(text string) error {
	name, value, ok := strings.Cut(strings.ToValidUTF8(text, "\ufffd"), "=")
	if !ok || name == "" {
		return errors.New("it needs a name, then =, then the text")
	}
	*a = append(*a, assignments{{name, value}}...)
	return nil
}

func assignmentsFlag(name, usage string) cli.Flag {
	return &cli.GenericFlag{Name: name, Usage: usage, Value: new(assignments)}
}

func assigned(c *cli.Context, name string) assignments {
	given, _ := c.Generic(name).(*assignments)
	return *given
}

// withFlags returns given with the flags laid over it.
func withFlags(c *cli.Context, given run.Case) (_ run.Case, err error) {
	for _, input := range assigned(c, "input") {
		given.Inputs.Set(input.name, js.String(input.value))
	}
	for _, file := range assigned(c, "file") {
		given.Files[file.name] = file.value
	}
	stubs := map[string][]js.Value{}
	for _, stub := range assigned(c, "stub") {
		var answer js.Value = js.String(stub.value)
		if object, _ := js.Parse(stub.value).(*js.Object); run.IsDirective(object) {
			answer = object
		}
		stubs[stub.name] = append(stubs[stub.name], answer)
	}
	maps.Copy(given.Stubs, stubs)
	if c.IsSet("now") {
		if given.Now, err = flowtest.ParseTime(c.String("now")); err != nil {
			return given, fmt.Errorf("--now %w", err)
		}
	}
	return given, nil
}

func (s *invocation) caseInFile(name string) (flowtest.Test, error) {
	stored, err := source.ReadFile(s.fsys, name, 8)
	if err != nil {
		return flowtest.Test{}, &fs.PathError{Op: "read", Path: name, Err: disk.Cause(err)}
	}
	s.noteBadBytes(name, source.NewFile(name, stored))
	given, faults := flowtest.ReadCase(source.Decode(stored))
	if s.reportFaults(name, faults); len(faults) > 0 {
		return given, errReported
	}
	return given, nil
}

// chosenTest returns the test that --test names and its file, or else one that gives what --case does and expects nothing.
func (s *invocation) chosenTest(c *cli.Context, owner runnable, flow *workflow.Workflow) (flowtest.Test, string, error) {
	if c.IsSet("case") {
		test, err := s.caseInFile(s.resolve(c.String("case")))
		return test, "", err
	}
	if !c.IsSet("test") {
		return flowtest.Test{Case: run.NewCase()}, "", nil
	}
	name := c.String("test")
	var names []string
	for _, file := range s.testFiles(owner.Folder.Location, nil) {
		tests, _ := s.readTests(owner, file)
		for _, test := range tests {
			if entry, _ := owner.Folder.Find(test.Workflow); entry.Path != flow.File.Path {
				continue
			}
			if names = append(names, test.Name); test.Name == name {
				return test, s.shown(path.Join(owner.Folder.Dir, file)), nil
			}
		}
	}
	return flowtest.Test{}, "", fmt.Errorf("%s has no test called %q%s", flow.File.Path, name, suggest.Hint(name, names))
}

func (s *invocation) reportFaults(name string, faults []flowtest.Fault) {
	for _, fault := range faults {
		place := s.shown(name)
		if fault.Line > 0 {
			place += fmt.Sprintf(":%d", fault.Line)
		}
		s.fail(fmt.Errorf("%s: %s", place, fault.Message))
	}
}

// noteBadBytes says where a file of cases or tests loses a character. It is no fault, since the character may be in a comment.
func (s *invocation) noteBadBytes(name string, file *source.File) {
	if at := strings.IndexRune(file.Text, utf8.RuneError); at >= 0 && file.Decoded() {
		line, _ := file.Position(at)
		s.note(fmt.Sprintf("%s:%d: this line is not UTF-8, so some of its characters are read as U+FFFD; save the file as UTF-8.", s.shown(name), line))
	}
}
