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
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// mostRounds stops fixes that undo each other. Fixes that touch take a round each.
const mostRounds = 100

// FixOptions adjust Linter.Fix.
type FixOptions struct {
	// Unsafe also makes the fixes that may change what the skill does.
	Unsafe bool
}

// Change is a file's text before and after its fixes.
type Change struct {
	Path          string // in the input's FS
	Before, After string
}

// Fix makes a skill's fixes in memory, again and again until none is left, and returns the changed files sorted by path.
// If the fixes do not settle, or would break a file, it returns an error and no changes.
func (l *Linter) Fix(ctx context.Context, input Input, options FixOptions) ([]Change, error) {
	var changes []Change
	err := ordered.Guard(input.Dir, func() (err error) {
		changes, err = l.fix(ctx, input, options)
		return err
	})
	return changes, err
}

func (l *Linter) fix(ctx context.Context, input Input, options FixOptions) ([]Change, error) {
	original, err := open(input, new(bundle.Shared))
	if err != nil || input.ContextOnly || original.LinksOutside() {
		return nil, err
	}
	settings := l.settingsFor(original.Path())
	changes := map[string]Change{}
	s := original
	for range mostRounds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		all := passes(s, settings)
		batch := chooseFixes(l.diagnose(all, settings, findIgnores(s, newPlacer(s))), options)
		if len(batch) == 0 {
			return settled(original, all, changes)
		}
		if s, err = applyFixes(s, batch, changes); err != nil {
			return nil, leftUntouched(original, err.Error())
		}
	}
	return nil, leftUntouched(original, "they do not settle")
}

func leftUntouched(s *skill.Skill, reason string) error {
	return fmt.Errorf("%s: no fix was made to this skill, because %s; this is a bug in skillcheck", s.Path(), reason)
}

// chooseFixes returns, by file, the edits of the fixes that do not touch an earlier one.
func chooseFixes(found []raised, options FixOptions) map[string][]source.Edit {
	const mostPerRound = 500 // each is compared with those before it
	batch := map[string][]source.Edit{}
	taken := map[string][]source.Span{}
	for _, r := range found {
		if r.Fix == nil || len(taken[r.File.Path]) >= mostPerRound {
			continue
		}
		fix := r.Fix()
		if fix == nil || len(fix.Edits) == 0 || fix.File.Decoded() || fix.Unsafe && !options.Unsafe {
			continue
		}
		name, reach := fix.File.Path, fix.Edits[0].Span
		for _, edit := range fix.Edits {
			reach = source.Span{Start: min(reach.Start, edit.Start), End: max(reach.End, edit.End)}
		}
		if !slices.ContainsFunc(taken[name], func(other source.Span) bool { return other.Start <= reach.End && reach.Start <= other.End }) {
			taken[name], batch[name] = append(taken[name], reach), append(batch[name], fix.Edits...)
		}
	}
	return batch
}

func applyFixes(s *skill.Skill, batch map[string][]source.Edit, changes map[string]Change) (*skill.Skill, error) {
	folder := s.Folder
	for name, edits := range batch {
		file, err := folder.ReadUnguarded(name)
		if err != nil {
			return nil, err
		}
		change, seen := changes[name]
		if !seen {
			change = Change{Path: path.Join(folder.Dir, name), Before: file.Stored()}
		}
		if change.After, err = source.Apply(file.Stored(), edits); err != nil {
			return nil, err
		}
		changes[name], folder = change, folder.WithText(name, change.After)
	}
	return skill.Read(folder)
}

// settled holds the fixed skill to the parsers themselves, since a rule that would notice a break may be off or ignored.
func settled(original *skill.Skill, fixed []*analysis.Pass, changes map[string]Change) ([]Change, error) {
	var made []Change
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		for _, pass := range fixed {
			if original.State == skill.Parsed && parses(original, pass, name).brokenIn(parses(pass.Skill, pass, name)) {
				return nil, leftUntouched(original, "they would break "+name)
			}
		}
		if change := changes[name]; change.After != change.Before {
			made = append(made, change)
		}
	}
	return made, nil
}

// soundness says which parts of one file can be read.
type soundness struct{ header, block, workflow bool }

func (before soundness) brokenIn(after soundness) bool {
	return before.header && !after.header || before.block && !after.block || before.workflow && !after.workflow
}

func parses(s *skill.Skill, pass *analysis.Pass, name string) soundness {
	if name == s.File.Path {
		return soundness{header: s.Header.Readable(), block: s.Capabilities().YAML != nil}
	}
	if host := pass.Target.Host; host != nil {
		w, err := host.Workflow(s, name)
		return soundness{workflow: err == nil && w.Parses}
	}
	return soundness{}
}
