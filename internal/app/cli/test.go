package cli

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

func (s *invocation) testCommand() *cli.Command {
	return &cli.Command{
		Name: "test", Usage: "run each skill's workflow tests and trigger sets", ArgsUsage: "[paths]",
		Description: "Workflow tests are in a skill's tests/*.test.yaml, and run in memory as skillcheck run does.\n\nExamples:\n" +
			"   skillcheck test\n" +
			"   skillcheck test skills/trip/tests/book.test.yaml\n" +
			"   skillcheck test --format junit > report.xml",
		Flags:  searchFlags(append(triggerFlags(), formatFlag("text", "json", "junit"))...),
		Action: s.test,
	}
}

func (s *invocation) test(c *cli.Context) error {
	locations, err := s.find(c)
	if err != nil {
		return err
	}
	scripts := new(script.Engine)
	defer scripts.Close()
	var tests report.Tests
	named := s.paths(c.Args().Slice())
	for _, location := range locations {
		tests.Files = append(tests.Files, s.testSkill(c.Context, location, named, scripts)...)
	}
	if _, failed := tests.Counts(); failed > 0 {
		s.raise(exitFindings)
	}
	tests.Requests, err = s.testRequests(c, named) // the results so far are shown even after an error
	switch c.String("format") {
	case "json":
		tests.WriteJSON(s.out)
	case "junit":
		tests.WriteJUnit(s.out)
	default:
		s.print(tests.Text(s.style()))
	}
	return err
}

func (s *invocation) testSkill(ctx context.Context, location bundle.Location, named []string, scripts *script.Engine) (files []report.TestFile) {
	names := s.testFiles(location, named)
	if len(names) == 0 {
		return nil
	}
	owner, err := s.runnableAt(location, scripts)
	if err != nil {
		s.fail(err)
		return nil
	}
	load := func(name string) (*workflow.Workflow, error) {
		flow, _, err := owner.load(name)
		return flow, err
	}
	for _, name := range names {
		tests, faults := s.readTests(owner, name)
		files = append(files, report.TestFile{Path: s.shown(path.Join(location.Dir, name)), Faults: faults, Verdicts: flowtest.RunAll(ctx, tests, owner.runner, load)})
	}
	return files
}

// readTests reports the faults that it returns.
func (s *invocation) readTests(owner runnable, name string) (tests []flowtest.Test, faults []flowtest.Fault) {
	full := path.Join(owner.Folder.Dir, name)
	if file, err := owner.Folder.Read(name); err != nil {
		faults = []flowtest.Fault{{Message: "it cannot be read: " + disk.Cause(err).Error()}}
	} else {
		s.noteBadBytes(full, file)
		tests, faults = flowtest.Read(file.Text)
	}
	s.reportFaults(full, faults)
	return tests, faults
}

// testFiles returns a skill's test files. If the user named some of them and nothing else of the skill, it returns only those.
func (s *invocation) testFiles(location bundle.Location, named []string) []string {
	folder := bundle.Open(location)
	dir, ok := folder.Find(run.TestsFolder)
	if !ok || !dir.IsDir || location.Manifest != "" {
		return nil
	}
	entries, err := folder.List(dir.Path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		s.fail(&fs.PathError{Op: "read", Path: path.Join(location.Dir, dir.Path), Err: failure.Err})
	}
	var all, chosen []string
	for _, entry := range entries {
		if name := path.Join(dir.Path, entry.Name()); flowtest.IsTestFile(name) && entry.Name()[0] != '.' {
			if all = append(all, name); slices.Contains(named, path.Join(location.Dir, name)) {
				chosen = append(chosen, name)
			}
		}
	}
	for _, name := range folder.Files(dir.Path) {
		if isMislaidTest(folder, name, all) {
			s.note(s.shown(path.Join(location.Dir, name)) + " is not run: workflow tests lie directly in " + run.TestsFolder + "/, and end in " + flowtest.Suffix + ".")
		}
	}
	if len(chosen) == 0 || slices.ContainsFunc(named, func(name string) bool {
		return !flowtest.IsTestFile(name) && (disk.Within(name, location.Dir) || disk.Within(location.Dir, name))
	}) {
		return all
	}
	return chosen
}

// isMislaidTest reports whether a file holds workflow tests and is none of those that are run.
func isMislaidTest(folder *bundle.Folder, name string, tests []string) bool {
	if !skill.IsYAML(name) || slices.Contains(tests, name) {
		return false
	}
	file, err := folder.Read(name)
	return err == nil && strings.Contains("\n"+file.Text, "\ntests:") && strings.Contains(file.Text, "workflow:")
}
