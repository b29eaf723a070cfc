package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/script"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// runnable is a skill whose workflows can be run, or the folder of a workflow that is in no skill.
type runnable struct {
	*skill.Skill
	// targets may run its workflows. There is one, unless nothing in the skill says which.
	targets []*profile.Profile
	runner  run.Runner
}

func (s *invocation) runnableAt(location bundle.Location, scripts *script.Engine) (runnable, error) {
	opened, err := skill.Open(location)
	if err != nil {
		return runnable{}, err
	}
	r := runnable{Skill: opened, targets: runtimes.Hosts(), runner: run.Runner{Scripts: scripts}}
	if target := s.choiceFor(location).WorkflowRunner(opened); target != nil {
		r.targets = []*profile.Profile{target}
	}
	if opened.Exists() {
		r.runner.Shelf = &run.Shelf{FS: location.FS, Dir: location.Dir, Outside: func(link string) bool {
			return location.Outside == nil || location.Outside(link) || leadsToHidden(location.Dir, link)
		}}
	}
	return r, nil
}

// leadsToHidden reports whether a link leads from the skill in dir into a hidden file or folder, where .env and git keep credentials.
// A link to a whole skill does not count, since installers keep skills in hidden folders.
func leadsToHidden(dir, link string) bool {
	if _, err := os.Stat(disk.Native(path.Join(link, skill.FileName))); err == nil {
		return false
	}
	from, fromErr := filepath.EvalSymlinks(disk.Native(dir))
	to, toErr := filepath.EvalSymlinks(disk.Native(link))
	way, err := filepath.Rel(from, to)
	return errors.Join(fromErr, toErr, err) != nil || slices.ContainsFunc(strings.Split(filepath.ToSlash(way), "/"), func(step string) bool {
		return step[0] == '.' && step != "." && step != ".."
	})
}

// ownerOf returns the skill that holds file, and the file's path in it.
func (s *invocation) ownerOf(file string, scripts *script.Engine) (runnable, string, error) {
	if choice, _ := runtimes.Choose(s.targets); choice.Only() != nil && choice.Only().Host == nil {
		return runnable{}, "", fmt.Errorf("%s runs no workflows; leave --target out, or name %s", choice.Only().Name, runtimes.HostNames())
	}
	location := bundle.Location{FS: s.fsys, Dir: path.Dir(file)}
	found := s.search([]string{file}, discover.Options{})
	if i := slices.IndexFunc(found, func(l bundle.Location) bool { return l.Manifest == "" && l.Dir != file && disk.Within(l.Dir, file) }); i >= 0 {
		location = found[i]
	}
	owner, err := s.runnableAt(location, scripts)
	return owner, disk.Relative(location.Dir, file), err
}

// load reads a workflow for the first target that keeps most of its nodes.
func (r runnable) load(name string) (flow *workflow.Workflow, target *profile.Profile, err error) {
	for _, candidate := range r.targets {
		read, err := candidate.Host.Workflow(r.Skill, name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil, fmt.Errorf("the skill has no file %s; its workflows are: %s", name, strings.Join(r.FilesWithNodes(candidate.Host.Dialect), ", "))
		} else if err != nil {
			return nil, nil, fmt.Errorf("cannot read %s: %w", name, disk.Cause(err))
		}
		if flow == nil || len(read.Nodes) > len(flow.Nodes) {
			flow, target = read, candidate
		}
	}
	return flow, target, nil
}
