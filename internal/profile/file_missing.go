package profile

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/filemode"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// fileMissing is the problem of a folder that looks like a skill, and has no SKILL.md.
func fileMissing(folder *bundle.Folder) Problem {
	problem := Problem{
		Cause: NoFile, Effect: Unfinished, Message: "this folder looks like a skill, but has no SKILL.md, so it will not be loaded",
		Help: "Add a SKILL.md. If the folder is shared material, start its name with _.",
	}
	rename := func(name string) { problem.Help = "Rename " + source.Quote(name) + " to SKILL.md." }
	entries, _ := folder.List(".") // listed already, to look for SKILL.md
	namesake, hasNamesake := folder.Find(folder.Name() + ".md")
	hasParts := slices.ContainsFunc(entries, bundle.IsPartFolder)
	switch {
	case len(entries) == 0 && filemode.IsLostClone(folder):
		problem.Effect, problem.Edition = LeftOut, 2
		problem.Message = "this folder was committed while it had a .git of its own, so git kept none of its files, and it is empty in every clone"
		problem.Help = "Where the files are, move that .git away, and run `git rm --cached` and `git add` on the folder. Or add it as a submodule."
	case bundle.HasSourceOf(entries, skill.FileName):
		problem.Effect = PassedOver
	case bundle.Misnamed(entries) != "":
		rename(bundle.Misnamed(entries))
	case hasNamesake:
		if rename(namesake.Path); !hasParts || !isAmongSkills(folder) {
			problem.Edition = 2
		}
		if router, ok := routerOf(folder); ok && router.names(folder.Name(), namesake.Path) {
			problem.SilentFrom = 2
		} else if router.hasSubSkills {
			problem.Excuse = "Or, if it is a part of the skill around it, give that one the path " + source.Quote(folder.Name()+"/"+namesake.Path) + "."
		}
	default:
		// With no file that was surely meant to be SKILL.md, this is mostly a program, or what is left of a skill that was merged or retired.
		problem.AdviceFrom = 2
		written := SkillsAsFiles(folder)
		if len(written) == 1 {
			problem.Help = "If " + source.Quote(written[0]) + " is meant to load, rename it to SKILL.md."
		} else if len(written) > 1 {
			problem.Message = "the skills in this folder are single files, such as " + source.Quote(written[0]) + ", and only a SKILL.md will be loaded"
			problem.Help = "Give each a folder of its own directly inside the skills folder, and name the file SKILL.md."
		}
		if !holdsInstructions(folder) || len(written) > 0 && !hasParts {
			problem.Effect = LeftOut
		}
	}
	return problem
}

// isAmongSkills reports whether folder has a skill beside it, and none directly around it. The first edition looks nowhere else.
func isAmongSkills(folder *bundle.Folder) bool {
	type key string
	parent := bundle.Parent(folder.Dir)
	isSkill := func(dir string) bool { return bundle.SkillFile(folder.EntriesOf(dir)) != nil }
	return bundle.Once(folder.Shared, key(parent), func() bool {
		return !isSkill(parent) && slices.ContainsFunc(folder.EntriesOf(parent), func(entry fs.DirEntry) bool { return isSkill(bundle.Join(parent, entry.Name())) })
	})
}

// SkillsAsFiles returns those of a folder's first few Markdown files that are written as skills.
func SkillsAsFiles(folder *bundle.Folder) (names []string) {
	entries, _ := folder.List(".") // what cannot be read is not known to be a skill
	tries := 8
	for _, entry := range entries {
		if kind := bundle.KindOf(entry.Name()); tries == 0 || entry.IsDir() || !kind.Is(bundle.Markdown) || kind.Is(bundle.Commonplace) {
			continue
		}
		tries--
		if file, err := folder.Read(entry.Name()); err == nil && declaresSkill(file.Text) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// declaresSkill reports whether text starts with frontmatter that has a name and a description.
func declaresSkill(text string) bool {
	header := skill.HeaderText(strings.TrimPrefix(text, source.BOM))
	return strings.Contains(header, "\nname:") && strings.Contains(header, "\ndescription:")
}

// holdsInstructions reports whether a folder has anything for a model to read or run. Outside a skills folder, one with a README is a part of the project.
func holdsInstructions(folder *bundle.Folder) bool {
	files := folder.Files(".")
	if path.Base(path.Dir(folder.Dir)) != "skills" {
		return !slices.Contains(files, "README.md") && slices.ContainsFunc(folder.Files(bundle.References), func(name string) bool { return bundle.KindOf(name).Is(bundle.Document) })
	}
	return slices.ContainsFunc(files, func(name string) bool { return bundle.KindOf(name).Is(bundle.Document | bundle.Data | bundle.Script) })
}
