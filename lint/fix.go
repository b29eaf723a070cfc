package lint

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/skill/proof"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// mostRounds stops fixes that undo each other. Fixes that touch take a round each.
const mostRounds = 100

// FixOptions adjust Linter.Fix.
type FixOptions struct {
	// Unsafe also makes the fixes that may change what the skill does.
	Unsafe bool
}

// Change is a file's bytes before and after its fixes.
type Change struct {
	Path          string // in the input's FS
	Before, After string
}

// Fix makes a skill's fixes in memory, again and again until none is left, and returns the changed files sorted by path.
// A fix that would break a file, or a safe one that would change what it says, is left out.
// If the fixes do not settle, it returns an error and no changes.
func (l *Linter) Fix(ctx context.Context, input Input, options FixOptions) ([]Change, error) {
	var changes []Change
	err := ordered.Guard(input.Dir, func() (err error) {
		changes, err = l.fix(ctx, input, options)
		return err
	})
	return changes, err
}

func (l *Linter) fix(ctx context.Context, input Input, options FixOptions) ([]Change, error) {
	if input.ContextOnly || input.Manifest != "" {
		return nil, nil
	}
	s, err := open(input, new(bundle.Shared))
	if err != nil || s.LinksOutside() {
		return nil, err
	}
	settings := l.settingsFor(s.Path())
	changes := map[string]Change{}
	wasShown := map[string]bool{} // one fix may make mere advice of another finding, which was promised its own
	for range mostRounds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		found, shown := l.diagnose(s, settings, input.Shelf)
		for _, f := range shown {
			wasShown[f.identity()] = true
		}
		var fixes []*source.Fix
		for _, f := range found {
			if !wasShown[f.identity()] {
				continue
			}
			if fix := f.makeFix(); fix != nil && (options.Unsafe || !fix.Unsafe) {
				fixes = append(fixes, fix)
			}
		}
		round := proof.For(s).Round(fixes)
		if len(round) == 0 {
			return madeChanges(changes), nil
		}
		if s, err = applyFixes(s, round, changes); err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%s: no fix was made to this skill, because they do not settle; this is a bug in skillcheck", s.Path())
}

func (f finding) makeFix() *source.Fix {
	if f.Fix == nil {
		return nil
	}
	if fix := f.Fix(); fix != nil && len(fix.Edits) > 0 {
		return fix
	}
	return nil
}

// offerProven makes the fixes of each rule's first findings, and takes away all others and those that Fix would leave out.
func offerProven(s *skill.Skill, found []finding) {
	if !slices.ContainsFunc(found, func(f finding) bool { return f.Fix != nil }) {
		return
	}
	var fixes []*source.Fix
	var owners []*finding
	seen := map[string]int{}
	for i := range found {
		f := &found[i]
		if f.Fix == nil {
			continue
		}
		if seen[f.rule.ID]++; seen[f.rule.ID] <= mostFixes {
			if fix := f.makeFix(); fix != nil {
				fixes, owners = append(fixes, fix), append(owners, f)
			}
		}
		f.Fix = nil
	}
	proven := proof.For(s).Each(fixes)
	for i, fix := range fixes {
		if proven[fix] {
			owners[i].Fix = analysis.Now(fix)
		}
	}
}

// applyFixes takes the fixes of each file, and returns the skill as it then is.
func applyFixes(s *skill.Skill, round [][]*source.Fix, changes map[string]Change) (*skill.Skill, error) {
	folder := s.Folder
	for _, fixes := range round {
		file := fixes[0].File
		change, seen := changes[file.Path]
		if !seen {
			change = Change{Path: path.Join(folder.Dir, file.Path), Before: file.Text}
		}
		var err error
		if change.After, err = source.ApplyFixes(fixes); err != nil {
			return nil, err
		}
		changes[file.Path], folder = change, folder.WithText(file.Path, change.After)
	}
	return skill.Read(folder)
}

func madeChanges(changes map[string]Change) []Change {
	var made []Change
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		if change := changes[name]; change.After != change.Before {
			made = append(made, change)
		}
	}
	return made
}
