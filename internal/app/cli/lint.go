package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

func (s *invocation) lintCommand() *cli.Command {
	return &cli.Command{
		Name: "lint", Usage: "report what will go wrong with each skill", ArgsUsage: "[paths]",
		Description: "A folder is searched at any depth, and a file selects the skill that owns it.\n\nExamples:\n" +
			"   skillcheck lint\n" +
			"   skillcheck lint skills --target claude-code,codex\n" +
			"   skillcheck lint --fix\n" +
			"   skillcheck lint --format sarif --output skillcheck.sarif",
		Flags: checkFlags(
			formatFlag("text", "short", "json", "sarif", "github"),
			switchFlag("statistics", "print only a count for each rule"),
			&cli.StringFlag{Name: "output", Usage: "write the report to `FILE`, not to stdout", TakesFile: true},
			switchFlag("fix", "make the safe fixes, and report what is left"),
			switchFlag("unsafe-fixes", "with --fix or --diff, also make the fixes that may change what a skill does"),
			switchFlag("diff", "print what --fix would do, and write nothing"),
			&cli.StringFlag{Name: "baseline", Usage: "hide the findings accepted in `FILE`", TakesFile: true},
			switchFlag("no-baseline", "show every finding, though the configuration names a baseline"),
			&cli.StringFlag{Name: "write-baseline", Usage: "accept the present findings, and save them in `FILE`", TakesFile: true},
		),
		Action: s.lint,
	}
}

// checkFlags are those of every command that runs the rules.
func checkFlags(own ...cli.Flag) []cli.Flag {
	return searchFlags(append(own,
		choiceFlag("fail-on", "SEVERITY", "exit 1 on a finding at or above", "warning", "error", "info"),
		&cli.IntFlag{Name: "edition", Usage: "let the rules up to edition `N` fail a run; later ones are info", DefaultText: "1", Action: func(_ *cli.Context, edition int) error {
			if edition < 1 || edition > rules.NewestEdition {
				return fmt.Errorf("there is no edition %d; the newest is %d", edition, rules.NewestEdition)
			}
			return nil
		}},
		&cli.StringSliceFlag{Name: "disable", Usage: "switch off the rule `ID`"},
		&cli.StringSliceFlag{Name: "only", Usage: "run only the rule `ID`"},
		limitFlag("max-body-lines", "allow a body of `N` lines", strconv.Itoa(analysis.DefaultLimits.BodyLines)),
		limitFlag("max-body-tokens", "allow a body of `N` tokens", strconv.Itoa(analysis.DefaultLimits.BodyTokens)),
		limitFlag("max-listing-tokens", "allow a listing of `N` tokens", "the target's own budget"),
	)...)
}

// flagOptions returns what checkFlags say.
func (s *invocation) flagOptions(c *cli.Context) lint.Options {
	flags := lint.Options{
		Edition: c.Int("edition"), Targets: s.targets, Only: c.StringSlice("only"), Rules: map[string]rules.Severity{},
		MaxBodyLines: c.Int("max-body-lines"), MaxBodyTokens: c.Int("max-body-tokens"), MaxListingTokens: c.Int("max-listing-tokens"),
	}
	for _, id := range c.StringSlice("disable") {
		flags.Rules[id] = rules.Off
	}
	return flags
}

func failOn(c *cli.Context) rules.Severity {
	level, _ := severity.Parse(c.String("fail-on")) // the flag has checked it
	return level
}

// checker returns the workspace's, under flags.
func (s *invocation) checker(flags lint.Options) (*workspace.Checker, error) {
	checker, err := s.workspace().Checker(flags)
	if err != nil {
		return nil, fmt.Errorf("%w; skillcheck rules lists them", err)
	}
	return checker, nil
}

func checkLintUsage(c *cli.Context) error {
	for _, clash := range [][]string{{"diff", "write-baseline", "output"}, {"diff", "write-baseline", "statistics"}, {"baseline", "no-baseline"}} {
		if err := exclusive(c, clash...); err != nil {
			return err
		}
	}
	switch format := c.String("format"); {
	case c.Bool("unsafe-fixes") && !c.Bool("fix") && !c.Bool("diff"):
		return errors.New("--unsafe-fixes needs --fix or --diff")
	case c.Bool("diff") && format != "text":
		return errors.New("--diff prints a diff, and has no other format")
	case c.Bool("statistics") && format != "text" && format != "short":
		return errors.New("--statistics prints a table, and has no other format")
	}
	return nil
}

