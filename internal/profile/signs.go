package profile

import (
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// IsUsedAround reports whether the project that holds folder has one of the runtime's Signs.
// Outside a repository, the project is the folder that holds .agents/skills or the like.
func (p *Profile) IsUsedAround(folder *bundle.Folder) bool {
	hasSign := func(dir string) bool {
		return dir != "" && slices.ContainsFunc(p.Search.Signs, func(sign string) bool {
			_, found := folder.FindFrom(dir, sign)
			return found
		})
	}
	root := Nearest(folder.Dir, p.Search.Folders)
	return hasSign(folder.Repository) || root != "" && hasSign(path.Dir(path.Dir(root)))
}
