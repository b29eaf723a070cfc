package discover

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// outsideDepth is how far the walk goes below a link that leaves the trusted folders, which may lead to a whole disk.
const outsideDepth = 3

// folder is a place to search.
type folder struct {
	path, real string
	repository string
	ignores    *ignores
	linkDepth  int // folders since a link was followed, that link included
}

// contents is what a folder turned out to hold.
type contents struct {
	isSkill   bool
	hasSkills bool // itself, or at any depth
	hasParts  bool // it has the subfolders of a skill
}

// walk searches a folder, and reports whether it holds any skill.
func (s *search) walk(f folder) bool { return s.visit(f).hasSkills }

func (s *search) visit(f folder) contents {
	if s.visited[f.real] {
		return contents{hasSkills: true} // whatever it holds is known, so it is not empty for our purposes
	}
	if f.linkDepth > outsideDepth && !s.isTrusted(f.real) {
		return contents{}
	}
	s.visited[f.real] = true
	entries, err := fs.ReadDir(s.fsys, f.path)
	if err != nil {
		s.fail(f.path, err)
		return contents{hasSkills: true}
	}
	if has(entries, ".git") && f.repository != f.path {
		f.repository, f.ignores = f.path, nil
	}
	if !s.AsRuntime {
		f.ignores = s.withIgnoreFile(f.ignores, f.path, entries)
	}
	var own contents
	isMisnamed := false // it has SKILL.md.txt or the like
	if file := bundle.SkillFile(entries); file != nil {
		own.hasSkills = true
		if own.isSkill = !s.skips(f.ignores, path.Join(f.path, file.Name()), false); own.isSkill {
			s.add(f)
		}
	} else if path.Base(path.Dir(f.path)) == "skills" && bundle.Misnamed(entries) != "" && mayBeSkill(f.path) {
		isMisnamed = true
	}
	var suspects []folder // they look like skills, if there are skills beside them
	amongSkills := false
	for _, entry := range entries {
		if !entry.IsDir() && entry.Type()&fs.ModeSymlink == 0 {
			continue
		}
		name := entry.Name()
		own.hasParts = own.hasParts || name == "references" || name == "workflows" || name == "scripts"
		child := folder{path: path.Join(f.path, name), real: path.Join(f.real, name), repository: f.repository, ignores: f.ignores}
		if f.linkDepth > 0 {
			child.linkDepth = f.linkDepth + 1
		}
		if s.skips(f.ignores, child.path, true) {
			continue
		}
		if !entry.IsDir() {
			leadsOn, dangling := s.queueLink(child, f.real)
			if leadsOn && !amongSkills && s.isSkill(child.path) {
				own.hasSkills, amongSkills = true, true
			}
			if dangling && path.Ext(name) == "" {
				suspects = append(suspects, child)
			}
			continue
		}
		inside := s.visit(child)
		own.hasSkills, amongSkills = own.hasSkills || inside.hasSkills, amongSkills || inside.isSkill
		if inside.hasParts && !inside.hasSkills && mayBeSkill(child.path) {
			suspects = append(suspects, child)
		}
	}
	if isMisnamed && !own.hasSkills {
		s.add(f)
	}
	if amongSkills && !own.isSkill {
		for _, suspect := range suspects {
			s.add(suspect)
		}
	} else if path.Base(f.path) == "skills" {
		for _, suspect := range suspects {
			if _, err := fs.Stat(s.fsys, suspect.path); err != nil {
				s.add(suspect)
			}
		}
	}
	return own
}

// queueLink keeps a linked folder for later. One that leads back up would only find the search's own surroundings.
func (s *search) queueLink(link folder, realParent string) (leadsOn, dangling bool) {
	info, err := fs.Stat(s.fsys, link.path)
	if err != nil || !info.IsDir() {
		return false, err != nil && !errors.Is(err, fs.ErrPermission)
	}
	if link.real, err = disk.Real(link.path); err != nil || disk.Within(link.real, realParent) {
		return false, false
	}
	if link.linkDepth = max(link.linkDepth, 1); s.AsRuntime && s.isSkill(link.path) {
		s.trust(link.real)
	}
	s.links = append(s.links, link)
	return true, false
}

func has(entries []fs.DirEntry, name string) bool {
	_, found := slices.BinarySearchFunc(entries, name, func(entry fs.DirEntry, name string) int { return strings.Compare(entry.Name(), name) })
	return found
}

// mayBeSkill is false for the names that people give to shared material and, outside a skills folder, to a project's own parts.
func mayBeSkill(dir string) bool {
	name := strings.ToLower(path.Base(dir))
	if name[0] == '.' || name[0] == '_' || name == "shared" || name == "common" {
		return false
	}
	const projectParts = " app apps bin build ci cli cmd dev dist doc docs evals example examples infra internal lib packages plugin plugins public " +
		"resources scripts server site src template templates test tests tools utils vendor web website "
	return path.Base(path.Dir(dir)) == "skills" || !strings.Contains(projectParts, " "+name+" ")
}

func (s *search) skips(ignores *ignores, name string, isDir bool) bool {
	base := path.Base(name)
	return base == ".git" || base == "node_modules" || ignores.match(name, isDir) || s.Exclude != nil && s.Exclude(name)
}
