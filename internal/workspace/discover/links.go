package discover

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// mostAliases bounds the paths kept for one skill, which links to links could multiply without end.
const mostAliases = 16

// link is a link to a folder.
type link struct {
	path string // as the search came to it
	real string // of the link itself, with only the folders above it resolved
}

// queueLink keeps a linked folder for later. One that leads back up would only find the search's own surroundings.
func (s *search) queueLink(f folder) (leadsOn, dangling bool) {
	destination, err := s.noteLink(f)
	if destination == "" {
		return false, err != nil && !errors.Is(err, fs.ErrPermission)
	}
	if f.real, f.linkDepth = destination, max(f.linkDepth, 1); s.AsRuntime && s.isSkill(f.path) {
		s.trusted[destination] = true
	}
	s.pending = append(s.pending, f)
	return true, false
}

// noteLink remembers where the link at f leads, and returns that if it is a folder that does not hold the link.
func (s *search) noteLink(f folder) (string, error) {
	info, err := fs.Stat(s.fsys, f.path)
	if err != nil || !info.IsDir() {
		return "", err
	}
	destination, err := Real(s.fsys, f.path)
	if err != nil || disk.Within(destination, path.Dir(f.real)) {
		return "", err
	}
	if found := (link{f.path, f.real}); !slices.Contains(s.links[destination], found) {
		s.links[destination] = append(s.links[destination], found)
	}
	return destination, nil
}

func (s *search) followLinks() {
	for len(s.pending) > 0 { // a walk may add more
		next := s.pending[0]
		s.pending = s.pending[1:]
		s.visit(next)
	}
}

// probeAbove looks for links in the runtimes' folders at and above a named path, such as .claude/skills,
// so that a skill has the same targets when it is checked alone as in a whole run.
func (s *search) probeAbove(from folder) {
	for dir := range s.upwards(from) {
		if s.probed[dir] {
			return
		}
		s.probed[dir] = true
		entries, _ := fs.ReadDir(s.fsys, dir) // what cannot be listed has no links for us
		entries = slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool {
			return e.Name()[0] != '.' || e.Name() == ".git" || e.Type().IsRegular()
		})
		if len(entries) == 0 {
			continue
		}
		if resolved, err := Real(s.fsys, dir); err == nil {
			here := s.withIgnoresAbove(folder{path: dir, real: resolved, repository: from.repository})
			all, _ := fs.ReadDir(s.fsys, dir)
			here.ignores = s.withIgnoreFile(here.ignores, dir, all)
			s.probe(here, entries, 0)
		}
	}
}

// probe notes the links among entries: a runtime's folder at depth 0, its skills folder at 1, and a skill at 2.
func (s *search) probe(f folder, entries []fs.DirEntry, depth int) {
	for _, entry := range entries {
		child := f.child(entry.Name())
		switch {
		case entry.Type().IsRegular() || depth == 1 && !strings.HasPrefix(entry.Name(), "skill") || s.skips(f.ignores, child.path, true):
		case !entry.IsDir():
			_, _ = s.noteLink(child) // a dangling link is reported if the search comes to it
		case depth < 2:
			inside, _ := fs.ReadDir(s.fsys, child.path)
			s.probe(child, inside, depth+1)
		}
	}
}

// addAliases gives each skill the other paths that reach it.
func (s *search) addAliases() {
	for resolved, location := range s.found {
		if location.Manifest != "" || len(s.links) == 0 && resolved == location.Dir {
			continue
		}
		paths := map[string]bool{}
		if resolved != location.Dir && s.isTrusted(resolved) {
			paths[resolved] = true
		}
		for places := []string{resolved}; len(places) > 0 && len(paths) < mostAliases; places = places[1:] {
			for above := places[0]; above != path.Dir(above); above = path.Dir(above) {
				for _, l := range s.links[above] {
					if rest := places[0][len(above):]; !paths[l.path+rest] && len(paths) < mostAliases {
						paths[l.path+rest], places = true, append(places, l.real+rest)
					}
				}
			}
		}
		delete(paths, location.Dir)
		location.Aliases = slices.Sorted(maps.Keys(paths))
	}
}
