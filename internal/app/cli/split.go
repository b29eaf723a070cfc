package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/review/split"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

func (s *invocation) splitCommand() *cli.Command {
	return &cli.Command{
		Name: "split", Usage: "move a section of a long body to references/", ArgsUsage: "SKILL",
		Description: "SKILL is a skill's folder, its SKILL.md, or the folder's name. The section moves with its subsections,\n" +
			"links are mended, and the heading stays with a pointer. Without --write the diff is printed.\n\nExamples:\n" +
			"   skillcheck split skills/trip --section Fares\n" +
			"   skillcheck split skills/trip --section \"Night trains\" --to trains.md --write",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "section", Usage: "move the section under `HEADING`"},
			limitFlag("line", "of several headings with that text, take the one on line `N`", "any"),
			&cli.StringFlag{Name: "to", Usage: "call the new file `NAME`", DefaultText: "after the heading"},
			switchFlag("write", "change the files"),
		},
		Action: s.split,
	}
}

func (s *invocation) split(c *cli.Context) error {
	if c.NArg() != 1 || c.String("section") == "" {
		return errors.New("split needs one skill and a heading, as in skillcheck split skills/trip --section Fares")
	}
	if err := s.open(c); err != nil {
		return err
	}
	subject, err := s.skillToSplit(c.Args().First())
	if err != nil {
		return err
	}
	plan, err := split.New(subject, split.Request{Heading: c.String("section"), Line: c.Int("line"), File: c.String("to")})
	if err != nil {
		return fmt.Errorf("%s: %w", s.shown(subject.Path()), err)
	}
	var changes []lint.Change
	for _, file := range append([]split.File{plan.Reference}, plan.Edited...) {
		changes = append(changes, lint.Change{Path: path.Join(subject.Folder.Dir, file.Path), Before: file.Before, After: file.After})
	}
	costs := fmt.Sprintf("from %d to %d tokens", plan.TokensBefore, plan.TokensAfter)
	if !c.Bool("write") {
		for _, change := range changes {
			s.printDiff(change)
		}
		s.note("With --write the body would go " + costs + ".")
		return nil
	}
	_, stop := finishWrites(c.Context, true)
	defer stop()
	if err := writeTogether(changes[0], changes[1:]); err != nil {
		return err
	}
	s.note("Moved the section to " + s.shown(changes[0].Path) + ". The body went " + costs + ".")
	for _, leftover := range plan.Leftovers {
		s.note(leftover)
	}
	return nil
}

// skillToSplit opens the skill at a path or, if there is no such path, the one whose folder has that name.
func (s *invocation) skillToSplit(arg string) (*skill.Skill, error) {
	dir := s.resolve(arg)
	info, err := os.Stat(disk.Native(dir))
	if err == nil && !info.IsDir() {
		dir = path.Dir(dir)
	} else if err != nil && path.Base(arg) == arg {
		named := s.search([]string{s.workingDir}, discover.Options{Exclude: s.config.Excludes})
		named = slices.DeleteFunc(named, func(l bundle.Location) bool { return path.Base(l.Dir) != arg })
		if len(named) > 1 {
			return nil, fmt.Errorf("both %s and %s have that name; give the path of one", s.shown(named[0].Dir), s.shown(named[1].Dir))
		} else if len(named) == 1 {
			dir = named[0].Dir
		}
	}
	resolved, err := disk.Real(dir)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: dir, Err: disk.Cause(err)}
	}
	subject, err := skill.Open(bundle.Location{FS: new(disk.FS), Dir: resolved})
	if err == nil && !subject.Exists() {
		err = fmt.Errorf("%s has no SKILL.md; name one skill's folder", s.shown(dir))
	}
	return subject, err
}
