package lsp

import (
	"context"
	"maps"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// analysis is what is known of every skill and manifest that has an open file. It does not change once it is made.
type analysis struct {
	files    *overlay
	projects []*project
	owners   map[string]*checkedSkill   // by open file
	findings map[string][]placedFinding // by file, open or not
	problems []string                   // what kept a skill or a file from being checked
}

// placedFinding is a finding with the form in which the editor knows it.
type placedFinding struct {
	lint.Finding
	diagnostic diagnostic
	skill      *checkedSkill
}

// analyse checks the open documents. If they are those of previous, it keeps all that their edits cannot have changed.
func analyse(ctx context.Context, documents map[string]document, roots []string, previous *analysis) *analysis {
	a := &analysis{files: newOverlay(documents), owners: map[string]*checkedSkill{}, findings: map[string][]placedFinding{}}
	if edits, ok := a.editsSince(previous); ok {
		for _, p := range previous.projects {
			a.projects = append(a.projects, p.afterEdits(ctx, a.files, edits))
		}
	} else {
		for _, p := range projectsOf(a.files, slices.Sorted(maps.Keys(documents)), roots) {
			a.projects = append(a.projects, p.checked(ctx, a.files))
		}
	}
	for _, p := range a.projects {
		a.add(p)
	}
	return a
}

// editsSince returns the open files whose text has changed, unless a file has been opened or closed.
func (a *analysis) editsSince(previous *analysis) (edits []editedFile, ok bool) {
	if previous == nil || previous.files == nil || len(previous.files.open) != len(a.files.open) {
		return nil, false
	}
	for name, now := range a.files.open {
		was, wasOpen := previous.files.open[name]
		if !wasOpen {
			return nil, false
		}
		if was != now {
			edits = append(edits, editedFile{name, was.stored, now.stored})
		}
	}
	return edits, true
}

func (a *analysis) add(p *project) {
	for _, failure := range p.failures {
		a.problems = append(a.problems, disk.Explain(p.workingDir, failure))
	}
	for _, skill := range p.skills {
		for _, failure := range skill.failures {
			a.problems = append(a.problems, disk.Explain(p.workingDir, failure))
		}
		for _, name := range p.open[skill.subject()] {
			if !p.checker.Config.Excludes(name) {
				a.owners[name] = skill
			}
		}
		for _, f := range skill.placed {
			a.findings[f.Path] = append(a.findings[f.Path], f)
		}
	}
}
