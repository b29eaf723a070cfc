package cli

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

func (s *invocation) showCommand() *cli.Command {
	return &cli.Command{
		Name: "show", Usage: "print what the model gets when it picks a skill", ArgsUsage: "NAME [roots]",
		Description: "NAME is the skill's name, or its folder's name or path.\n\nExamples:\n" +
			"   skillcheck show trip\n" +
			"   skillcheck show incident-report --target abhed",
		Flags:  searchFlags(runtimeConfigFlag()),
		Action: s.show,
	}
}

func (s *invocation) show(c *cli.Context) error {
	name := c.Args().First()
	if name == "" {
		return errors.New("show needs the name of a skill; skillcheck list gives them")
	}
	named := func(e catalog.Entry) bool {
		return e.View.ID == name || e.View.Label == name || e.Name() == name || path.Base(e.Dir) == name || e.Dir == s.resolve(name)
	}
	entries, err := s.catalog(c, c.Args().Tail(), catalog.Options{KeepBody: named})
	if err != nil {
		return err
	}
	var names []string
	for _, e := range entries {
		names = append(names, e.View.Label)
	}
	matches := slices.DeleteFunc(entries, func(e catalog.Entry) bool { return !named(e) })
	if len(matches) == 0 {
		return fmt.Errorf("no skill is called %q%s; skillcheck list gives them", name, suggest.Hint(name, names))
	}
	chosen := slices.IndexFunc(matches, catalog.Entry.Loaded)
	if chosen < 0 {
		s.note(matches[0].Path + " is not loaded by " + matches[0].Profile.Name + ", so the model gets nothing: " + matches[0].Offer.Reason)
		s.raise(exitFindings)
		return nil
	}
	s.deliver(matches[chosen])
	for _, other := range matches[chosen+1:] {
		if other.Loaded() {
			s.note(other.Path + " on " + other.Profile.Name + " has that name too; name its root or target to see it.")
		}
	}
	return nil
}

// deliver prints the model's text, and notes what its folder variables stand for.
func (s *invocation) deliver(e catalog.Entry) {
	dir := disk.Native(e.Dir)
	s.print(report.VisibleLines(strings.TrimRight(e.Profile.Deliver(e.View, dir), "\r\n")) + "\n")
	s.note("This is " + e.Path + " as " + e.Profile.Name + " delivers it. Its folder is " + dir + ".")
	var filled profile.Variables
	if e.Profile.Variables != nil {
		filled = *e.Profile.Variables
	}
	if len(filled.Folder) > 0 {
		s.note("That folder is meant by " + strings.Join(filled.Folder, " and ") + ".")
	}
	var told []string
	for _, span := range scan.FolderVariables(e.View.Body, runtimes.VariablePrefixes()...) {
		if variable := span.Of(e.View.Body); !filled.Has(variable) && !slices.Contains(told, variable) {
			told = append(told, variable)
			s.note(variable + " stays as it is: nothing tells the model what it stands for.")
		}
	}
	if !e.Offer.Shown() {
		s.note("The model is not told of this skill: " + e.Offer.Reason + ".")
	}
}
