package cli

import (
	"context"
	"errors"
	"io/fs"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// loadBaseline reads the one that the flag or the configuration names, if any.
func (s *invocation) loadBaseline(c *cli.Context, checker *workspace.Checker) error {
	switch {
	case c.Bool("no-baseline") || c.IsSet("write-baseline"):
		return nil
	case c.IsSet("baseline"):
		return checker.LoadBaseline(s.resolve(c.String("baseline")))
	}
	return checker.LoadBaseline(s.config.Baseline)
}

// writeBaseline accepts the present findings, and saves them at name.
func (s *invocation) writeBaseline(ctx context.Context, checker *workspace.Checker, locations []bundle.Location, name string) error {
	accepted, err := checker.Rebaseline(ctx, name, locations, s.results(ctx, checker, locations))
	switch {
	case err != nil:
		return err
	case s.code == exitFailure:
		return errors.New("the baseline was not written, because it would lack what could not be read")
	}
	if err := disk.Save(disk.Native(name), accepted.String()); err != nil {
		return &fs.PathError{Op: "write", Path: name, Err: err}
	}
	s.note("Accepted " + report.Plural(accepted.Len(), "finding") + " in " + s.shown(name) + ".")
	return nil
}
