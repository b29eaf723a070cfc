package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

func (s *invocation) runCommand() *cli.Command {
	flags := []cli.Flag{
		assignmentsFlag("input", "pass the variable `NAME=VALUE`, as text"),
		assignmentsFlag("stub", "let a node answer with `ID=TEXT`; repeat it for later visits"),
		assignmentsFlag("file", "let the workflow find the file `PATH=TEXT`"),
		&cli.StringFlag{Name: "case", Usage: "read inputs, files, stubs and now from the YAML or JSON in `FILE`", TakesFile: true},
		&cli.StringFlag{Name: "test", Usage: "run the workflow's test called `NAME`, and show what differs"},
		&cli.StringFlag{Name: "now", Usage: "run at `TIME`, such as 2026-03-01", DefaultText: run.DefaultNow.Format("2006-01-02T15:04:05Z")},
		&cli.StringFlag{Name: "save", Usage: "add this run to the skill's tests, as a test called `NAME`"},
		formatFlag("text", "json"),
		targetFlag(), configFlag(),
	}
	return &cli.Command{
		Name: "run", Usage: "run a workflow in memory, and show each step", ArgsUsage: "WORKFLOW-FILE",
		Description: "No model or server is called and no file is written: such a node takes its stub, or answers with a stand-in.\n" +
			"Scripts really run, cut off from this machine. It exits 1 on an error, or on a placeholder that is left in the text.\n\nExamples:\n" +
			"   skillcheck run skills/trip/workflows/book.yaml --input city=Oslo\n" +
			"   skillcheck run skills/trip/workflows/book.yaml --input city=Oslo --stub ask=Grand --save \"books a hotel\"",
		Flags:  flags,
		Action: s.runWorkflow,
	}
}

func (s *invocation) runWorkflow(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("run needs one workflow file, as in: skillcheck run skills/trip/workflows/book.yaml --input city=Oslo")
	}
	if err := cmp.Or(exclusive(c, "case", "test"), s.open(c)); err != nil {
		return err
	}
	file := s.resolve(c.Args().First())
	if info, err := fs.Stat(s.fsys, file); err != nil {
		return &fs.PathError{Op: "read", Path: file, Err: disk.Cause(err)}
	} else if info.IsDir() {
		return fmt.Errorf("%s is a folder; name one workflow file, or run its tests with skillcheck test", s.shown(file))
	}
	scripts := new(script.Engine)
	defer scripts.Close()
	owner, name, err := s.ownerOf(file, scripts)
	if err != nil {
		return err
	}
	flow, target, err := owner.load(name)
	switch {
	case err != nil:
		return err
	case len(flow.Nodes) > 0:
	case flowtest.IsTestFile(name):
		return fmt.Errorf("%s holds tests, and no workflow; run them with skillcheck test %[1]s", s.shown(file))
	case owner.Exists() && name == owner.File.Path:
		workflows := strings.Join(owner.FilesWithNodes(target.Host.Dialect), ", ")
		return fmt.Errorf("%s is no workflow; the skill has %s", s.shown(file), cmp.Or(workflows, "none"))
	}
	return s.runLoaded(c, owner, flow, target)
}

func (s *invocation) runLoaded(c *cli.Context, owner runnable, flow *workflow.Workflow, target *profile.Profile) error {
	test, testFile, err := s.chosenTest(c, owner, flow)
	if err != nil {
		return err
	}
	given, err := withFlags(c, test.Case)
	if err != nil {
		return err
	}
	name, result := flow.File.Path, owner.runner.Run(c.Context, flow, given)
	for _, id := range result.StrayStubs {
		result.Notes = append(result.Notes, fmt.Sprintf("The stub %q is never used, because no node has that id.", id))
	}
	if remark, refused := target.Host.Refusal(name); refused {
		result.Notes = append(result.Notes, "On "+target.Name+", "+remark.Problem+". "+remark.Advice)
	}
	shown := report.Run{Result: result, Target: target.Name, PathOf: func(place run.Place) string {
		if onDisk, ok := owner.runner.Shelf.OnDisk(place.File); ok && given.Files[place.File] == "" {
			return s.shown(onDisk)
		} else if place.File != "" {
			return place.File
		}
		return s.shown(path.Join(owner.Folder.Dir, name))
	}}
	// A run that other flags have changed is no longer the test's.
	if testFile != "" && !slices.ContainsFunc([]string{"input", "stub", "file", "now"}, c.IsSet) {
		shown.Test = &report.TestFile{Path: testFile, Verdicts: []flowtest.Verdict{test.Check(result)}}
	}
	if shown.Test == nil || shown.Test.Verdicts[0].Differences == nil { // a failure names them itself
		for _, cut := range test.Cuts(result) {
			result.Notes = append(result.Notes, fmt.Sprintf("On line %d of %s, %s. %s", cut.Line, cmp.Or(testFile, c.String("case")), cut.Problem, cut.Help))
		}
	}
	if c.String("format") == "json" {
		shown.WriteJSON(s.out)
	} else {
		s.print(shown.Text(s.style()))
	}
	if !result.Clean() || shown.Test != nil && !shown.Test.Verdicts[0].Passed() {
		s.raise(exitFindings)
	}
	if c.IsSet("save") {
		return s.saveTest(c, owner, target.Host.Stem(name), flow, given, result)
	}
	return nil
}
