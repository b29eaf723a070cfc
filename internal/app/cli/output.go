package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/config"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// outputFile returns the file that the report goes to, or "" for stdout.
func outputFile(c *cli.Context) string {
	if c.String("output") == "-" {
		return ""
	}
	return c.String("output")
}

// checkOutput refuses an --output that names one of the files that skillcheck reads.
func (s *invocation) checkOutput(c *cli.Context, locations []bundle.Location) error {
	name := s.resolve(outputFile(c))
	if outputFile(c) == "" || disk.IsStream(disk.Native(name)) {
		return nil
	}
	switch what := s.inputAt(c, name, locations); what {
	case "":
		return nil
	case aBaseline:
		return fmt.Errorf("--output would put a report in place of the baseline %s; --write-baseline brings that up to date", s.shown(name))
	default:
		return fmt.Errorf("--output would put a report in place of %s, %s; give it another name", what, s.shown(name))
	}
}

const aBaseline = "a baseline"

// inputAt says what the file at name is to skillcheck, or "".
func (s *invocation) inputAt(c *cli.Context, name string, locations []bundle.Location) string {
	file := realOr(name)
	isNamed := func(base string) bool {
		return strings.EqualFold(path.Base(name), base) || strings.EqualFold(path.Base(file), base)
	}
	isFlag := func(flag string) bool { return c.String(flag) != "" && realOr(s.resolve(c.String(flag))) == file }
	switch {
	case isNamed(skill.FileName):
		return "a skill"
	case slices.ContainsFunc(config.Names, isNamed), isFlag("config"):
		return "a configuration"
	case s.config.Baseline != "" && realOr(s.config.Baseline) == file, isFlag("baseline"):
		return aBaseline
	}
	// A report may well be kept in a skill, as when that is the whole repository.
	text, err := source.ReadFile(s.fsys, file, 64)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, source.ErrNotRegular) || err == nil && (text == "" || report.IsLintReport(text)) {
		return ""
	}
	if _, err := baseline.Load(s.fsys, file); err == nil {
		return aBaseline
	}
	for _, location := range locations {
		switch {
		case location.Manifest != "" && realOr(path.Join(location.Dir, location.Manifest)) == file:
			return "a manifest"
		case location.Manifest == "" && (disk.Within(location.Dir, name) || disk.Within(realOr(location.Dir), file)):
			return "a file of a skill"
		}
	}
	return ""
}

// realOr returns name with its links followed, or as it is if it leads nowhere.
func realOr(name string) string {
	if resolved, err := disk.Real(name); err == nil {
		return resolved
	}
	return name
}
