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
			"   skillcheck list --matrix\n" +
			"   skillcheck list --target gemihub skills\n" +
			"   skillcheck list --target abhed\n" +
			"   skillcheck list --target claude-code --format prompt ~/.claude/skills .claude/skills",
		Flags: searchFlags(formatFlag("text", "json", "prompt"), runtimeConfigFlag(),
			&cli.BoolFlag{Name: "matrix", Usage: "show each skill on each target: whole, cut, name only, hidden or dropped"}),
		Action: s.list,
	}
}

func (s *invocation) list(c *cli.Context) error {
	var options catalog.Options
	if c.Bool("matrix") {
		if c.String("format") == "prompt" {
			return errors.New("--matrix has no prompt form; use --format text or json")
		}
		options.Targets = s.matrixTargets
	}
	entries, err := s.catalog(c, c.Args().Slice(), options)
	switch {
	case err != nil:
		return err
	case c.String("format") == "json":
		return report.CatalogJSON(s.out, entries)
	case c.String("format") == "prompt":
		s.printPrompts(entries)
	case c.Bool("matrix") && len(entries) > 0:
		s.print(report.CatalogMatrix(entries, s.style()))
	default:
		s.print(report.CatalogText(entries, len(s.targetsFor(bundle.Location{Dir: s.workingDir})) > 1, s.style()))
	}
	return nil
}

// matrixTargets are those that were named, or else the agents and whatever else the skill is meant for.
func (s *invocation) matrixTargets(opened *skill.Skill) []*profile.Profile {
	return s.choiceFor(opened.Folder.Location).WithAgents().For(opened)
}

func (s *invocation) printPrompts(entries []catalog.Entry) {
	for _, e := range entries {
		if !e.Offer.Shown() {
			s.note(e.Path + " is left out: " + e.Offer.Reason)
		}
	}
	listings := slices.DeleteFunc(catalog.Listings(entries), func(l catalog.Listing) bool { return !slices.ContainsFunc(l.Entries, (*catalog.Entry).Loaded) })
	for _, listing := range listings {
		if len(listings) > 1 {
			s.note("The listing of " + s.shown(listing.Dir) + " on " + listing.Target.Name + " (name several roots and one --target to join them):")
		}
		s.print(report.VisibleLines(listing.Target.Listing(listing.Views())))
		if listing.Target.Prompt.HasParagraph {
			s.note(listing.Target.Title + " adds a fixed paragraph of its own, which is left out here.")
		}
	}
}

// catalog loads the skills under the roots named by args, with their paths as they are shown.
// Under auto a skill is read as its first target reads it, unless options says otherwise.
func (s *invocation) catalog(c *cli.Context, args []string, options catalog.Options) ([]catalog.Entry, error) {
	if err := s.open(c); err != nil {
		return nil, err
	}
	roots, err := s.roots(c, args)
	if err != nil || len(roots) == 0 {
		return nil, err
	}
	var locations []bundle.Location
	seen := map[string]bool{}
	for _, root := range roots {
		for _, location := range s.search([]string{root.Dir}, discover.Options{AsRuntime: true}) {
			if resolved, err := disk.Real(location.Dir); err != nil || !seen[resolved] {
				seen[resolved], locations = true, append(locations, s.withNearbyLinks(location))
			}
		}
	}
	options.Roots, options.Home = roots, s.resolve("~")
	if options.Targets == nil {
		options.Targets = s.namedOrFirstTarget
	}
	options.Shown, options.ListingOf = s.shown, s.configuredListing
	entries, failures := catalog.Load(c.Context, locations, options)
	s.failAll(failures)
	return entries, s.needSome(c, len(entries))
}

// withNearbyLinks lets a SKILL.md be a link to a Markdown file anywhere below the working folder, since a root is often only a part of its project.
func (s *invocation) withNearbyLinks(location bundle.Location) bundle.Location {
	if outside := location.Outside; outside != nil {
		location.Outside = func(name string) bool {
			if !outside(name) {
				return false
			}
			resolved, err := disk.Real(name)
			return err != nil || !skill.IsMarkdown(resolved) || !disk.Within(s.workingDir, resolved)
		}
	}
	return location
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
	if len(args) > 0 || target == nil || target.Search.Roots == nil {
		if machine.Config != "" {
			return nil, errors.New("--runtime-config needs --target abhed, and no root")
		}
		if len(roots) == 0 {
			roots = []catalog.Root{{Dir: s.workingDir}}
		}
		return roots, nil
	}
	dirs, err := target.Search.Roots(machine)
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
