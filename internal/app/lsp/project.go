package lsp

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/config"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// project is the open files that share a configuration. They are checked in one run, as if all were named to the lint command.
type project struct {
	workingDir string
	checker    *workspace.Checker  // nil if the settings cannot be read
	open       map[string][]string // by the skill's folder or the manifest that they belong to
	skills     []*checkedSkill
	failures   []error
}

// projectsOf leaves out the files that belong to no skill and are no manifest.
func projectsOf(files *overlay, names, roots []string) []*project {
	type key struct{ workingDir, settingsDir, fault string }
	var all []*project
	byKey := map[key]*project{}
	for _, name := range names {
		subject, ok := subjectOf(files, name)
		if !ok {
			continue
		}
		k := key{workingDir: workingDirFor(files, roots, subject.Dir)}
		// Settings count once they are saved: half typed, they would raise an error on every key.
		settings, err := config.Find(files.FS, settingsStart(files, subject, k.workingDir))
		if err != nil {
			k.fault = err.Error()
		} else {
			k.settingsDir = settings.Dir()
		}
		p := byKey[k]
		if p == nil {
			p = &project{workingDir: k.workingDir, open: map[string][]string{}}
			if err == nil {
				p.checker, err = newChecker(workspace.Workspace{FS: files.FS, Dir: k.workingDir, Config: settings})
			}
			if err != nil {
				// Falling back on the defaults would bury the user in findings that the team has put aside.
				p.checker, p.failures = nil, []error{errors.New("no findings are shown until this is mended: " + config.Explain(k.workingDir, err))}
			}
			byKey[k], all = p, append(all, p)
		}
		p.open[pathOfSubject(subject)] = append(p.open[pathOfSubject(subject)], name)
	}
	return all
}

func newChecker(w workspace.Workspace) (*workspace.Checker, error) {
	checker, err := w.Checker(lint.Options{})
	if err != nil {
		return nil, err
	}
	return checker, checker.LoadBaseline(w.Config.Baseline)
}

// checked returns the project with all of it checked again, among its neighbours.
func (p project) checked(ctx context.Context, files *overlay) *project {
	if p.checker == nil {
		return &p
	}
	checker := *p.checker
	checker.FS = files
	names := slices.Concat(slices.Collect(maps.Values(p.open))...)
	slices.Sort(names) // of two paths to one skill, the same must win each time
	var locations []bundle.Location
	locations, p.failures = checker.Find(names)
	for i, location := range locations {
		locations[i].ContextOnly = !p.shows(location)
	}
	p.skills = check(ctx, p.checker, files, locations)
	return &p
}

// shows reports whether location has an open file, or is the manifest of a plugin that has one.
func (p *project) shows(location bundle.Location) bool {
	if p.open[pathOfSubject(location)] != nil {
		return true
	}
	return location.Manifest != "" && slices.ContainsFunc(slices.Collect(maps.Keys(p.open)), func(subject string) bool { return disk.Within(location.Dir, subject) })
}
