package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// describedBy returns the folder that the file name describes, if it is a manifest.
func (s *search) describedBy(name string) (dir string, ok bool) {
	for _, manifest := range s.Manifests {
		if rest, is := strings.CutSuffix(name, "/"+manifest); is && (!ok || len(rest) < len(dir)) {
			dir, ok = rest, true
		}
	}
	return dir, ok
}

// addManifests notes those that describe f, and reports whether there are any. mayHave is asked about the first step of each path.
func (s *search) addManifests(f folder, mayHave func(name string) bool) (found bool) {
	for _, manifest := range s.Manifests {
		if first, _, _ := strings.Cut(manifest, "/"); !mayHave(first) {
			continue
		}
		name := path.Join(f.path, manifest)
		if described, _ := s.describedBy(name); described != f.path || s.skips(f.ignores, path.Dir(name), true) || s.skips(f.ignores, name, false) {
			continue
		}
		if info, err := fs.Stat(s.fsys, name); err == nil && !info.IsDir() {
			location := s.locate(f)
			location.Manifest = manifest
			s.found[path.Join(f.real, manifest)], found = location, true
		}
	}
	return found
}

// addNearestManifests takes those of the plugin around a named path, since one fault there can keep its skills from loading.
func (s *search) addNearestManifests(from folder) {
	for dir := range s.upwards(from) {
		if !s.shipsPlugin(dir) {
			continue
		}
		if resolved, err := Real(s.fsys, dir); err == nil {
			s.trusted[resolved] = true
			if s.addManifests(s.withIgnoresAbove(folder{path: dir, real: resolved, repository: from.repository}), func(string) bool { return true }) && !s.isSkill(dir) {
				return
			}
		}
	}
}

// shipsPlugin reports whether dir has a manifest in it.
func (s *search) shipsPlugin(dir string) bool {
	entries, listErr := fs.ReadDir(s.fsys, dir) // listed already, in the search for links
	return slices.ContainsFunc(s.Manifests, func(manifest string) bool {
		if first, _, _ := strings.Cut(manifest, "/"); listErr == nil && !has(entries, first) {
			return false
		}
		_, err := fs.Lstat(s.fsys, path.Join(dir, manifest))
		return err == nil
	})
}
