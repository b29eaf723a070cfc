package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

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
	case old.Decoded() || !skill.HasLines(old.Text):
		return refuse("the file is not UTF-8 text with LF or CRLF line ends")
	}
	before := ""
	if old != nil {
		before, full = old.Text, path.Join(owner.Folder.Dir, old.Path)
	}
	after, test, err := flowtest.Append(before, item)
	if err != nil {
		return refuse(err.Error())
	}
	if verdict := test.Check(owner.runner.Run(c.Context, flow, test.Case)); !verdict.Passed() {
		return refuse("it would not pass, because " + verdict.Differences[0].Problem)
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
