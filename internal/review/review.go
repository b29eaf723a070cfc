// Package review says what a change does to a repository's skills: what it adds and costs, and what it breaks.
package review

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/review/git"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// Options say what to compare. Paths are those of a disk.FS.
type Options struct {
	// Workspace is the working tree. Its configuration holds for the base too, so that a new setting is not taken for a new fault.
	Workspace workspace.Workspace
	Flags     lint.Options
	// Baseline may be nil.
	Baseline *baseline.Baseline
	Base     string
	// Staged compares what would be committed, and not the working tree.
	Staged bool
	// Paths narrow the report. The comparison itself follows renames across the repository.
	Paths []string
	// Catalog says which runtimes list a skill, and which skills are listed together.
	Catalog catalog.Options
}

// comparison is one call of Compare.
type comparison struct {
	Options
	ctx           context.Context
	repository    *git.Repository
	changes       []git.Change
	dropped       map[string]bool     // as in git.Base
	links         map[string][]string // by the real path that they lead to
	before, after *side
	// pairs are all that is compared: what the change touches, what it may have broken, and their neighbours.
	pairs []*pair
	// lapsed counts the old findings that the baseline accepted, and now fails to recognise.
	lapsed int
	report *Report
}

// Compare sets the working tree beside its merge base with options.Base.
func Compare(ctx context.Context, options Options) (*Report, error) {
	repository, err := git.Open(ctx, options.Workspace.Dir)
	if err != nil {
		return nil, err
	}
	commit, err := repository.MergeBase(options.Base)
	if err != nil {
		return nil, err
	}
	now := git.Disk(new(disk.FS))
	if repository.Staged = options.Staged; options.Staged {
		index, err := repository.Index(now)
		if err != nil {
			return nil, err
		}
		defer index.Close()
		now = index
	}
	report, err := compareWith(ctx, options, repository, commit, now)
	if err != nil || len(report.Results) == 0 {
		return report, err
	}
	// The commit that ends a merge has two parents, and is not to blame for a finding that either has.
	if merging := repository.MergingInto(options.Base); merging != "" {
		other, err := compareWith(ctx, options, repository, merging, now)
		if err != nil {
			return nil, err
		}
		report.keepFindingsOf(other)
	}
	return report, nil
}

func compareWith(ctx context.Context, options Options, repository *git.Repository, commit string, now git.Disk) (*Report, error) {
	base, err := repository.At(commit, now)
	if err != nil {
		return nil, err
	}
	defer base.Close()
	options.Workspace.FS = now
	c := &comparison{Options: options, ctx: ctx, repository: repository, changes: base.Changes(), dropped: base.Dropped, report: &Report{Base: options.Base, Commit: commit}}
	if err := c.resolvePaths(base); err != nil {
		return nil, err
	}
	for _, submodule := range base.Unread {
		c.note(NotCompared, submodule, "this submodule lacks the base's commit, so its skills are not compared; run git fetch in it")
	}
	if len(c.changes) > 0 {
		err = c.run(base)
	}
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case base.Incomplete():
		return nil, fmt.Errorf("this clone lacks some files of the base, as a partial clone does, and diff fetches nothing; run git diff --stat %.12s once to get them", commit)
	}
	slices.SortStableFunc(c.report.Notes, func(a, b Note) int { return slices.Index(noteOrder, a.Kind) - slices.Index(noteOrder, b.Kind) })
	return c.report, err
}

func (c *comparison) run(base fs.FS) error {
	if err := c.findSides(base); err != nil {
		return err
	}
	if err := c.pairTouched(); err != nil {
		return err
	}
	c.loadEntries()
	gone := c.goneNames()
	mentioning, err := c.pairDependants(gone)
	if err != nil {
		return err
	}
	c.tellRemovedFiles()
	if err := c.lint(); err != nil {
		return err
	}
	slices.SortFunc(c.pairs, func(a, b *pair) int {
		return cmp.Or(strings.Compare(a.latest().Dir+"/", b.latest().Dir+"/"), strings.Compare(a.latest().Manifest, b.latest().Manifest))
	})
	c.compareFindings()
	c.reportMentions(gone, mentioning)
	c.reportFindings()
	c.reportSkills()
	c.reportListings()
	c.noteOffers()
	c.noteWording()
	c.noteHookFiles()
	c.noteSettings()
	return nil
}

// resolvePaths checks the user's paths, and adds where their links lead. A path may be one that only the base has.
func (c *comparison) resolvePaths(base fs.FS) error {
	for _, name := range c.Paths {
		if _, err := fs.Lstat(c.Workspace.FS, name); err != nil {
			if _, gone := fs.Lstat(base, name); gone != nil {
				return &fs.PathError{Op: "read", Path: name, Err: disk.Cause(err)}
			}
		}
		if !overlaps(c.repository.Root, name) {
			return fmt.Errorf("%s is outside the working folder's repository; run diff in the repository that holds it", c.shown(name))
		}
		if resolved, err := disk.Real(name); err == nil && resolved != name {
			c.Paths = append(slices.Clip(c.Paths), resolved)
		}
	}
	return nil
}

func overlaps(a, b string) bool { return disk.Within(a, b) || disk.Within(b, a) }

// isAsked reports whether the user's paths select a file or folder.
func (c *comparison) isAsked(name string) bool {
	return slices.ContainsFunc(c.Paths, func(asked string) bool { return overlaps(asked, name) })
}

func (c *comparison) shown(name string) string { return disk.Relative(c.Workspace.Dir, name) }

func (c *comparison) note(kind NoteKind, name, text string) {
	c.report.Notes = append(c.report.Notes, Note{kind, c.shown(name), text})
}
