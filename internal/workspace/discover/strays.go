package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/filemode"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// mayBeSkill is false for the names that people give to shared material and, outside a skills folder, to a project's own parts.
func mayBeSkill(dir string) bool {
	name := strings.ToLower(path.Base(dir))
	lastWord := name[strings.LastIndexAny(name, "-_")+1:]
	if name[0] == '.' || name[0] == '_' || lastWord == "shared" || lastWord == "common" || name == bundle.References {
		return false
	}
	const projectParts = " app apps bin build ci cli cmd dev dist doc docs evals example examples infra internal lib packages plugin plugins public " +
		"resources scripts server site src template templates test tests tools utils vendor web website "
	return path.Base(path.Dir(dir)) == "skills" || !strings.Contains(projectParts, " "+name+" ")
}

// isPluginOutsideSkills reports whether dir is a plugin, which may hold commands and hooks alone.
func (s *search) isPluginOutsideSkills(dir string) bool {
	return path.Base(path.Dir(dir)) != "skills" && s.shipsPlugin(dir)
}

// isLooseSkill reports whether name is a skill written as one Markdown file, straight in a skills folder
// that is a runtime's or a plugin's, or holds real skills. A site's pages about skills lie in none of those.
func (s *search) isLooseSkill(name string) bool {
	dir, base := path.Dir(name), strings.ToLower(path.Base(name))
	stem, isMarkdown := strings.CutSuffix(base, ".md")
	const notes = " skill readme index agents claude gemini contributing changelog license template "
	if !isMarkdown || path.Base(dir) != "skills" || base[0] == '.' || base[0] == '_' || strings.Contains(notes, " "+stem+" ") || strings.Contains(stem, "template") {
		return false
	}
	// In capitals, these too are notes about the skills beside them.
	const capitalNotes = " UPSTREAM PROVENANCE SOURCES VENDORED ATTRIBUTION CREDITS NOTICE NOTES TODO "
	if strings.Contains(capitalNotes, " "+strings.TrimSuffix(path.Base(name), path.Ext(name))+" ") {
		return false
	}
	entries, _ := fs.ReadDir(s.fsys, dir) // the caller has just listed or opened it
	inRuntimeFolder := path.Base(path.Dir(dir))[0] == '.'
	isSkillFolder := func(e fs.DirEntry) bool { return e.IsDir() && s.isSkill(path.Join(dir, e.Name())) }
	if !inRuntimeFolder && !s.shipsPlugin(path.Dir(dir)) && !slices.ContainsFunc(entries, isSkillFolder) {
		return false
	}
	// With a folder of its name beside it, the file is a copy or a pointer, and the skill loads.
	if s.isSkill(strings.TrimSuffix(name, path.Ext(name))) || s.isSkill(dir) {
		return false
	}
	// In a plugin whose skills folder has only files, those are its skills, with or without frontmatter.
	isNoFile := func(e fs.DirEntry) bool { return !e.Type().IsRegular() }
	return skill.IsWrittenAsSkill(s.fsys, name) || !slices.ContainsFunc(entries, isNoFile) && s.shipsPlugin(path.Dir(dir))
}

// isUnloadedSkill reports whether a folder in a skills folder, which has these entries and no SKILL.md, was meant to be a skill.
func (s *search) isUnloadedSkill(f folder, entries []fs.DirEntry, own contents) bool {
	if len(entries) == 0 {
		return !s.forContext && filemode.IsLostClone(bundle.Open(*s.locate(f)))
	}
	return s.holdsMisnamedSkill(f.path, entries) || !own.hasParts && s.holdsSkillsAsFiles(f)
}

// holdsMisnamedSkill reports whether a file among a folder's entries was meant to be its SKILL.md.
func (s *search) holdsMisnamedSkill(dir string, entries []fs.DirEntry) bool {
	if bundle.Misnamed(entries) != "" {
		return true
	}
	namesake := path.Base(dir) + ".md"
	return has(entries, namesake) && skill.IsWrittenAsSkill(s.fsys, bundle.Join(dir, namesake))
}

// holdsSkillsAsFiles reports whether a folder in a skills folder has skills under other file names. Agents and commands have the same frontmatter.
func (s *search) holdsSkillsAsFiles(f folder) bool {
	return !f.inSkill && !s.forContext && !holdsOtherPages(f.path) && len(profile.SkillsAsFiles(bundle.Open(*s.locate(f)))) > 0
}

func holdsOtherPages(dir string) bool {
	return slices.Contains([]string{"agents", "commands", "references", "templates"}, path.Base(dir))
}

// isOtherPage is true of a file that only happens to be called skill.md: a command, an agent, a template, one page among others, or a text of the module beside it.
func (s *search) isOtherPage(f folder, name string) bool {
	if name == "SKILL.md" {
		return false
	}
	isAstray := f.belowStart && path.Base(path.Dir(f.path)) != "skills"
	if isAstray && holdsOtherPages(f.path) {
		return true
	}
	entries, _ := fs.ReadDir(s.fsys, f.path) // the caller has just listed it
	pages, hasModule := 0, false
	for _, entry := range entries {
		kind := bundle.KindOf(entry.Name())
		if kind.Is(bundle.Markdown) && !kind.Is(bundle.Commonplace) {
			pages++
		}
		hasModule = hasModule || kind.Is(bundle.Script) && strings.HasPrefix(entry.Name(), "skill.") && path.Base(f.path) == "skill"
	}
	return (f.inSkill || isAstray && (pages > 1 || hasModule)) && !skill.IsWrittenAsSkill(s.fsys, path.Join(f.path, name))
}
