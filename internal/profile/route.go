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
		l.passOverFaults()
	}
}

// passOverFaults is for a skill that is not meant to be loaded. That it is not is advice, and how it would be loaded is of no interest.
func (l *Loader) passOverFaults() {
	for i := range l.Problems {
		if problem := &l.Problems[i]; problem.Cause == Undiscovered {
			problem.AdviceFrom = 2
		} else {
			problem.SilentFrom = 2
		}
	}
}

// routeTo returns the name of a file that leads the model to a skill in a group, or to a loose one, without the runtime's search. It is "" if there is none.
func routeTo(s *skill.Skill, at Place) string {
	parent := path.Dir(at.Dir)
	if router, ok := routerOf(s.Folder); ok && router.names(at.Name(), skill.FileName) {
		return path.Join(path.Base(parent), router.Path)
	}
	isInGroup := len(parent) > len(at.Root) && parent != path.Join(at.Plugin.Root, plugin.SkillsFolder)
	if !isInGroup && s.State != skill.LooseFile {
		return ""
	}
	isProjects := at.Plugin.Status == plugin.NotShipped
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
			if file.hasSubSkills || file.names(path.Base(parent), at.Name()) {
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

// routerOf returns the SKILL.md of the skill that folder lies directly in. A file that it names needs no runtime to load it.
func routerOf(folder *bundle.Folder) (signpost, bool) {
	for _, file := range signposts(folder, path.Dir(folder.Dir), true) {
		if file.Path == skill.FileName {
			return file, true
		}
	}
	return signpost{}, false
}

// signposts returns the files in dir that may send a model to a skill: an outer skill, an index or a registry among skills, and a project's instructions above them.
func signposts(near *bundle.Folder, dir string, amongSkills bool) []signpost {
	type key struct {
		dir         string
		amongSkills bool
	}
	return bundle.Once(near.Shared, key{dir, amongSkills}, func() (files []signpost) {
		folder := bundle.Open(bundle.Location{FS: near.FS, Dir: dir, Outside: near.Outside})
		entries, _ := folder.List(".") // what cannot be read leads nowhere
		for _, entry := range entries {
			name, kind := entry.Name(), bundle.KindOf(entry.Name())
			isGuide := name == "CLAUDE.md" || name == "AGENTS.md" || name == "GEMINI.md" || amongSkills && name == skill.FileName
			isIndex := amongSkills && kind.Is(bundle.Markdown|bundle.Data) && !kind.Is(bundle.Commonplace)
			if entry.IsDir() || !isGuide && !isIndex {
				continue
			}
			if file, err := folder.Read(name); err == nil && (isGuide || !declaresSkill(file.Text)) {
				files = append(files, newSignpost(file))
			}
		}
		return files
	})
}

// signpost is a file that may send a model to a skill.
type signpost struct {
	*source.File
	// slashes are where each word follows a slash, since one index is asked about each of its skills.
	slashes map[string][]int
	// hasSubSkills is set for a skill that speaks of the skills inside it.
	hasSubSkills bool
}

func newSignpost(file *source.File) signpost {
	s, text := signpost{File: file, slashes: map[string][]int{}}, file.Text
	for at := range len(text) {
		if text[at] == '/' {
			word := leadingWord(text[at+1:])
			s.slashes[word] = append(s.slashes[word], at)
		}
	}
	if file.Path == skill.FileName {
		s.hasSubSkills = source.ContainsAny(strings.ToLower(text), "sub-skill", "subskill")
	}
	return s
}

// names reports whether the file has the path group/name, and not just longer names that hold those.
func (s signpost) names(group, name string) bool {
	return slices.ContainsFunc(s.slashes[leadingWord(name)], func(slash int) bool {
		before, isInGroup := strings.CutSuffix(s.Text[:slash], group)
		after, isNamed := strings.CutPrefix(s.Text[slash+1:], name)
		return isInGroup && isNamed && leadingWord(after) == "" && leadingWord(before[max(0, len(before)-1):]) == ""
	})
}

// leadingWord returns the ASCII letters, digits, hyphens and underscores that text starts with.
func leadingWord(text string) string {
	end := 0
	for end < len(text) && IsKey(text[end:end+1], "0123456789-_") {
		end++
	}
	return text[:end]
}

// IsPlainDocument reports whether a SKILL.md makes no attempt at frontmatter.
func IsPlainDocument(s *skill.Skill) bool {
	return s.State == skill.Parsed && !strings.Contains(s.File.Text, "description:")
}
