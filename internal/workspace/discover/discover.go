// Package discover turns the paths that a user names into skills.
package discover

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// Options adjust a search. Paths are those of a disk.FS.
type Options struct {
	// WorkingDir bounds the search for ignore files and neighbours where there is no repository.
	WorkingDir string
	// Exclude leaves out a folder or SKILL.md, even one that is named. It may be nil.
	Exclude func(path string) bool
	// Neighbours adds, as context only, the skills beside one that was selected on its own.
	Neighbours bool
	// AsRuntime searches as a runtime does: ignore files play no part, and linked folders are trusted.
	AsRuntime bool
}

// search is one call of Find.
type search struct {
	Options
	fsys     fs.FS
	found    map[string]*bundle.Location // by real path
	visited  map[string]bool             // real paths of the folders walked
	links    []folder                    // followed last, so that a skill keeps its own path
	trusted  map[string]bool             // real paths
	failures []error
}

// Find returns the skills that paths select, sorted by the path of their SKILL.md, and what could not be read.
// A folder is searched at any depth, and a file selects the skill that owns it.
// Folders that should hold a skill and do not, and links to nothing, are returned too.
func Find(fsys fs.FS, paths []string, options Options) ([]bundle.Location, []error) {
	s := &search{Options: options, fsys: fsys, found: map[string]*bundle.Location{}, visited: map[string]bool{}, trusted: map[string]bool{}}
	var selected []folder
	for _, name := range paths {
		if owner, ok := s.start(name); ok {
			selected = append(selected, owner)
		}
	}
	for len(s.links) > 0 { // a walk may add more
		link := s.links[0]
		s.links = s.links[1:]
		s.walk(link)
	}
	if s.Neighbours {
		s.addNeighbours(selected)
	}
	byFile := make(map[string]*bundle.Location, len(s.found))
	for _, location := range s.found {
		byFile[location.Dir+"/SKILL.md"] = location
	}
	locations := make([]bundle.Location, 0, len(byFile))
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		locations = append(locations, *byFile[name])
	}
	s.found, s.visited, s.links = nil, nil, nil // each location keeps s alive, for its trusted folders
	return locations, s.failures
}

func (s *search) fail(name string, err error) {
	s.failures = append(s.failures, &fs.PathError{Op: "read", Path: name, Err: disk.Cause(err)})
}

// start searches one named path. If that selects a single skill, it returns the skill's folder.
func (s *search) start(name string) (folder, bool) {
	info, err := fs.Stat(s.fsys, name)
	if err != nil {
		s.fail(name, err)
		return folder{}, false
	}
	dir := name
	if !info.IsDir() {
		dir = path.Dir(name)
	}
	repository := Repository(s.fsys, dir)
	if s.excludedAbove(name) {
		return folder{}, false
	}
	if info.IsDir() {
		root, ok := s.named(dir, repository)
		if ok && !s.AsRuntime {
			root.ignores = s.ignoresAbove(dir, repository)
		}
		links := len(s.links)
		if !ok || s.walk(root) || len(s.links) > links {
			return root, ok && s.isSkill(dir)
		}
	}
	for ; !s.isSkill(dir); dir = path.Dir(dir) {
		if dir == repository || dir == path.Dir(dir) {
			return folder{}, false
		}
	}
	owner, ok := s.named(dir, repository)
	if ok = ok && !s.excludedAbove(path.Join(dir, "SKILL.md")); ok {
		s.add(owner)
	}
	return owner, ok
}

// named trusts a folder that the user chose, and the repository around it.
func (s *search) named(dir, repository string) (folder, bool) {
	resolved, err := disk.Real(dir)
	if err != nil {
		s.fail(dir, err)
		return folder{}, false
	}
	s.trust(resolved)
	if repository != "" {
		if resolved, err := disk.Real(repository); err == nil {
			s.trust(resolved)
		}
	}
	return folder{path: dir, real: resolved, repository: repository}, true
}

func (s *search) trust(resolved string) { s.trusted[resolved] = true }

func (s *search) isTrusted(resolved string) bool {
	for !s.trusted[resolved] && resolved != path.Dir(resolved) {
		resolved = path.Dir(resolved)
	}
	return s.trusted[resolved]
}

func (s *search) excludedAbove(name string) bool {
	for ; s.Exclude != nil && name != path.Dir(name); name = path.Dir(name) {
		if s.Exclude(name) {
			return true
		}
	}
	return false
}

func (s *search) isSkill(dir string) bool { return SkillFileIn(s.fsys, dir) != "" }

// SkillFileIn returns the path of a folder's SKILL.md, or "".
func SkillFileIn(fsys fs.FS, dir string) string {
	entries, _ := fs.ReadDir(fsys, dir) // a folder that cannot be listed is no skill
	if file := bundle.SkillFile(entries); file != nil {
		return path.Join(dir, file.Name())
	}
	return ""
}

// Repository returns the nearest folder at or above dir that has .git in it, or "".
func Repository(fsys fs.FS, dir string) string {
	for ; dir != path.Dir(dir); dir = path.Dir(dir) {
		if _, err := fs.Lstat(fsys, path.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}

// add notes a skill, unless it is known by another path.
func (s *search) add(f folder) *bundle.Location {
	if s.found[f.real] != nil {
		return nil
	}
	dir, resolvedDir := f.path, f.real
	outside := func(name string) bool {
		// The common questions, about the folder and its own plain files, need no walk along the path.
		if name == dir {
			return !s.isTrusted(resolvedDir)
		}
		if info, err := fs.Lstat(s.fsys, name); err == nil && info.Mode().IsRegular() && path.Dir(name) == dir {
			return !s.isTrusted(resolvedDir)
		}
		resolved, err := disk.Real(name)
		return err != nil || !s.isTrusted(resolved)
	}
	s.found[f.real] = &bundle.Location{FS: s.fsys, Dir: f.path, Repository: f.repository, Outside: outside}
	return s.found[f.real]
}

// addNeighbours stays out of a parent that is merely where a lone skill was put, such as the home folder.
func (s *search) addNeighbours(selected []folder) {
	done := map[string]bool{}
	for _, own := range selected {
		parent := path.Dir(own.path)
		inProject := own.repository != "" && disk.Within(own.repository, parent) || disk.Within(s.WorkingDir, parent)
		if done[parent] || !inProject && !strings.EqualFold(path.Base(parent), "skills") {
			continue
		}
		done[parent] = true
		realParent, err := disk.Real(parent)
		if err != nil {
			continue
		}
		s.trust(realParent)
		ignores := s.ignoresAbove(parent, own.repository)
		entries, _ := fs.ReadDir(s.fsys, parent) // context that cannot be read is left out
		ignores = s.withIgnoreFile(ignores, parent, entries)
		for _, entry := range entries {
			name := path.Join(parent, entry.Name())
			if entry.Type().IsRegular() || s.skips(ignores, name, true) || !s.isSkill(name) {
				continue
			}
			resolved := path.Join(realParent, entry.Name())
			if !entry.IsDir() {
				resolved, _ = disk.Real(name) // it was just listed
			}
			if added := s.add(folder{path: name, real: resolved, repository: own.repository}); added != nil {
				added.ContextOnly = true
			}
		}
	}
}
