package cli

import (
	"errors"
	"io/fs"
	"path"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/report"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// loadBaseline returns nil if the run has none.
func (s *session) loadBaseline(c *cli.Context) (*baseline.Baseline, error) {
	name := s.config.Baseline
	if c.IsSet("baseline") {
		name = s.resolve(c.String("baseline"))
	}
	if name == "" || c.Bool("no-baseline") || c.IsSet("write-baseline") {
		return nil, nil
	}
	return baseline.Load(s.fsys, name)
}

// writeBaseline keeps what an existing file accepts for skills that this run does not check.
func (s *session) writeBaseline(c *cli.Context, linter *lint.Linter, locations []bundle.Location) error {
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
	accepted.Forget(func(folder string) bool {
		entries, err := fs.ReadDir(s.fsys, folder)
		return checked[folder] || err != nil || listings[folder] && bundle.SkillFile(entries) == nil
	})
	for result := range s.results(c.Context, linter, locations) {
		accepted.Accept(result.Findings)
	}
	if err := s.save(name, accepted.String()); err != nil {
		return err
	}
	s.note("Accepted " + report.Plural(accepted.Len(), "finding") + " in " + s.shown(name) + ".")
	return nil
}
