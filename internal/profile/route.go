package profile

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// setAside weighs a skill that the runtime's search misses. If its author does not count on that search, no fault in loading it does harm.
func (l *Loader) setAside() {
	i := slices.IndexFunc(l.Problems, func(p Problem) bool { return p.Cause == Undiscovered })
	if i < 0 {
		return
	}
	missed := &l.Problems[i]
	if l.IsAside = missed.Effect == LeftOut || l.Place.IsMaterial; missed.Effect == Rejected {
		if route := routeTo(l.Skill, l.Place); route != "" {
			l.IsAside, missed.Help = true, missed.Help+" There is no need if the model is meant to reach it through "+source.Quote(route)+"."
		}
	}
	if l.IsAside {
		for i := range l.Problems {
			l.Problems[i].AdviceFrom = 2
		}
	}
}

// routeTo returns the name of a file that leads the model to a skill in a group, or to a loose one, without the runtime's search. It is "" if there is none.
func routeTo(s *skill.Skill, at Place) string {
	parent := path.Dir(at.Dir)
	isInGroup := len(parent) > len(at.Root) && parent != path.Join(at.Plugin.Root, plugin.SkillsFolder)
	if !isInGroup && s.State != skill.LooseFile {
		return ""
	}
	tail, isProjects := path.Join(path.Base(parent), at.Name()), at.Plugin.Status == plugin.NotShipped
	top := s.Folder.Repository
	if top == "" || !isProjects {
		top = path.Dir(path.Dir(at.Root))
	}
	for dir := parent; ; dir = path.Dir(dir) {
		// A plugin's own root has its manifests and its makers' notes, which no user's model reads.
		amongSkills := len(dir) > len(at.Root) || isProjects && dir == at.Root
		if !amongSkills && !isProjects {
			return ""
		}
		for _, file := range signposts(s.Folder, dir, amongSkills) {
			if path.Join(dir, file.Path) == at.Dir {
				continue // a loose skill that gives its own path
			}
			if namesPath(file.Text, tail) || file.Path == skill.FileName && source.ContainsAny(file.Text, "ub-skill", "ubskill", "ub-Skill") {
				if !amongSkills {
					return file.Path
				}
				return path.Join(path.Base(dir), file.Path)
			}
		}
		if dir == top || dir == path.Dir(dir) {
			return ""
		}
	}
}

// signposts returns the files in dir that may send a model to a skill: an outer skill, an index or a registry among skills, and a project's instructions above them.
func signposts(near *bundle.Folder, dir string, amongSkills bool) []*source.File {
	type key struct {
		dir         string
		amongSkills bool
	}
	return bundle.Once(near.Shared, key{dir, amongSkills}, func() (files []*source.File) {
		folder := bundle.Open(bundle.Location{FS: near.FS, Dir: dir, Outside: near.Outside})
		entries, _ := folder.List(".") // what cannot be read leads nowhere
		for _, entry := range entries {
			name, kind := entry.Name(), bundle.KindOf(entry.Name())
			isGuide := name == "CLAUDE.md" || name == "AGENTS.md" || name == "GEMINI.md" || amongSkills && name == skill.FileName
			isIndex := amongSkills && kind.Is(bundle.Markdown|bundle.Data) && !kind.Is(bundle.Commonplace)
			if entry.IsDir() || !isGuide && !isIndex {
				continue
			}
			if file, err := folder.Read(name); err == nil && (isGuide || !DeclaresSkill(file.Text)) {
				files = append(files, file)
			}
		}
		return files
	})
}

// namesPath reports whether text has name, and not just a longer name that starts with it.
func namesPath(text, name string) bool {
	for {
		_, rest, found := strings.Cut(text, name)
		if !found || rest == "" || !IsKey(rest[:1], "0123456789-_") {
			return found
		}
		text = rest
	}
}
