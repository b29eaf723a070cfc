// Package review says what a change does to a repository's skills: what it adds and costs, and what it breaks.
package review

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/review/git"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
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
	// Entries says how each runtime lists the skills at locations, with a skill's first target first.
	Entries func(locations []bundle.Location) []Entry
}

// Entry is one skill as one runtime lists it.
type Entry struct {
	Dir    string
	Target *profile.Profile
	View   profile.View
	Offer  profile.Offer
	// Tokens is what it adds to the listing.
	Tokens int
}

// Cost is a skill's size in tokens.
type Cost struct{ Listing, Body int }

// Report is what a change does. Its paths start at the working folder, but for those in Results.
type Report struct {
	// Base is the name that the user gave, and Commit the merge base with it.
	Base, Commit string
	Skills       []Skill
	Listings     []Listing
	// Results hold the findings that the base lacks.
	Results          []lint.Result
	Mended, Accepted int
	Notes            []Note
	// Failures are what the change has made unreadable.
	Failures []error
}

// Change is what happened to a skill.
type Change string

// The changes, in the order in which they are summed up.
const (
	Added   Change = "added"
	Removed Change = "removed"
	Renamed Change = "renamed"
	Changed Change = "changed"
)

// Skill is one that the change touches.
type Skill struct {
	Path, From    string // of SKILL.md; From is set for a rename
	Name          string
	Change        Change
	Before, After Cost // zero on the side that lacks it
}

// Listing is the skills that are offered together with one that the change touches.
type Listing struct {
	Dir           string
	Before, After Total
}

// Total is what a listing adds to every request.
type Total struct{ Skills, Tokens int }

// Note is something that fails no run, and that a reviewer should look at twice.
type Note struct {
	Kind NoteKind
	Path string
	Text string
}

// NoteKind is what a note is about. Its values are part of the JSON.
type NoteKind string

// The kinds of note.
const (
	NotOffered   NoteKind = "not-offered"
	NewScript    NoteKind = "script"
	WiderTools   NoteKind = "allowed-tools"
	NewHook      NoteKind = "hook"
	WorkflowCall NoteKind = "workflow"
	Growth       NoteKind = "growth"
	Wording      NoteKind = "wording"
	Silencing    NoteKind = "settings"
	NotCompared  NoteKind = "not-compared"
)

var noteOrder = []NoteKind{NotCompared, NotOffered, NewHook, WiderTools, NewScript, WorkflowCall, Silencing, Wording, Growth}

// comparison is one call of Compare.
type comparison struct {
	Options
	ctx           context.Context
	repository    *git.Repository
	changes       []git.Change
	links         map[string][]string // by the real path that they lead to
	before, after *side
	// pairs are all that is compared: what the change touches, what it may have broken, and their neighbours.
	pairs  []*pair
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
	now := git.Disk(new(listedOnce))
	if repository.Staged = options.Staged; options.Staged {
		index, err := repository.Index(now)
		if err != nil {
			return nil, err
		}
		defer index.Close()
		now = index
	}
	options.Workspace.FS = now
	base, err := repository.At(commit, now)
	if err != nil {
		return nil, err
	}
	defer base.Close()
	c := &comparison{Options: options, ctx: ctx, repository: repository, changes: base.Changes(), report: &Report{Base: options.Base, Commit: commit}}
	if err := c.checkPaths(base); err != nil {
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
	if err := c.lint(); err != nil {
		return err
	}
	c.compareFindings()
	c.reportMentions(gone, mentioning)
	c.reportFindings()
	c.reportSkills()
	c.reportListings()
	c.noteOffers()
	c.noteWording()
	c.noteOtherFiles()
	return nil
}

// checkPaths takes a path that only the base has, since a removed skill is a fair thing to ask about.
func (c *comparison) checkPaths(base fs.FS) error {
	for _, name := range c.Paths {
		if _, err := fs.Lstat(c.Workspace.FS, name); err != nil {
			if _, gone := fs.Lstat(base, name); gone != nil {
				return &fs.PathError{Op: "read", Path: name, Err: disk.Cause(err)}
			}
		}
		if !overlaps(c.repository.Root, name) {
			return fmt.Errorf("%s is outside the working folder's repository; run diff in the repository that holds it", c.shown(name))
		}
	}
	for _, name := range c.Paths {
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
