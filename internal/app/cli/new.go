package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/app/scaffold"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/config"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func (s *invocation) newCommand() *cli.Command {
	flags := []cli.Flag{
		&cli.StringFlag{Name: "description", Usage: "say in `TEXT` what the skill does and when to use it (required)"},
		&cli.StringSliceFlag{Name: "workflow", Usage: "add a workflow called `NAME`, with a test that passes; repeat it for more"},
		&cli.StringSliceFlag{Name: "disable", Usage: "make the skill though it breaks the rule `ID`"},
		targetFlag(), configFlag(),
	}
	return &cli.Command{
		Name: "new", Usage: "make a skill that passes lint", ArgsUsage: "NAME",
		Description: "NAME is the new folder, and may be a path. Nothing is overwritten.\n" +
			"If the skill would have a warning or an error, such as a vague description, that is shown and nothing is made.\n\nExamples:\n" +
			"   skillcheck new skills/trip --description \"Use when the user asks to plan a trip.\"\n" +
			"   skillcheck new skills/hotel --description \"Use when the user asks to book a hotel.\" --workflow book --workflow cancel",
		Flags:  flags,
		Action: s.newSkill,
	}
}

func (s *invocation) newSkill(c *cli.Context) error {
	if c.NArg() != 1 || c.Args().First() == "" || source.IsBlank(c.String("description")) {
		return errors.New(`new needs one name and a description in quotes, as in: skillcheck new skills/trip --description "Use when the user asks to plan a trip."`)
	}
	if err := s.open(c); err != nil {
		return err
	}
	flags := s.flagOptions(c)
	if _, err := s.checker(flags); err != nil {
		return err
	}
	dir := s.resolve(c.Args().First())
	drafts, err := scaffold.Skill{
		Name: path.Base(dir), Description: c.String("description"), Workflows: c.StringSlice("workflow"), Targets: s.targetsFor(bundle.Location{Dir: dir}),
	}.Drafts()
	if err != nil {
		return err
	}
	ctx, stop := finishWrites(c.Context, true)
	defer stop()
	files, findings, err := s.bestDraft(ctx, flags, dir, drafts)
	if err != nil {
		return err
	}
	for _, finding := range s.withShownPaths(lint.Result{Dir: dir, Findings: findings}).Findings {
		finding.Fix = nil // there may be no file to fix
		s.print(report.Finding(finding, s.style()) + "\n")
	}
	if i := slices.IndexFunc(findings, func(f lint.Finding) bool { return f.Severity != rules.Info }); i >= 0 {
		return fmt.Errorf("nothing was made, because of the findings above; run new again with another name, place or description, or add --disable %s", findings[i].Rule)
	}
	if _, err := s.create(dir, files); err != nil {
		return err
	}
	for _, file := range files {
		s.print("created " + report.Visible(s.shown(path.Join(dir, file.Path))) + "\n")
	}
	return nil
}

// bestDraft returns the first draft with the fewest findings. Each is checked on disk, since its place and its neighbours count, and is then taken back.
func (s *invocation) bestDraft(ctx context.Context, flags lint.Options, dir string, drafts [][]scaffold.File) (best []scaffold.File, fewest []lint.Finding, err error) {
	for _, files := range drafts {
		created, err := s.create(dir, files)
		if err != nil {
			return nil, nil, err
		}
		findings, err := s.findingsIn(ctx, flags, dir)
		if err = errors.Join(err, created.Remove()); err != nil || len(findings) == 0 {
			return files, nil, err
		}
		if best == nil || len(findings) < len(fewest) {
			best, fewest = files, findings
		}
	}
	return best, fewest, nil
}

func (s *invocation) create(dir string, files []scaffold.File) (scaffold.Created, error) {
	created, err := scaffold.Create(disk.Native(dir), files)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s already exists, and new never overwrites; choose another name", s.shown(dir))
	} else if err != nil {
		return nil, &fs.PathError{Op: "create", Path: dir, Err: disk.Cause(err)}
	}
	return created, nil
}

// findingsIn checks the skill in dir among its neighbours, or alone if the configuration excludes it.
func (s *invocation) findingsIn(ctx context.Context, flags lint.Options, dir string) ([]lint.Finding, error) {
	// The run's own FS remembers the folders as they were.
	now := workspace.Workspace{FS: new(disk.FS), Dir: s.workingDir, Config: s.config}
	if s.config.Excludes(dir + "/" + skill.FileName) {
		now.Config, flags.Listing = &config.Config{Options: s.config.Options}, lint.ListingPerSkill
		now.Config.Options.Exclude = nil
	}
	checker, err := now.Checker(flags)
	if err != nil {
		return nil, err
	}
	locations, failures := checker.Find([]string{dir})
	if len(failures) > 0 {
		return nil, failures[0]
	}
	var findings []lint.Finding
	for result, err := range checker.Run(ctx, slices.Values(locations)) {
		if err != nil {
			return nil, err
		}
		if result.Dir == dir {
			findings = append(findings, result.Findings...)
		}
	}
	return findings, ctx.Err()
}
