package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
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
	name, value, ok := strings.Cut(text, "=")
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

// readCase returns what --case gives, with the other flags laid over it.
func (s *invocation) readCase(c *cli.Context) (run.Case, error) {
	var stored string
	name := s.resolve(c.String("case"))
	if c.IsSet("case") {
		var err error
		if stored, err = source.ReadFile(s.fsys, name, 8); err != nil {
			return run.Case{}, &fs.PathError{Op: "read", Path: name, Err: disk.Cause(err)}
		}
	}
	given, faults := flowtest.ReadCase(source.Decode(stored))
	if len(faults) > 0 {
		s.reportFaults(name, faults)
		return given, errReported
	}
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
		var err error
		if given.Now, err = flowtest.ParseTime(c.String("now")); err != nil {
			return given, fmt.Errorf("--now %w", err)
		}
	}
	return given, nil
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

// saveTest adds a run to the test file of its workflow, once the test has been read back and has passed.
func (s *invocation) saveTest(c *cli.Context, owner runnable, stem string, flow *workflow.Workflow, given run.Case, result *run.Result) error {
	name := path.Join(run.TestsFolder, stem+flowtest.Suffix)
	full := path.Join(owner.Folder.Dir, name)
	refuse := func(why string) error { return fmt.Errorf("the test was not saved in %s: %s", s.shown(full), why) }
	item := flowtest.Record(c.String("save"), flow.File.Path, given, result)
	old, err := owner.Folder.Read(name)
	_, hasFolder := owner.Folder.Find(run.TestsFolder)
	switch {
	case !owner.Exists():
		return errors.New("the test was not saved, because the workflow is in no skill")
	case source.IsBlank(c.String("save")):
		return refuse("--save needs a name for it")
	case len(scan.Secrets(item)) > 0:
		return refuse("it would hold a credential; pass a made-up one")
	case hasFolder && owner.Folder.IsOutside(run.TestsFolder):
		return refuse("its folder is a link that leads out of the skill")
	case errors.Is(err, fs.ErrNotExist):
		if _, err := fs.Lstat(s.fsys, full); err == nil {
			return refuse("it is a link to nothing")
		}
	case err != nil:
		return refuse(disk.Cause(err).Error())
	case old.Decoded():
		return refuse("the file is not UTF-8")
	}
	before := ""
	if old != nil {
		before, full = old.Text, path.Join(owner.Folder.Dir, old.Path)
	}
	after, test, err := flowtest.Append(before, item)
	if err != nil {
		return refuse(err.Error())
	}
	if differences := test.Check(owner.runner.Run(c.Context, flow, test.Case)); len(differences) > 0 {
		return refuse("it would not pass, because " + differences[0].Problem)
	}
	if old != nil {
		err = disk.Replace(disk.Native(full), before, after)
	} else if err = os.MkdirAll(disk.Native(path.Dir(full)), 0o777); err == nil {
		err = disk.Save(disk.Native(full), after)
	}
	if err != nil {
		return refuse(disk.Cause(err).Error())
	}
	s.note(fmt.Sprintf("Saved the test %q at %s:%d.", test.Name, s.shown(full), test.Line))
	if !result.Clean() {
		s.note("It expects the run to go wrong as it just did.")
	}
	return nil
}
