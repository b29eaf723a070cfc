package lsp

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// ownerOf returns the folder of the skill that owns a file.
func ownerOf(files *overlay, name string) (string, bool) {
	// A search follows links, which it cannot do in a folder that is not on the disk.
	for dir := path.Dir(name); files.isUnsaved(dir); dir = path.Dir(dir) {
		if discover.SkillFileIn(files, dir) != "" {
			return dir, true
		}
	}
	found, _ := discover.Find(files, []string{name}, discover.Options{}) // a file that cannot be reached has no owner
	if len(found) == 0 {
		return "", false
	}
	return found[0].Dir, true
}

// workingDirFor stands in for the command line's working folder: the workspace that holds the skill, or else its own folder.
func workingDirFor(roots []string, dir string) string {
	if i := slices.IndexFunc(roots, func(root string) bool { return disk.Within(root, dir) }); i >= 0 {
		return roots[i]
	}
	return dir
}

// withNeighbours returns the skill in dir among its neighbours, which are context only, or nothing if it is excluded.
func withNeighbours(files *overlay, dir string, options discover.Options) ([]bundle.Location, []error) {
	options.Neighbours = true
	own := discover.SkillFileIn(files, dir)
	switch {
	case own == "" || options.Exclude(own):
		return nil, nil
	case !files.isUnsaved(dir):
		return discover.Find(files, []string{own}, options)
	}
	listing := slices.DeleteFunc(savedListing(files, path.Dir(dir), options), func(l bundle.Location) bool { return l.Dir == dir })
	for i := range listing {
		listing[i].ContextOnly = true
	}
	listing = append(listing, bundle.Location{FS: files, Dir: dir, Repository: discover.Repository(files, dir)})
	slices.SortFunc(listing, func(a, b bundle.Location) int { return strings.Compare(a.Dir+"/SKILL.md", b.Dir+"/SKILL.md") })
	return listing, nil
}

// savedListing returns the skills in parent as the first saved one of them sees them.
func savedListing(files *overlay, parent string, options discover.Options) []bundle.Location {
	entries, _ := files.ReadDir(parent) // context that cannot be read is left out
	for _, entry := range entries {
		if name := discover.SkillFileIn(files, path.Join(parent, entry.Name())); name != "" {
			if found, _ := discover.Find(files, []string{name}, options); len(found) > 1 {
				return found
			}
		}
	}
	return nil
}
