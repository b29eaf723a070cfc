package lsp

import (
	"context"
	"io/fs"
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// checkedSkill is the result for a skill or a manifest, with what it takes to fix it and to tell when it is out of date.
type checkedSkill struct {
	lint.Result
	location bundle.Location
	checker  *workspace.Checker
	reads    *recorder
	texts    map[string]fileText // of SKILL.md, and of the files that findings and fixes name
	placed   []placedFinding
	failures []error
}

func (s *checkedSkill) subject() string { return pathOfSubject(s.location) }

// recorder notes the files that are opened through it.
type recorder struct {
	*overlay
	names sync.Map
}

// Open implements fs.FS.
func (r *recorder) Open(name string) (fs.File, error) {
	r.names.Store(name, true)
	return r.overlay.Open(name)
}

func (r *recorder) opened(name string) bool {
	_, opened := r.names.Load(name)
	return opened
}

// check returns a result for each location that is not only context.
func check(ctx context.Context, checker *workspace.Checker, files *overlay, locations []bundle.Location) []*checkedSkill {
	var skills []*checkedSkill
	for i, location := range locations {
		if !location.ContextOnly {
			reads := &recorder{overlay: files}
			locations[i].FS = reads
			// Its own files count as read, even those that were too big to read or that no rule has needed yet.
			for name := range files.open {
				if owns(location, name) {
					reads.names.Store(name, true)
				}
			}
			skills = append(skills, &checkedSkill{location: locations[i], checker: checker, reads: reads})
		}
	}
	// Results come in the order of their locations. A manifest may share its folder with a skill or another manifest.
	next := 0
	for result, err := range checker.Run(ctx, slices.Values(locations)) {
		isFor := func(s *checkedSkill) bool { return s.location.Dir == result.Dir }
		if err != nil {
			if i := slices.IndexFunc(skills, isFor); i >= 0 {
				skills[i].failures = append(skills[i].failures, err)
			}
		} else if i := slices.IndexFunc(skills[next:], isFor); i >= 0 {
			skills[next+i].Result = result.Result
			skills[next+i].place(files)
			next += i + 1
		}
	}
	return skills
}

// place gives the findings their positions in the editor.
func (s *checkedSkill) place(files *overlay) {
	s.texts, s.placed = map[string]fileText{}, nil
	keep := func(name string) fileText {
		if _, kept := s.texts[name]; !kept && name != "" {
			s.texts[name] = files.text(name)
		}
		return s.texts[name]
	}
	keep(s.Path)
	ranges := map[string]func(lint.Range) textRange{}
	for _, f := range workspace.ForDisplay(s.Findings) {
		if ranges[f.Path] == nil {
			ranges[f.Path] = keep(f.Path).ranges()
		}
		if f.Fix != nil {
			keep(f.Fix.Path)
		}
		s.placed = append(s.placed, placedFinding{f, diagnosticFor(f, ranges[f.Path](f.Range)), s})
	}
}
