package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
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
		Flags: searchFlags(
			formatFlag("text", "json", "sarif", "github"),
			&cli.StringFlag{Name: "output", Usage: "write the report to `FILE`, not to stdout", TakesFile: true},
			choiceFlag("fail-on", "SEVERITY", "exit 1 on a finding at or above", "warning", "error", "info"),
			limitFlag("edition", "give the rules of edition `N` and before their full severity", "1"),
			switchFlag("fix", "make the safe fixes, and report what is left"),
			switchFlag("unsafe-fixes", "with --fix or --diff, also make the fixes that may change what a skill does"),
			switchFlag("diff", "print what --fix would do, and write nothing"),
			&cli.StringSliceFlag{Name: "disable", Usage: "switch off the rule `ID`"},
			&cli.StringSliceFlag{Name: "only", Usage: "run only the rule `ID`"},
			limitFlag("max-body-lines", "allow a body of `N` lines", strconv.Itoa(analysis.DefaultLimits.BodyLines)),
			limitFlag("max-body-tokens", "allow a body of `N` tokens", strconv.Itoa(analysis.DefaultLimits.BodyTokens)),
			limitFlag("max-listing-tokens", "allow a listing of `N` tokens", "the target's own budget"),
			&cli.StringFlag{Name: "baseline", Usage: "hide the findings accepted in `FILE`", TakesFile: true},
			switchFlag("no-baseline", "show every finding, though the configuration names a baseline"),
			&cli.StringFlag{Name: "write-baseline", Usage: "accept the present findings, and save them in `FILE`", TakesFile: true},
		),
		Action: s.lint,
	}
}

func (s *invocation) lint(c *cli.Context) error {
	for _, clash := range [][]string{{"diff", "write-baseline"}, {"diff", "output"}, {"write-baseline", "output"}, {"baseline", "no-baseline"}} {
		if err := exclusive(c, clash...); err != nil {
			return err
		}
	}
	if c.Bool("unsafe-fixes") && !c.Bool("fix") && !c.Bool("diff") {
		return errors.New("--unsafe-fixes needs --fix or --diff")
	}
	if c.Bool("diff") && c.String("format") != "text" {
		return errors.New("--diff prints a diff, and has no other format")
	}
	if strings.EqualFold(filepath.Base(c.String("output")), skill.FileName) {
		return errors.New("--output would overwrite a skill; give it the name of the report to write")
	}
	locations, err := s.find(c, true)
	if err != nil {
		return err
	}
	linter, err := lint.New(s.lintOptions(c))
	if err != nil {
		return fmt.Errorf("%w; skillcheck rules lists them", err)
	}
	accepted, err := s.loadBaseline(c)
	if err != nil {
		return err
	}
	var totals report.Totals
	if c.Bool("fix") || c.Bool("diff") {
		if totals.FixedFiles, err = s.fix(c, linter, locations); err != nil || c.Bool("diff") {
			return err
		}
	}
	if c.IsSet("write-baseline") {
		return s.writeBaseline(c, linter, locations)
	}
	return s.report(c, s.results(c.Context, linter, locations), accepted, totals)
}

// lintOptions lays the flags over the configuration and all its overrides.
func (s *invocation) lintOptions(c *cli.Context) lint.Options {
	flags := lint.Options{
		Edition: c.Int("edition"), Targets: s.targets, Only: c.StringSlice("only"), Rules: map[string]rules.Severity{},
		MaxBodyLines: c.Int("max-body-lines"), MaxBodyTokens: c.Int("max-body-tokens"), MaxListingTokens: c.Int("max-listing-tokens"),
	}
	for _, id := range c.StringSlice("disable") {
		flags.Rules[id] = rules.Off
	}
	options := s.config.Options
	options.Overrides = append(slices.Clip(options.Overrides), lint.Override{Options: flags})
	return options
}

// results yields each skill's findings. It reports failures itself.
func (s *invocation) results(ctx context.Context, linter *lint.Linter, locations []bundle.Location) iter.Seq[lint.Result] {
	inputs := func(yield func(lint.Input) bool) {
		for _, location := range locations {
			if s.bar.step(); !yield(workspace.Input(location)) {
				return
			}
		}
	}
	return func(yield func(lint.Result) bool) {
		s.startProgress(len(locations))
		defer s.bar.clear()
		for result, err := range linter.Run(ctx, inputs) {
			if err != nil {
				s.fail(err)
				continue
			}
			if !yield(result) {
				return
			}
		}
	}
}

func (s *invocation) report(c *cli.Context, results iter.Seq[lint.Result], accepted *baseline.Baseline, totals report.Totals) error {
	settings := report.Settings{Out: s.out, Style: s.style(), Version: buildVersion(), Getenv: os.Getenv}
	var file strings.Builder
	output := c.String("output")
	if output != "" {
		settings.Out, settings.Style = &file, report.Style{}
	}
	writer := report.Formats[c.String("format")](settings)
	for result := range results {
		if found := len(result.Findings); accepted != nil {
			result.Findings = accepted.Filter(result.Findings)
			totals.Accepted += found - len(result.Findings)
		}
		totals.Count(result)
		writer.Add(s.withShownPaths(result))
	}
	if level, _ := severity.Parse(c.String("fail-on")); totals.Reach(level) {
		s.raise(exitFindings)
	}
	if err := writer.Close(totals); err != nil || output == "" {
		return err
	}
	s.note(totals.String())
	return s.save(s.resolve(output), file.String())
}

func (s *invocation) save(name, text string) error {
	if err := disk.Save(disk.Native(name), text); err != nil {
		return &fs.PathError{Op: "write", Path: name, Err: err}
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

// fix writes or prints every skill's fixes, and returns how many files they change.
func (s *invocation) fix(c *cli.Context, linter *lint.Linter, locations []bundle.Location) (int, error) {
	ctx, stop := finishWrites(c.Context, !c.Bool("diff"))
	defer stop()
	options, dry := lint.FixOptions{Unsafe: c.Bool("unsafe-fixes")}, c.Bool("diff")
	s.startProgress(len(locations))
	defer s.bar.clear()
	files := 0
	for changes, err := range ordered.Map(ctx, slices.Values(locations), dirOf, func(location bundle.Location) ([]lint.Change, error) {
		return linter.Fix(ctx, workspace.Input(location), options)
	}) {
		if s.bar.step(); ctx.Err() != nil {
			return files, ctx.Err()
		}
		if err != nil {
			s.fail(err)
		}
		for _, change := range changes {
			switch {
			case s.isRepeat(change):
			case dry:
				s.printDiff(change)
				s.raise(exitFindings)
				files++
			case s.write(change):
				files++
			}
		}
	}
	if dry {
		s.note("--fix would change " + report.Plural(files, "file") + ".")
	}
	return files, nil
}
