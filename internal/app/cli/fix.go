package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// findFixable checks the skills as they are, and returns the results and the skills that have a fix, accepted findings included.
func (s *invocation) findFixable(c *cli.Context, checker *workspace.Checker, locations []bundle.Location) (results []workspace.Result, fixable []bundle.Location) {
	hasFix := map[string]bool{}
	for result := range s.results(c.Context, checker, locations) {
		results, hasFix[result.Dir] = append(results, result), hasFix[result.Dir] || result.HasFix
	}
	return results, slices.DeleteFunc(slices.Clone(locations), func(l bundle.Location) bool { return !hasFix[l.Dir] || l.Manifest != "" })
}

// fix writes or prints the fixes of the fixable among locations, and returns how many files they change.
func (s *invocation) fix(c *cli.Context, checker *workspace.Checker, locations, fixable []bundle.Location) (int, error) {
	ctx, stop := finishWrites(c.Context, !c.Bool("diff"))
	defer stop()
	options, dry := lint.FixOptions{Unsafe: c.Bool("unsafe-fixes")}, c.Bool("diff")
	fixOne := func(location bundle.Location) ([]lint.Change, error) {
		return checker.Linter.Fix(ctx, checker.Input(location), options)
	}
	shared := s.sharingAmong(locations, func(location bundle.Location) []lint.Change {
		changes, _ := fixOne(location) // a failure is reported in the skill's own turn
		return changes
	})
	s.startProgress(len(fixable))
	defer s.progress.clear()
	files := 0
	for changes, err := range ordered.Map(ctx, slices.Values(fixable), dirOf, fixOne) {
		if s.progress.step(); ctx.Err() != nil {
			return files, ctx.Err()
		}
		if err != nil {
			s.fail(err)
		}
		for _, change := range changes {
			switch change.After, err = shared.settle(change); {
			case s.isRepeat(change.Path):
			case err != nil:
				s.note(s.shown(change.Path) + ": not fixed: " + err.Error())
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
