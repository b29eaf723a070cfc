package profile

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
)

// Place is where a runtime meets a skill.
type Place struct {
	Dir     string // the path by which it gets there, which may lead through a link
	Root    string // where its search starts
	Listing string
	Plugin  plugin.Shipment // empty unless it comes through a plugin
	// IsMaterial is whether the runtime passes over it as a file of another skill, such as a template.
	IsMaterial bool
}

// Name returns the folder's name, as the runtime meets it.
func (p Place) Name() string { return path.Base(p.Dir) }

// Below returns the path from the root to the skill, which is "" for the root itself.
func (p Place) Below() string {
	if p.Root == "." {
		return p.Dir
	}
	return strings.TrimPrefix(strings.TrimPrefix(p.Dir, p.Root), "/")
}

// Prefix returns the name of the skill's plugin and a colon, or "".
func (p Place) Prefix() string {
	if p.Plugin.Name == "" {
		return ""
	}
	return p.Plugin.Name + ":"
}

// Paths returns every path that reaches a skill's folder.
func Paths(s *skill.Skill) []string { return append([]string{s.Folder.Dir}, s.Folder.Aliases...) }

// Nearest returns the nearest folder at or above dir whose path ends in one of folders, or "".
func Nearest(dir string, folders []string) (nearest string) {
	for _, folder := range folders {
		for at := strings.LastIndex(dir, folder); at >= 0; at = strings.LastIndex(dir[:at+len(folder)-1], folder) {
			if end := at + len(folder); (at == 0 || dir[at-1] == '/') && (end == len(dir) || dir[end] == '/') {
				nearest = dir[:max(end, len(nearest))]
				break
			}
		}
	}
	return nearest
}

// SkillsFolder returns the nearest folder above dir that is named "skills", or else its parent.
func SkillsFolder(dir string) string {
	for root := path.Dir(dir); root != "." && root != "/"; root = path.Dir(root) {
		if strings.EqualFold(path.Base(root), "skills") {
			return root
		}
	}
	return path.Dir(dir)
}

// locate returns the first place at which the runtime finds s, or else the likeliest place and why it is not found there.
func (p *Profile) locate(s *skill.Skill, named string) (Place, []Problem) {
	places := p.places(s, named)
	if !s.Exists() {
		return places[0], nil
	}
	var missed []Problem
	for i := range places {
		problem := p.miss(s, &places[i])
		if problem == nil {
			return places[i], nil
		}
		missed = append(missed, *problem)
	}
	missed[0].Cause, missed[0].Span = Undiscovered, firstLine(s)
	return places[0], missed[:1]
}

// places returns the ways in which the runtime may come to s: through its own folders and plugins, or else any skills folder.
func (p *Profile) places(s *skill.Skill, named string) []Place {
	var own, guessed []Place
	shipment := p.Plugins.Ship(s.Folder)
	for i, dir := range Paths(s) {
		root := Nearest(dir, p.Search.Folders)
		switch {
		case i == 0 && shipment.Status != plugin.NotShipped && len(shipment.Root) > len(root):
			own = append(own, Place{Dir: dir, Root: shipment.Root, Listing: shipment.Listing, Plugin: shipment})
		case named != "" && strings.HasPrefix(dir, named+"/") && len(named) >= len(root):
			own = append(own, Place{Dir: dir, Root: named, Listing: named})
		case root != "":
			own = append(own, Place{Dir: dir, Root: root, Listing: root})
		default:
			guessed = append(guessed, Place{Dir: dir, Root: p.Search.guessRoot(s, dir), Listing: path.Dir(dir)})
		}
	}
	if len(own) == 0 {
		return guessed
	}
	return own
}

// guessRoot returns the folder that the runtime would be given, for a skill that lies under none of its own.
func (search Search) guessRoot(s *skill.Skill, dir string) string {
	root := SkillsFolder(dir)
	switch {
	case path.Base(dir) == "skills" && path.Base(root) != "skills" && search.Depth > 0:
		return dir
	case search.StopsAtSkill && path.Base(SkillsFolder(root)) == "skills" && holdsSkill(s, path.Dir(root)):
		return SkillsFolder(root)
	}
	return root
}
