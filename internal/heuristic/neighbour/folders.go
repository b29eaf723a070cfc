package neighbour

import (
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// Folders returns where the repository keeps skills of this name.
func Folders(folder *bundle.Folder, name string) (dirs []string) {
	for _, p := range knownTo(folder).named[name] {
		if dir := path.Dir(p.file); path.Base(dir) == name {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
