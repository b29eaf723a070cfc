package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/migrate"
)

func (s *invocation) migrateCommand() *cli.Command {
	return &cli.Command{
		Name: "migrate", Usage: "move legacy workflow lists into a skill-capabilities block, and work out their inputs", ArgsUsage: "[paths]",
		Description: "With no flag it prints a diff and writes nothing.\n\nExamples:\n" +
			"   skillcheck migrate skills\n" +
			"   skillcheck migrate skills --write\n" +
			"   skillcheck migrate --check",
		Flags: searchFlags(
			switchFlag("write", "make the changes"),
			switchFlag("check", "exit 1 if anything would change"),
			switchFlag("add-undeclared", "also declare workflow files that nothing declares, which switches them on"),
			formatFlag("text", "json"),
		),
		Action: s.migrate,
	}
}

func (s *invocation) migrate(c *cli.Context) error {
	if err := exclusive(c, "write", "check"); err != nil {
		return err
	}
	locations, err := s.find(c)
	if err != nil {
		return err
	}
	ctx, stop := finishWrites(c.Context, c.Bool("write"))
	defer stop()
	write, addUndeclared, asJSON := c.Bool("write"), c.Bool("add-undeclared"), c.String("format") == "json"
	var document report.Migrations
	if asJSON {
		document = report.NewMigrations(s.out)
	}
	counts := map[migrate.Status]int{}
	migrateOne := func(location bundle.Location) (migrate.Result, error) {
		return migrate.Skill(location.FS, location.Dir, migrate.Options{
			Targets: s.targetsFor(location), AddUndeclared: addUndeclared, Outside: location.Outside, Ignored: location.Ignored,
		})
	}
	shared := s.sharingAmong(locations, func(location bundle.Location) []lint.Change {
		if result, _ := migrateOne(location); result.Status == migrate.Changed { // a failure is reported in the skill's own turn
			return []lint.Change{changeOf(result)}
		}
		return nil
	})
	s.startProgress(len(locations))
	next := 0
	for result, err := range ordered.Map(ctx, slices.Values(locations), dirOf, migrateOne) {
		if s.progress.step(); ctx.Err() != nil {
			return ctx.Err()
		}
		if write && result.Path != "" && s.isRepeat(result.Path) {
			result, err = migrateOne(locations[next]) // it may have been read before the other skill's change was written
		}
		next++
		if err != nil {
			s.fail(err)
		}
		if result.Path == "" {
			continue
		}
		result = s.writeOrShow(result, shared, write, asJSON)
		if counts[result.Status]++; asJSON {
			document.Add(result)
		}
		s.noteLeftovers(result)
	}
	if counts[migrate.Changed] > 0 && c.Bool("check") {
		s.raise(exitFindings)
	}
	if asJSON {
		return document.Close()
	}
	s.note(migrationSummary(counts, write))
	return nil
}

func changeOf(result migrate.Result) lint.Change {
	return lint.Change{Path: result.Path, Before: result.Before, After: result.After}
}

// writeOrShow writes a skill's change or shows it as a diff, and returns the result as it is to be reported.
func (s *invocation) writeOrShow(result migrate.Result, shared sharing, write, quiet bool) migrate.Result {
	change := changeOf(result)
	if result.Path = s.shown(result.Path); result.Status != migrate.Changed {
		return result
	}
	switch last, err := shared.settle(change); {
	case err != nil:
		result.Status, result.Reason = migrate.Refused, err.Error()
	case write && !s.write(change):
		result.Status, result.Reason = migrate.Refused, "it could not be written"
	case write && !quiet:
		s.print(migratedLines(result))
	case !quiet && !s.isRepeat(change.Path):
		change.After = last
		s.printDiff(change)
	}
	return result
}

func migratedLines(result migrate.Result) string {
	lines := "migrated " + report.Visible(result.Path) + "\n"
	for _, workflow := range result.Workflows {
		if workflow.InputVariables != nil {
			lines += "  " + report.Visible(workflow.Path+": ["+strings.Join(workflow.InputVariables, ", ")+"]") + "\n"
		}
	}
	return lines
}

func (s *invocation) noteLeftovers(result migrate.Result) {
	if result.Status == migrate.Refused {
		s.note(result.Path + ": not migrated: " + result.Reason)
		s.raise(exitFindings)
		return
	}
	for _, reason := range result.Unfinished {
		s.note(result.Path + ": " + reason)
		s.raise(exitFindings)
	}
	for _, note := range result.Notes {
		s.note(result.Path + ": " + note)
	}
	for _, name := range result.Undeclared {
		s.note(result.Path + ": nothing declares " + name + ", so it is never run; --add-undeclared declares it")
	}
}

func migrationSummary(counts map[migrate.Status]int, written bool) string {
	changed := report.Plural(counts[migrate.Changed], "skill")
	line := changed + " would change"
	if written {
		line = changed + " migrated"
	}
	line += fmt.Sprintf(", %d unchanged, %d refused.", counts[migrate.Unchanged], counts[migrate.Refused])
	if !written && counts[migrate.Changed] > 0 {
		line += " Add --write to make the changes."
	}
	return line
}
