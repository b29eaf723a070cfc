package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

func runtimeConfigFlag() cli.Flag {
	return &cli.StringFlag{Name: "runtime-config", Usage: "with --target abhed and no root, take the folders from Abhed's settings in `FILE`", TakesFile: true}
}

func (s *invocation) listCommand() *cli.Command {
	return &cli.Command{
		Name: "list", Usage: "show what a runtime would load, as it reads it", ArgsUsage: "[roots]",
		Description: "Several roots are joined in the runtime's override order.\n\nExamples:\n" +
			"   skillcheck list --target gemihub skills\n" +
			"   skillcheck list --target abhed\n" +
			"   skillcheck list --target claude-code --format prompt ~/.claude/skills .claude/skills",
		Flags:  searchFlags(formatFlag("text", "json", "prompt"), runtimeConfigFlag()),
		Action: s.list,
	}
}

func (s *invocation) list(c *cli.Context) error {
	entries, err := s.catalog(c, c.Args().Slice(), func(catalog.Entry) bool { return false })
	if err != nil {
		return err
	}
	switch c.String("format") {
	case "json":
		return report.CatalogJSON(s.out, entries)
	case "prompt":
		s.printPrompts(entries)
	default:
		s.print(report.CatalogText(entries, len(s.targetsFor(bundle.Location{Dir: s.workingDir})) > 1, s.style()))
	}
	return nil
}

func (s *invocation) printPrompts(entries []catalog.Entry) {
	var targets []*profile.Profile
	views := map[string][]profile.View{}
	for _, e := range entries {
		if !e.Loaded() {
			s.note(e.Path + " is left out: " + report.Reason(e))
			continue
		}
		if views[e.Profile.Name] == nil {
			targets = append(targets, e.Profile)
		}
		views[e.Profile.Name] = append(views[e.Profile.Name], e.View)
	}
	for _, target := range targets {
		if len(targets) > 1 {
			s.note("The listing for " + target.Name + " (--target shows all the skills as one runtime lists them):")
		}
		s.print(report.VisibleLines(target.Listing(views[target.Name])))
		if target.Prompt.HasParagraph {
			s.note(target.Title + " adds a fixed paragraph of its own, which is left out here.")
		}
	}
}

// catalog loads the skills under the roots named by args. It keeps the body only of those that wanted picks.
func (s *invocation) catalog(c *cli.Context, args []string, wanted func(catalog.Entry) bool) ([]catalog.Entry, error) {
	if err := s.open(c); err != nil {
		return nil, err
	}
	roots, err := s.roots(c, args)
	if err != nil || len(roots) == 0 {
		return nil, err
	}
	var entries []catalog.Entry
	seen := map[string]bool{}
	for index, root := range roots {
		locations := slices.DeleteFunc(s.search([]string{root.Dir}, discover.Options{AsRuntime: true}), func(location bundle.Location) bool {
			resolved, err := disk.Real(location.Dir)
			again := err == nil && seen[resolved]
			seen[resolved] = true
			return again
		})
		for found, err := range ordered.Map(c.Context, slices.Values(locations), dirOf, func(location bundle.Location) ([]catalog.Entry, error) {
			return s.entries(location, roots, index, wanted)
		}) {
			if entries = append(entries, found...); err != nil {
				s.fail(err)
			}
		}
	}
	catalog.Override(entries, s.resolve("~"))
	for i := range entries {
		if entries[i].Path = s.shown(entries[i].Path); entries[i].OverriddenBy != "" {
			entries[i].OverriddenBy = s.shown(entries[i].OverriddenBy)
		}
	}
	return entries, s.needSome(c, len(entries))
}

// entries reads one skill as each named target does, or under auto as its first.
func (s *invocation) entries(location bundle.Location, roots []catalog.Root, index int, wanted func(catalog.Entry) bool) ([]catalog.Entry, error) {
	opened, err := skill.Open(location)
	if err != nil {
		return nil, err
	}
	targets := s.choiceFor(location).For(opened)
	var entries []catalog.Entry
	for _, target := range targets[:min(len(targets), max(1, len(s.targetsFor(location))))] {
		entry := catalog.Read(opened, target, roots, index)
		if !wanted(entry) {
			entry.View.Body = ""
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// roots returns the folders named by args, or else the target's own, or else the working folder.
func (s *invocation) roots(c *cli.Context, args []string) ([]catalog.Root, error) {
	var roots []catalog.Root
	for _, arg := range args {
		roots = append(roots, catalog.Root{Dir: s.resolve(arg)})
	}
	machine := profile.Machine{Home: disk.Native(s.resolve("~")), ReadFile: os.ReadFile}
	if name := c.String("runtime-config"); name != "" {
		machine.Config = disk.Native(s.resolve(name))
	}
	target := s.choiceFor(bundle.Location{Dir: s.workingDir}).Only()
	if len(args) > 0 || target == nil || !target.HasRoots() {
		if machine.Config != "" {
			return nil, errors.New("--runtime-config needs --target abhed, and no root")
		}
		if len(roots) == 0 {
			roots = []catalog.Root{{Dir: s.workingDir}}
		}
		return roots, nil
	}
	dirs, err := target.Roots(machine)
	if err != nil || len(dirs) == 0 {
		if err == nil {
			s.note(target.Title + "'s settings switch skills off, so it loads none.")
		}
		return nil, err
	}
	for _, dir := range dirs {
		if _, err := fs.Stat(s.fsys, s.resolve(dir)); err == nil {
			roots = append(roots, catalog.Root{Dir: s.resolve(dir), Exact: true})
		} else {
			s.note(dir + " is not there, and " + target.Title + " passes over it silently.")
		}
	}
	if len(roots) == 0 && !c.Bool("allow-empty") {
		return nil, fmt.Errorf("no skill found: %s looks in %s; name a folder to look elsewhere", target.Title, strings.Join(dirs, " and "))
	}
	return roots, nil
}
