package discover

import (
	"io/fs"
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// outsideDepth is how far the walk goes below a link that leaves the trusted folders, which may lead to a whole disk.
const outsideDepth = 3

// folder is a place to search.
type folder struct {
	path, real string
	repository string
	ignores    *ignores
	inSkill    bool
	// belowStart is false for the folder where a search starts.
	belowStart bool
	linkDepth  int // folders since a link was followed, that link included
}

// contents is what a folder turned out to hold.
type contents struct {
	isSkill   bool
	hasSkills bool // itself, or at any depth
	hasParts  bool // it has the subfolders of a skill
}

func (f folder) child(name string) folder {
	isReal := f.real == f.path
	if f.path, f.belowStart = bundle.Join(f.path, name), true; isReal {
		f.real = f.path
	} else {
		f.real = bundle.Join(f.real, name)
	}
	if f.linkDepth > 0 {
		f.linkDepth++
	}
	return f
}

// visit searches a folder at any depth.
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
		if f.inSkill {
			return contents{} // another project that a skill bundles, such as a submodule
		}
		f.repository, f.ignores = f.path, nil
	}
	f.ignores = s.withIgnoreFile(f.ignores, f.path, entries)
	var own contents
	if file := bundle.SkillFile(entries); file != nil && !s.isOtherPage(f, file.Name()) {
		own.hasSkills = true
		if own.isSkill = !s.skips(f.ignores, bundle.Join(f.path, file.Name()), false); own.isSkill {
			s.add(f)
		}
	}
	if !s.forContext {
		s.addManifests(f, func(name string) bool { return has(entries, name) })
	} else if own.isSkill && f.belowStart {
		return own // skills inside a neighbour are too rare to pay for a walk of each
	}
	var suspects []folder // they look like skills, if there are skills beside them
	amongSkills, isRoot := false, path.Base(f.path) == "skills"
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && entry.Type()&fs.ModeSymlink == 0 {
			if isRoot && !f.inSkill && !s.forContext && s.isLooseSkill(path.Join(f.path, name)) && !s.skips(f.ignores, path.Join(f.path, name), false) {
				s.add(f.child(name))
			}
			continue
		}
		own.hasParts = own.hasParts || bundle.IsPartFolder(entry)
		child := f.child(name)
		if child.inSkill = f.inSkill || own.isSkill; s.skips(f.ignores, child.path, true) {
			continue
		}
		if !entry.IsDir() {
			leadsOn, dangling := s.queueLink(child)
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
		if inside.hasParts && !inside.hasSkills && mayBeSkill(child.path) && !s.isPluginOutsideSkills(child.path) {
			suspects = append(suspects, child)
		}
	}
	if !own.hasSkills && path.Base(bundle.Parent(f.path)) == "skills" && mayBeSkill(f.path) && s.isUnloadedSkill(f, entries, own) {
		s.add(f)
	}
	for _, suspect := range suspects {
		if amongSkills && !own.isSkill {
			s.add(suspect)
		} else if _, err := fs.Stat(s.fsys, suspect.path); err != nil && isRoot {
			s.add(suspect)
		}
	}
	return own
}

func has(entries []fs.DirEntry, name string) bool {
	_, found := bundle.FindEntry(entries, name)
	return found
}

func (s *search) skips(ignores *ignores, name string, isDir bool) bool {
	base := path.Base(name)
	isPackages := base == "node_modules" && (path.Base(path.Dir(name)) != "skills" || !s.isSkill(name)) // most agents load a skill of that name
	return base == ".git" || isPackages || ignores.match(name, isDir) || s.excludes(name)
}
