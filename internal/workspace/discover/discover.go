// Package discover turns the paths that a user names into skills.
package discover

import (
	"cmp"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// Options adjust a search. Paths are those of a disk.FS.
type Options struct {
	// WorkingDir bounds the search for ignore files, links and neighbours where there is no repository.
	WorkingDir string
	// Exclude leaves out a folder or file, even one that is named. It must be true of all inside such a folder too. It may be nil.
	Exclude func(path string) bool
	// Manifests are the files to find beside the skills, by their path from the folder that they describe.
	Manifests []string
	// ListingOf, if set, returns the folder whose skills are listed with a selected one. They are added as context only.
	ListingOf func(bundle.Location) string
	// AsRuntime searches as a runtime does: ignore files play no part, and linked folders are trusted.
	AsRuntime bool
}

// search is one call of Find.
type search struct {
	Options
	fsys        fs.FS
	shared      *bundle.Shared
	found       map[string]*bundle.Location // by real path
	visited     map[string]bool             // real paths of the folders walked
	pending     []folder                    // links, which are followed last so that a skill keeps its own path
	links       map[string][]link           // by the real path that they lead to
	probed      map[string]bool             // folders whose runtimes' folders have been searched for links
	trusted     map[string]bool             // real paths
	ignoresFrom map[string]*ignores         // by the folder where they start, so that many named paths read each file once
	failures    []error
	// forContext is set once the selected skills are known, and only their neighbours are left to find.
	forContext bool
}

// Find returns the skills and manifests that paths select, sorted by the path of their file, and what could not be read.
// A folder is searched at any depth, a file selects the skill that owns it, and a manifest selects all that it ships.
// Folders that should hold a skill and do not, loose skill files and links to nothing are returned too.
func Find(fsys fs.FS, paths []string, options Options) ([]bundle.Location, []error) {
	s := &search{
		Options: options, fsys: fsys, shared: new(bundle.Shared), found: map[string]*bundle.Location{}, visited: map[string]bool{},
		links: map[string][]link{}, probed: map[string]bool{}, trusted: map[string]bool{}, ignoresFrom: map[string]*ignores{},
	}
	for _, name := range paths {
		s.start(name)
	}
	s.followLinks()
	s.addAliases()
	if s.ListingOf != nil && s.addNeighbours() {
		s.addAliases()
	}
	locations := s.sorted()
	s.found, s.visited, s.links, s.probed = nil, nil, nil, nil // each location keeps s alive, for its trusted folders
	return locations, s.failures
}

func (s *search) sorted() []bundle.Location {
	type named struct {
		file     string
		location *bundle.Location
	}
	all := make([]named, 0, len(s.found))
	for _, location := range s.found {
		all = append(all, named{location.Dir + "/" + cmp.Or(location.Manifest, "SKILL.md"), location})
	}
	slices.SortFunc(all, func(a, b named) int { return strings.Compare(a.file, b.file) })
	locations := make([]bundle.Location, len(all))
	for i, one := range all {
		locations[i] = *one.location
	}
	return locations
}

// fail notes what cannot be read. Context that cannot be read is only left out.
func (s *search) fail(name string, err error) {
	if !s.forContext {
		s.failures = append(s.failures, &fs.PathError{Op: "read", Path: name, Err: disk.Cause(err)})
	}
}

// start searches one named path.
func (s *search) start(name string) {
	info, err := fs.Stat(s.fsys, name)
	if err != nil {
		s.fail(name, err)
		return
	}
	if s.excludes(name) {
		return
	}
	dir, searches := name, info.IsDir()
	if !searches {
		dir = path.Dir(name)
		if described, ok := s.describedBy(name); ok {
			dir, searches = described, true
		}
	}
	repository := Repository(s.fsys, dir)
	if !searches {
		dir = cmp.Or(s.owner(dir, repository), dir)
	}
	here, ok := s.named(dir, repository)
	if !ok {
		return
	}
	s.probeAbove(here)
	s.addNearestManifests(here)
	if searches {
		linksBefore := len(s.pending)
		if s.visit(s.withIgnoresAbove(here)).hasSkills || len(s.pending) > linksBefore {
			return
		}
	}
	// A file, or a folder with no skill in it, selects the skill that it is a part of.
	if dir = s.owner(dir, repository); dir == "" {
		if !searches && s.isLooseSkill(name) {
			s.add(here.child(path.Base(name)))
		}
	} else if owner, ok := s.named(dir, repository); ok && !s.excludes(path.Join(dir, "SKILL.md")) && s.found[owner.real] == nil {
		s.add(s.withIgnoresInside(s.withIgnoresAbove(owner)))
	}
}

// owner returns the nearest skill at or above dir, or "".
func (s *search) owner(dir, repository string) string {
	for ; !s.isSkill(dir) || s.isPageOfASkill(dir, repository); dir = path.Dir(dir) {
		if dir == repository || dir == path.Dir(dir) {
			return ""
		}
	}
	return dir
}

// isPageOfASkill reports whether the skill.md in dir is only a document of a skill further up.
func (s *search) isPageOfASkill(dir, repository string) bool {
	isPage := s.isOtherPage(folder{path: dir, inSkill: true}, path.Base(SkillFileIn(s.fsys, dir)))
	return isPage && dir != repository && dir != path.Dir(dir) && s.owner(path.Dir(dir), repository) != ""
}

// named trusts a folder that the user chose, and the repository around it.
func (s *search) named(dir, repository string) (folder, bool) {
	resolved, err := Real(s.fsys, dir)
	if err != nil {
		s.fail(dir, err)
		return folder{}, false
	}
	s.trusted[resolved] = true
	if repository != "" {
		if resolved, err := Real(s.fsys, repository); err == nil {
			s.trusted[resolved] = true
		}
	}
	return folder{path: dir, real: resolved, repository: repository}, true
}

// Real returns name with its links followed. A file system that is laid over the disk does that through a method of this name.
func Real(fsys fs.FS, name string) (string, error) {
	if own, ok := fsys.(interface{ Real(string) (string, error) }); ok {
		return own.Real(name)
	}
	return disk.Real(name)
}

func (s *search) isTrusted(resolved string) bool {
	for !s.trusted[resolved] && resolved != bundle.Parent(resolved) {
		resolved = bundle.Parent(resolved)
	}
	return s.trusted[resolved]
}

func (s *search) excludes(name string) bool { return s.Exclude != nil && s.Exclude(name) }

// isSkill asks for the usual spelling first, which is cheaper than a listing.
func (s *search) isSkill(dir string) bool {
	info, err := fs.Lstat(s.fsys, dir+"/SKILL.md")
	return err == nil && !info.IsDir() || SkillFileIn(s.fsys, dir) != ""
}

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

// upwards yields f's folder and those above it, as far as its project goes: the repository, or else the working folder.
func (s *search) upwards(f folder) iter.Seq[string] {
	return func(yield func(string) bool) {
		top := cmp.Or(f.repository, s.WorkingDir)
		for dir := f.path; yield(dir) && dir != top && disk.Within(top, dir); {
			dir = path.Dir(dir)
		}
	}
}

// add notes a skill, unless it is known by another path.
func (s *search) add(f folder) {
	if s.found[f.real] == nil {
		s.found[f.real] = s.locate(f)
	}
}

func (s *search) locate(f folder) *bundle.Location {
	dir, resolvedDir := f.path, f.real
	outside := func(name string) bool {
		// The common questions, about the folder and its own plain files, need no walk along the whole path.
		if s.isPlainBelow(dir, name) {
			return !s.isTrusted(resolvedDir)
		}
		resolved, err := Real(s.fsys, name)
		return err != nil || !s.isTrusted(resolved)
	}
	return &bundle.Location{
		FS: s.fsys, Dir: dir, Repository: f.repository, Outside: outside, Ignored: f.ignores.seenFrom(s.fsys, dir), ContextOnly: s.forContext, Shared: s.shared,
	}
}

// isPlainBelow reports whether name is dir, or lies in it with no link on the way.
func (s *search) isPlainBelow(dir, name string) bool {
	for ; name != dir; name = path.Dir(name) {
		if !disk.Within(dir, name) {
			return false
		}
		if info, err := fs.Lstat(s.fsys, name); err != nil || !info.Mode().IsRegular() && !info.IsDir() {
			return false
		}
	}
	return true
}
