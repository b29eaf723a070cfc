package profile

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
)

// RootOf returns the nearest of the runtime's skills folders above dir, or "".
func (p *Profile) RootOf(dir string) string { return Nearest(dir, p.Folders) }

// Nearest returns the nearest folder above dir whose path ends in one of folders, or "".
func Nearest(dir string, folders []string) (nearest string) {
	for _, folder := range folders {
		if at := strings.LastIndex("/"+dir, "/"+folder+"/"); at >= 0 && at+len(folder) > len(nearest) {
			nearest = dir[:at+len(folder)]
		}
	}
	return nearest
}

func (p *Profile) listingOf(s *skill.Skill) string {
	return cmp.Or(p.RootOf(s.Folder.Dir), path.Dir(s.Folder.Dir))
}
