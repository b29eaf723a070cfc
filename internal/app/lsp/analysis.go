package lsp

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/config"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// analysis is one run over every skill that has an open file.
type analysis struct {
	files    *overlay
	owners   map[string]*checkedSkill   // by open file
	findings map[string][]placedFinding // by file, open or not
	problems []string                   // what kept a skill or a file from being checked
}

// checkedSkill is a skill's result, with what it takes to fix it.
type checkedSkill struct {
	excludes func(path string) bool
	lint.Result
	input    lint.Input
	linter   *lint.Linter
	texts    map[string]fileText // of the files that findings and fixes name
	problems []string
}

// placedFinding is a finding with the form in which the editor knows it.
type placedFinding struct {
	lint.Finding
	diagnostic diagnostic
	skill      *checkedSkill
}

// analyse checks each skill on its own, so that its findings do not depend on what else is open.
func analyse(ctx context.Context, documents map[string]document, roots []string) *analysis {
	a := &analysis{files: newOverlay(documents), owners: map[string]*checkedSkill{}, findings: map[string][]placedFinding{}}
	openIn := map[string][]string{}
	for name := range documents {
		if dir, ok := ownerOf(a.files, name); ok {
			openIn[dir] = append(openIn[dir], name)
		}
	}
	dirs := slices.Values(slices.Sorted(maps.Keys(openIn)))
	for skill, err := range ordered.Map(ctx, dirs, disk.Native, func(dir string) (*checkedSkill, error) {
		return checkSkill(ctx, a.files, dir, workingDirFor(roots, dir))
	}) {
		switch {
		case err != nil:
			a.problems = append(a.problems, err.Error())
		case skill != nil:
			a.add(skill, openIn[skill.input.Dir])
		}
	}
	return a
}

func (a *analysis) add(skill *checkedSkill, openFiles []string) {
	a.problems = append(a.problems, skill.problems...)
	for _, name := range openFiles {
		if !skill.excludes(name) {
			a.owners[name] = skill
		}
	}
	ranges := map[string]func(lint.Range) textRange{}
	for name, text := range skill.texts {
		ranges[name] = text.ranges()
	}
	for _, f := range skill.Findings {
		a.findings[f.Path] = append(a.findings[f.Path], placedFinding{f, diagnosticFor(f, ranges[f.Path](f.Range)), skill})
	}
}

// checkSkill does what the lint command does for one skill. It returns nil for an excluded one.
func checkSkill(ctx context.Context, files *overlay, dir, workingDir string) (*checkedSkill, error) {
	// Settings count once they are saved: half typed, they would raise an error on every key.
	settings, err := config.Find(files.FS, settingsStart(files, dir, workingDir))
	if err != nil {
		return nil, settingsFault(workingDir, err)
	}
	listing, failures := withNeighbours(files, dir, discover.Options{WorkingDir: workingDir, Exclude: settings.Excludes})
	own := slices.IndexFunc(listing, func(l bundle.Location) bool { return !l.ContextOnly })
	if own < 0 {
		return nil, errors.Join(failures...)
	}
	skill := &checkedSkill{input: workspace.Input(listing[own]), excludes: settings.Excludes}
	if skill.linter, err = lint.New(settings.Options); err != nil {
		return nil, settingsFault(workingDir, err)
	}
	failures = append(failures, skill.run(ctx, listing)...)
	if settings.Baseline != "" {
		accepted, err := baseline.Load(files.FS, settings.Baseline)
		if err != nil {
			return nil, settingsFault(workingDir, err)
		}
		skill.Findings = accepted.Filter(skill.Findings)
	}
	for _, failure := range failures {
		skill.problems = append(skill.problems, disk.Explain(workingDir, failure))
	}
	skill.keepTexts(files)
	return skill, nil
}

// settingsStart passes over a configuration inside the skill, with which a downloaded one could hide its own findings,
// unless the skill is the whole project.
func settingsStart(files *overlay, dir, workingDir string) string {
	if _, err := fs.Lstat(files.FS, path.Join(dir, ".git")); err == nil || dir == workingDir {
		return dir
	}
	return path.Dir(dir)
}

func (s *checkedSkill) run(ctx context.Context, listing []bundle.Location) (failures []error) {
	inputs := make([]lint.Input, len(listing))
	for i, location := range listing {
		inputs[i] = workspace.Input(location)
	}
	for result, err := range s.linter.Run(ctx, slices.Values(inputs)) {
		if err != nil {
			failures = append(failures, err)
		} else {
			s.Result = result
		}
	}
	return failures
}

func (s *checkedSkill) keepTexts(files *overlay) {
	s.texts = map[string]fileText{}
	keep := func(name string) {
		if _, kept := s.texts[name]; !kept {
			s.texts[name] = files.text(name)
		}
	}
	for _, f := range s.Findings {
		keep(f.Path)
		if f.Fix != nil {
			keep(f.Fix.Path)
		}
	}
}

// settingsFault words a fault in the configuration or the baseline.
// Falling back on the defaults would bury the user in findings that the team has put aside.
func settingsFault(workingDir string, err error) error {
	return errors.New("no findings are shown until this is mended: " + config.Explain(workingDir, err))
}
