package discover

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// addNeighbours adds the skills that are listed with the selected ones, and reports whether it looked for any.
// It stays out of a folder that is merely where a lone skill was put, such as the home folder.
func (s *search) addNeighbours() bool {
	var listings []folder
	seen := map[string]bool{}
	for _, selected := range s.sorted() {
		if selected.Manifest != "" {
			continue
		}
		for _, dir := range append([]string{selected.Dir}, selected.Aliases...) {
			selected.Dir = dir
			root := s.ListingOf(selected)
			if seen[root] {
				continue
			}
			seen[root] = true
			inProject := selected.Repository != "" && disk.Within(selected.Repository, root) || disk.Within(s.WorkingDir, root)
			if resolved, err := Real(s.fsys, root); err == nil && !s.visited[resolved] && (inProject || strings.EqualFold(path.Base(root), "skills")) {
				listings = append(listings, folder{path: root, real: resolved, repository: selected.Repository})
			}
		}
	}
	s.forContext = true
	for _, listing := range listings {
		s.trusted[listing.real] = true
		s.visit(s.withIgnoresAbove(listing))
	}
	s.followLinks()
	return len(listings) > 0
}
