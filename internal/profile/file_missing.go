package profile

import (
	"io/fs"
	"path"
	"slices"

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
	hasParts := slices.ContainsFunc([]string{bundle.References, "scripts", "workflows"}, func(name string) bool {
		_, found := folder.Find(name)
		return found
	})
	switch {
	case bundle.HasSourceOf(entries, skill.FileName):
		problem.Effect = PassedOver
	case bundle.Misnamed(entries) != "":
		rename(bundle.Misnamed(entries))
	case hasNamesake:
		if rename(namesake.Path); !hasParts {
			problem.Edition = 2
		}
	case !holdsInstructions(folder):
		problem.Effect = LeftOut
	case len(folder.Files(bundle.References)) == 0 && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() && entry.Name()[0] != '.' }):
		problem.AdviceFrom = 2 // a program that is kept among the skills
	}
	return problem
}

// holdsInstructions reports whether a folder has anything for a model to read or run. Outside a skills folder, one with a README is a part of the project.
func holdsInstructions(folder *bundle.Folder) bool {
	files := folder.Files(".")
	if path.Base(path.Dir(folder.Dir)) != "skills" {
		return !slices.Contains(files, "README.md") && slices.ContainsFunc(folder.Files(bundle.References), func(name string) bool { return bundle.KindOf(name).Is(bundle.Document) })
	}
	return slices.ContainsFunc(files, func(name string) bool { return bundle.KindOf(name).Is(bundle.Document | bundle.Data | bundle.Script) })
}
