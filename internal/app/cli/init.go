package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// The files that init writes in the working folder.
const (
	configName   = ".skillcheck.yaml"
	baselineName = ".skillcheck-baseline.json"
)

func (s *invocation) initCommand() *cli.Command {
	return &cli.Command{
		Name: "init", Usage: "set up a project, so that lint passes today and fails on what is new",
		Description: "Writes " + configName + " at the newest edition in the working folder and, if anything would fail,\n" +
			"a baseline of the present findings. Then prints a hook and a workflow to paste. Nothing is overwritten.",
		Flags:  []cli.Flag{targetFlag(), allowEmptyFlag()},
		Action: s.init,
	}
}

func (s *invocation) init(c *cli.Context) error {
	if c.Args().Present() {
		return errors.New("init takes no path; run it in the folder that it is to set up")
	}
	if err := s.open(c); err != nil {
		return err
	}
	if dir := s.config.Dir(); dir != "" {
		return fmt.Errorf("there is a configuration already, in %s/, and init never overwrites; to accept today's findings, run skillcheck lint --write-baseline FILE", s.shown(dir))
	}
	checker, err := s.checker(lint.Options{Edition: rules.NewestEdition, Targets: s.targets, SkipTokens: true})
	if err != nil {
		return err
	}
	locations := s.reportFailures(checker.Find([]string{s.workingDir}))
	if err := s.needSome(c, len(locations)); err != nil {
		return err
	}
	configFile, baselineFile := path.Join(s.workingDir, configName), path.Join(s.workingDir, baselineName)
	found, accepted := survey{skillsFor: map[string]int{}, hasError: map[string]bool{}}, baseline.New(baselineFile)
	for result := range s.results(c.Context, checker, locations) {
		found.add(result)
		accepted.Accept(result.Findings)
	}
	if s.code == exitFailure {
		return errors.New("nothing was written, because not every skill could be read")
	}
	_, stop := finishWrites(c.Context, true)
	defer stop()
	needsBaseline := found.totals.Reach(rules.Warning)
	if needsBaseline {
		if err := createFile(baselineFile, accepted.String()); errors.Is(err, os.ErrExist) {
			return fmt.Errorf("%s is already there, and init never overwrites; move it away first", baselineName)
		} else if err != nil {
			return err
		}
	}
	if err := createFile(configFile, found.configuration(s.targets, needsBaseline)); err != nil {
		if needsBaseline {
			_ = os.Remove(disk.Native(baselineFile)) // the first error is the one to report
		}
		return err
	}
	entries, _ := catalog.Load(c.Context, slices.DeleteFunc(locations, isManifest), s.everyTargetOptions()) // the linter has read them all
	s.print(found.welcome(needsBaseline) + found.unloaded(entries))
	s.print(setupToPaste(disk.Relative(cmp.Or(discover.Repository(s.fsys, s.workingDir), s.workingDir), s.workingDir)))
	return nil
}
