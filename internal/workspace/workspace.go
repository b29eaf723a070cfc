// Package workspace is the one way from a user's folders to findings, for the command line and the editor:
// the configuration, the search for skills, the linter and the baseline.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/shelf"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/config"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// Workspace is a working folder and its configuration. Paths are those of a disk.FS, or of a file system laid over one.
type Workspace struct {
	FS     fs.FS
	Dir    string
	Config *config.Config
}

// Open reads the configuration in configFile or, if that is "", the nearest at or above dir.
func Open(fsys fs.FS, dir, configFile string) (Workspace, error) {
	w, err := Workspace{FS: fsys, Dir: dir}, error(nil)
	if configFile != "" {
		w.Config, err = config.Load(fsys, configFile)
	} else {
		w.Config, err = config.Find(fsys, dir)
	}
	return w, err
}

// ListingFolder returns the folder of the skills that a value of lint.Options.Listing installs together with skill, or "" to go by the target.
func (w Workspace) ListingFolder(listing string, skill bundle.Location) string {
	switch listing {
	case lint.ListingPerSkill:
		return skill.Dir
	case lint.ListingPerRepository:
		return cmp.Or(skill.Repository, w.Config.Dir(), w.Dir)
	}
	return ""
}

// Checker checks a workspace's skills.
type Checker struct {
	Workspace
	Linter *lint.Linter
	// Baseline holds the accepted findings. It may be nil.
	Baseline *baseline.Baseline

	// Named are the folders that the user named. A skill on a shelf inside one, such as tests/fixtures, gets only info.
	Named map[string]bool

	flags lint.Options
}

// Checker lays flags over the configuration and all its overrides. It has no baseline yet.
func (w Workspace) Checker(flags lint.Options) (*Checker, error) {
	options := w.Config.Options
	options.Overrides = append(slices.Clip(options.Overrides), lint.Override{Options: flags})
	linter, err := lint.New(options)
	return &Checker{Workspace: w, Linter: linter, flags: flags}, err
}

// LoadBaseline reads the baseline at name. An empty name is none.
func (c *Checker) LoadBaseline(name string) (err error) {
	if name == "" {
		return nil
	}
	if c.Baseline, err = baseline.Load(c.FS, name); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no baseline %s; make it with skillcheck lint --write-baseline %[1]s", disk.Relative(c.Dir, name))
	}
	return err
}

// Find returns the skills and manifests that paths select, with the neighbours that share a listing with them, and what could not be read.
func (c *Checker) Find(paths []string) ([]bundle.Location, []error) {
	options := discover.Options{WorkingDir: c.Dir, Exclude: c.Config.Excludes}
	for _, target := range runtimes.All() {
		options.Manifests = append(options.Manifests, target.Manifests...)
	}
	if c.needsNeighbours() {
		options.ListingOf = c.listingOf
	}
	return discover.Find(c.FS, paths, options)
}

func (c *Checker) needsNeighbours() bool {
	return slices.ContainsFunc(rules.All(), func(rule rules.Rule) bool {
		return rule.Engine.CheckListing != nil && c.Runs(rule.ID)
	})
}

// Runs reports whether the flags leave a rule on.
func (c *Checker) Runs(rule string) bool {
	return c.flags.Rules[rule] != rules.Off && (len(c.flags.Only) == 0 || slices.Contains(c.flags.Only, rule))
}

// listingOf returns a folder that holds the skills that may be listed with skill. The linter then groups them by target.
func (c *Checker) listingOf(skill bundle.Location) string {
	options := c.Config.OptionsFor(skill.Dir + "/SKILL.md")
	if folder := c.ListingFolder(cmp.Or(c.flags.Listing, options.Listing), skill); folder != "" {
		return folder
	}
	parent := path.Dir(skill.Dir)
	if root := runtimes.RootOf(skill.Dir); root != "" || path.Base(parent) == "skills" {
		return cmp.Or(root, parent)
	}
	// A plugin may be a whole repository, which is too much to search for one skill's sake.
	isShipped := func(target *profile.Profile) bool {
		return target.Plugins.Ship(bundle.Open(skill)).Status == plugin.Loads
	}
	if at := strings.LastIndex(skill.Dir, "/skills/"); at >= 0 && (len(c.flags.Targets)+len(options.Targets) > 0 || slices.ContainsFunc(runtimes.All(), isShipped)) {
		return skill.Dir[:at+len("/skills")]
	}
	return parent
}

// Result is one skill's or manifest's findings, less those that the baseline accepts.
type Result struct {
	lint.Result
	baseline.Tally
	// HasFix is true if some finding has a fix, even one that is accepted.
	HasFix bool
	// Shelf is the folder that keeps the skill from a full check, from the edition that leaves findings out there.
	Shelf string
}

// Run checks locations, and yields the results and failures in their order.
func (c *Checker) Run(ctx context.Context, locations iter.Seq[bundle.Location]) iter.Seq2[Result, error] {
	inputs := func(yield func(lint.Input) bool) {
		for location := range locations {
			if !yield(c.Input(location)) {
				return
			}
		}
	}
	return func(yield func(Result, error) bool) {
		for found, err := range c.Linter.Run(ctx, inputs) {
			result := Result{Result: found, HasFix: slices.ContainsFunc(found.Findings, func(f lint.Finding) bool { return f.Fix != nil })}
			if found.Path != "" && cmp.Or(c.flags.Edition, c.Config.Options.Edition) >= 2 {
				result.Shelf = c.shelfOf(found.Dir)
			}
			if c.Baseline != nil {
				result.Findings, result.Tally = c.Baseline.Sift(found.Findings)
			}
			if !yield(result, err) {
				return
			}
		}
	}
}

// Input returns a location that a search found as the linter takes it.
func (c *Checker) Input(l bundle.Location) lint.Input {
	return lint.Input{
		FS: l.FS, Dir: l.Dir, Aliases: l.Aliases, Manifest: l.Manifest, Repository: l.Repository,
		Outside: l.Outside, Ignored: l.Ignored, Removed: l.Removed, ContextOnly: l.ContextOnly, Shelf: c.shelfOf,
	}
}

// shelfOf looks for a shelf from the working folder, or from a folder that the user named, so that naming a shelf has it checked in full.
func (c *Checker) shelfOf(dir string) string {
	for from := dir; ; from = path.Dir(from) {
		if from == c.Dir || c.Named[from] {
			return shelf.Of(from, disk.Relative(from, dir))
		}
		if from == path.Dir(from) {
			return ""
		}
	}
}