func (s *invocation) lint(c *cli.Context) error {
	if err := checkLintUsage(c); err != nil {
		return err
	}
	if err := s.open(c); err != nil {
		return err
	}
	flags := s.flagOptions(c)
	flags.SkipTokens = c.String("format") != "json" && c.String("format") != "github"
	checker, err := s.checker(flags)
	if err != nil {
		return err
	}
	paths := s.paths(c.Args().Slice())
	checker.Named = map[string]bool{}
	for _, name := range paths {
		info, err := fs.Stat(s.fsys, name)
		checker.Named[name] = err == nil && info.IsDir()
	}
	locations := s.reportFailures(checker.Find(paths))
	if err := s.needSome(c, len(locations)); err != nil {
		return err
	}
	if err := s.checkOutput(c, locations); err != nil {
		return err
	}
	if err := s.loadBaseline(c, checker); err != nil {
		return err
	}
	totals := report.Totals{FailOn: failOn(c)}
	results := s.results(c.Context, checker, locations)
	if c.Bool("fix") || c.Bool("diff") {
		// Most runs have nothing to fix, and then the first results are the last.
		first, fixable := s.findFixable(c, checker, locations)
		if totals.FixedFiles, err = s.fix(c, checker, locations, fixable); err != nil || c.Bool("diff") {
			return err
		}
		if totals.FixedFiles == 0 {
			results = slices.Values(first)
		}
	}
	if c.IsSet("write-baseline") {
		return s.writeBaseline(c.Context, checker, locations, s.resolve(c.String("write-baseline")))
	}
	return s.report(c, results, totals)
}

// results yields each skill's findings. It reports failures itself.
func (s *invocation) results(ctx context.Context, checker *workspace.Checker, locations []bundle.Location) iter.Seq[workspace.Result] {
	counted := func(yield func(bundle.Location) bool) {
		for _, location := range locations {
			if s.progress.step(); !yield(location) {
				return
			}
		}
	}
	return func(yield func(workspace.Result) bool) {
		s.startProgress(len(locations))
		defer s.progress.clear()
		for result, err := range checker.Run(ctx, counted) {
			if err != nil {
				s.fail(err)
			} else if !yield(result) {
				return
			}
		}
	}
}

func (s *invocation) report(c *cli.Context, results iter.Seq[workspace.Result], totals report.Totals) error {
	settings := report.Settings{Out: s.out, Style: s.style(), Version: buildVersion, Getenv: os.Getenv}
	var file strings.Builder
	output := outputFile(c)
	if output != "" {
		settings.Out, settings.Style = &file, report.Style{}
	}
	newWriter := report.Formats[c.String("format")]
	if c.Bool("statistics") {
		newWriter = report.NewStatistics
	}
	writer := newWriter(settings)
	for result := range results {
		totals.Count(result.Result)
		totals.CountShelved(result.Shelf)
		totals.Accepted, totals.Excused = totals.Accepted+result.Accepted, totals.Excused+result.Excused
		result.Findings = workspace.ForDisplay(result.Findings)
		writer.Add(s.withShownPaths(result.Result))
	}
	if totals.Reach(totals.FailOn) {
		s.raise(exitFindings)
	}
	if err := writer.Close(totals); err != nil || output == "" {
		return err
	}
	s.note(totals.String())
	if err := disk.Output(disk.Native(s.resolve(output)), file.String()); err != nil {
		return &fs.PathError{Op: "write", Path: s.resolve(output), Err: err}
	}
	return nil
}

func (s *invocation) withShownPaths(result lint.Result) lint.Result {
	if result.Dir = s.shown(result.Dir); result.Path != "" {
		result.Path = s.shown(result.Path)
	}
	for i := range result.Findings {
		finding := &result.Findings[i]
		finding.Path, finding.Scope = s.shown(finding.Path), s.shown(finding.Scope)
		if finding.Fix != nil {
			finding.Fix.Path = s.shown(finding.Fix.Path)
		}
	}
	return result
}
