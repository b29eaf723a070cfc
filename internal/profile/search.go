package profile

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Search is how a runtime looks for skills.
type Search struct {
	// Folders are where it looks, below a project or a home folder, the strongest first.
	Folders []string
	// Claims are the folders whose skills are meant for it, and get it as a target under auto.
	Claims []string
	// Roots returns the folders that it searches when none is named, by its settings. A root may start with "~/".
	Roots func(Machine) ([]string, error)

	Depth           int  // how many folders below a root; 0 is any number
	ReadsRoot       bool // it takes a SKILL.md that lies in the root itself
	StopsAtSkill    bool // it looks for no skill inside another
	SkipsDotFolders bool
	Skips           []string // folders that it does not enter
	Reserved        []string // folder names that it keeps for skills of its own
}

// miss returns why the runtime's search does not reach s at a place, or nil.
func (p *Profile) miss(s *skill.Skill, at *Place) *Problem {
	problem := &Problem{Message: Runtime + " will not load this skill, because " + at.Plugin.Reason, Help: at.Plugin.Advice}
	switch at.Plugin.Status {
	case plugin.NotShipped:
		problem = p.Search.miss(s, *at)
	case plugin.Loads:
		problem = nil
	case plugin.LeftOut:
		problem.Effect = LeftOut
	case plugin.ManifestFault:
		problem.Effect = PassedOver
	case plugin.NotReached:
	}
	if problem == nil {
		return nil
	}
	if owner := materialOf(s, *at); owner != "" {
		at.IsMaterial = true
		return &Problem{Effect: PassedOver, Message: "it is one of the files of the skill in " + source.Quote(path.Base(owner))}
	}
	return problem
}

func neverFound(because, help string) *Problem {
	return &Problem{Message: Runtime + " will never find this skill, because " + because, Help: help}
}

func (search Search) miss(s *skill.Skill, at Place) *Problem {
	if at.Dir == at.Root {
		if search.ReadsRoot {
			return nil
		}
		problem := neverFound("it lies in the skills folder itself", "Move SKILL.md and its files into a folder of their own.")
		problem.NewlyCaught = true
		return problem
	}
	steps := strings.Split(at.Below(), "/")
	skipped := slices.IndexFunc(steps, func(step string) bool {
		return search.SkipsDotFolders && strings.HasPrefix(step, ".") || slices.Contains(search.Skips, step)
	})
	switch {
	case search.Depth > 0 && len(steps) > search.Depth, search.StopsAtSkill && outerSkill(s, at) != "":
		where := fmt.Sprintf("it lies too deep, %d folders below %s", len(steps), source.Quote(path.Base(at.Root)))
		if outer := outerSkill(s, at); outer != "" {
			where = "it lies inside the skill " + source.Quote(path.Base(outer))
		}
		problem := neverFound(where, "Move the skill's folder up into "+source.Quote(path.Base(at.Root))+", or put a link to it there.")
		problem.NewlyCaught = at.Root != SkillsFolder(at.Dir)
		return problem
	case search.StopsAtSkill && strings.EqualFold(path.Base(at.Root), "skills") && holdsSkill(s, at.Root):
		return neverFound("the search stops at the SKILL.md in the skills folder itself", "Move that SKILL.md into a folder of its own.")
	case skipped >= 0 && steps[skipped][0] == '.':
		return neverFound("the name of the folder "+source.Quote(steps[skipped])+" starts with a dot", "Rename the folder.")
	case skipped >= 0:
		return neverFound("no folder named "+source.Quote(steps[skipped])+" is searched", "Rename the folder.")
	case slices.Contains(search.Reserved, at.Name()):
		return neverFound("the folder name "+source.Quote(at.Name())+" is reserved", "Rename the folder.")
	}
	return nil
}

// outerSkill returns the nearest folder between a skill and its root that is a skill too, or "".
func outerSkill(s *skill.Skill, at Place) string {
	for dir := path.Dir(at.Dir); len(dir) > len(at.Root); dir = path.Dir(dir) {
		if holdsSkill(s, dir) {
			return dir
		}
	}
	return ""
}

func holdsSkill(near *skill.Skill, dir string) bool {
	type skillFolder string
	return bundle.Once(near.Folder.Shared, skillFolder(dir), func() bool {
		_, err := fs.Stat(near.Folder.FS, path.Join(dir, skill.FileName))
		return err == nil
	})
}

// isTemplate reports whether a skill lies where the skill in the folder outer keeps templates and examples, a sample project's skills included.
func isTemplate(at Place, outer string) bool {
	if outer == "" {
		return false
	}
	steps := strings.Split(strings.ToLower(at.Dir[len(outer)+1:]), "/")
	return slices.Index(steps, "skills") > 0 || slices.ContainsFunc(steps, func(step string) bool {
		return slices.Contains([]string{"asset", "template", "example", "sample", "reference", "resource", "fixture", "test", "testdata", "eval"}, strings.TrimSuffix(step, "s"))
	})
}

// materialOf returns the folder of the skill that holds s as a template, or that tells the model to read it, or "".
func materialOf(s *skill.Skill, at Place) string {
	outer := outerSkill(s, at)
	if outer == "" || isTemplate(at, outer) {
		return outer
	}
	file, err := bundle.Open(bundle.Location{FS: s.Folder.FS, Dir: outer, Outside: s.Folder.Outside}).Read(skill.FileName)
	if err == nil && strings.Contains(file.Text, path.Join(at.Dir[len(outer)+1:], skill.FileName)) {
		return outer
	}
	return ""
}
