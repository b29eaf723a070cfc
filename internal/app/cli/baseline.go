package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// loadBaseline returns nil if the run has none.
func (s *invocation) loadBaseline(c *cli.Context) (*baseline.Baseline, error) {
	name := s.config.Baseline
	if c.IsSet("baseline") {
		name = s.resolve(c.String("baseline"))
	}
	if name == "" || c.Bool("no-baseline") || c.IsSet("write-baseline") {
		return nil, nil
	}
	accepted, err := baseline.Load(s.fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no baseline %s; make it with skillcheck lint --write-baseline %[1]s", s.shown(name))
	}
	return accepted, err
}

// writeBaseline keeps what an existing file accepts for skills and rules that this run does not check.
func (s *invocation) writeBaseline(c *cli.Context, linter *lint.Linter, locations []bundle.Location) error {
	name := s.resolve(c.String("write-baseline"))
	accepted, err := baseline.Load(s.fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		accepted = baseline.New(name)
	} else if err != nil {
		return err // it may be some other file, which must not be overwritten
	}
	checked, listings := map[string]bool{}, map[string]bool{}
	for _, location := range locations {
		if !location.ContextOnly {
			checked[location.Dir], listings[path.Dir(location.Dir)] = true, true
		}
	}
	only, disabled := c.StringSlice("only"), c.StringSlice("disable")
	accepted.Forget(func(folder, rule string) bool {
		entries, err := fs.ReadDir(s.fsys, folder)
		ran := (len(only) == 0 || slices.Contains(only, rule)) && !slices.Contains(disabled, rule)
		return errors.Is(err, fs.ErrNotExist) || ran && (checked[folder] || listings[folder] && bundle.SkillFile(entries) == nil)
	})
	for result := range s.results(c.Context, linter, locations) {
		accepted.Accept(result.Findings)
	}
	if s.code == exitFailure {
		return errors.New("the baseline was not written, because it would lack what could not be read")
	}
	if err := s.save(name, accepted.String()); err != nil {
		return err
	}
	s.note("Accepted " + report.Plural(accepted.Len(), "finding") + " in " + s.shown(name) + ".")
	return nil
}
