package cli

import (
	"errors"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/review"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
)

func (s *invocation) diffCommand() *cli.Command {
	return &cli.Command{
		Name: "diff", Usage: "show what a change does to the skills, and fail only on what it breaks", ArgsUsage: "BASE [paths]",
		Description: "The working tree, untracked files included, is compared with its merge base with BASE.\n" +
			"Nothing is checked out, fetched or written.\n\nExamples:\n" +
			"   skillcheck diff origin/main\n" +
			"   skillcheck diff HEAD --staged        the next commit\n" +
			"   skillcheck diff main skills --format markdown",
		Flags: checkFlags(
			formatFlag("text", "markdown", "json", "github"),
			switchFlag("staged", "compare what is staged, and not the working tree"),
			&cli.StringFlag{Name: "baseline", Usage: "also hide the findings accepted in `FILE`", TakesFile: true},
			switchFlag("no-baseline", "show every new finding, though the configuration names a baseline"),
		),
		Action: s.diff,
	}
}

func (s *invocation) diff(c *cli.Context) error {
	if !c.Args().Present() {
		return errors.New("diff needs a base to compare with, as in skillcheck diff origin/main")
	}
	if err := exclusive(c, "baseline", "no-baseline"); err != nil {
		return err
	}
	if err := s.open(c); err != nil {
		return err
	}
	checker, err := s.checker(s.flagOptions(c))
	if err != nil {
		return err
	}
	if err := s.loadBaseline(c, checker); err != nil {
		return err
	}
	options := review.Options{
		Workspace: checker.Workspace, Flags: s.flagOptions(c), Baseline: checker.Baseline, Base: c.Args().First(), Staged: c.Bool("staged"),
		Paths: s.paths(c.Args().Tail()), Catalog: s.everyTargetOptions(),
	}
	change, err := review.Compare(c.Context, options)
	if err != nil {
		return err
	}
	s.failAll(change.Failures)
	totals := report.Totals{FailOn: failOn(c)}
	for i, result := range change.Results {
		totals.Count(result)
		result.Findings = workspace.ForDisplay(result.Findings)
		change.Results[i] = s.withShownPaths(result)
	}
	if totals.Reach(totals.FailOn) {
		s.raise(exitFindings)
	}
	return report.ReviewFormats[c.String("format")](report.Settings{Out: s.out, Style: s.style(), Getenv: os.Getenv}, report.Review{Report: change, Totals: totals})
}
