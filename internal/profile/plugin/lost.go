package plugin

import (
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// searchDepth is how far below a manifest's folder a skill is taken to be one of its own: plugins/NAME/skills/NAME.
const searchDepth = 4

// Blame marks each refusing problem from the index given on as the reason why the skills in dir are not loaded.
func (r *Reader) Blame(from int, dir string) {
	if r.Refusal(from) == "" {
		return
	}
	lost, known := r.skills[dir]
	if !known {
		lost = r.inFileSystem(SkillsIn(r.Folder, dir, searchDepth))
		if r.skills == nil {
			r.skills = map[string][]string{}
		}
		r.skills[dir] = lost
	}
	for i := from; i < len(r.Problems); i++ {
		if r.Problems[i].Refuses {
			r.Problems[i].Lost = lost
		}
	}
}

// BlameDeadList gives the skills in the usual folder to the first dead path of a list that replaces it, unless that has its own.
func (r *Reader) BlameDeadList(list source.Span) {
	i := slices.IndexFunc(r.Problems, func(p Problem) bool { return p.Kind == Path && list.Contains(p.Start) })
	if i >= 0 && r.Problems[i].Lost == nil {
		r.Problems[i].Lost = r.inFileSystem(SkillsIn(r.Folder, SkillsFolder, searchDepth))
	}
}

func (r *Reader) inFileSystem(dirs []string) (full []string) {
	for _, dir := range dirs {
		full = append(full, path.Join(r.Folder.Dir, dir))
	}
	return full
}

// searched returns a test of whether some plugin of the reading finds a folder, given by its path from the reader's.
func (r *Reader) searched() func(dir string) bool {
	depths := map[string]int{}
	for _, plugin := range r.Plugins {
		for _, search := range plugin.Searches {
			dir := Below(search.Dir, r.Folder.Dir)
			depths[dir] = max(depths[dir], search.Depth)
		}
	}
	return func(dir string) bool {
		for depth := 0; ; dir, depth = path.Dir(dir), depth+1 {
			if most, ok := depths[dir]; ok && depth <= most {
				return true
			} else if dir == "." {
				return false
			}
		}
	}
}

// Unsearched returns the skills at most depth folders down that no plugin of the reading finds, as a problem's Lost.
func (r *Reader) Unsearched(depth int) []string {
	return r.inFileSystem(slices.DeleteFunc(SkillsIn(r.Folder, ".", depth), r.searched()))
}

// Meant says which folder the refusing problems from the index given on were about, where no path says so.
func (r *Reader) Meant(from int, folder string) {
	for i := from; i < len(r.Problems); i++ {
		if r.Problems[i].Refuses && r.Problems[i].meant == "" {
			r.Problems[i].meant = folder
		}
	}
}

// FindMoved gives each dead path the skills that it was meant for: those that nothing ships, in a folder of its last name.
func (r *Reader) FindMoved() {
	if !slices.ContainsFunc(r.Problems, func(p Problem) bool { return p.meant != "" }) {
		return
	}
	isSearched, homes, skills := r.searched(), map[string]string{}, map[string][]string{}
	for _, skill := range slices.DeleteFunc(SkillsIn(r.Folder, ".", searchDepth), isSearched) {
		for dir := skill; dir != "."; dir = path.Dir(dir) {
			if name := bundle.Fold(path.Base(dir)); name != SkillsFolder && (homes[name] == "" || homes[name] == dir) {
				homes[name], skills[name] = dir, append(skills[name], path.Join(r.Folder.Dir, skill))
			}
		}
	}
	for i, problem := range r.Problems {
		if name := bundle.Fold(problem.meant); homes[name] != "" && problem.Lost == nil {
			r.Problems[i].Lost = skills[name]
			if problem.Help == correctThePath {
				r.Problems[i].Help = "There is a folder of that name at " + source.Quote("./"+homes[name]) + "."
			}
		}
	}
}

// FindHidden reports a SKILL.md that lies in a folder of skills, and so makes the runtime take that folder for one skill.
func (r *Reader) FindHidden() {
	isSearched, seen := r.searched(), map[string]bool{}
	for _, plugin := range r.Plugins {
		for _, search := range plugin.Searches {
			dir := Below(search.Dir, r.Folder.Dir)
			if search.Depth > 0 || path.Base(dir) != SkillsFolder || seen[dir] || plugin.Manifest != r.Path {
				continue
			}
			seen[dir] = true
			hidden := slices.DeleteFunc(Subfolders(r.Folder, dir), func(sub string) bool { return isSearched(sub) || !IsSkill(r.Folder, sub) })
			if file := r.Other(path.Join(dir, "SKILL.md")); file != nil && len(hidden) > 0 {
				file.Report(Misplaced, source.LineAt(file.File.Text, 0).Span, Loss("load none of the skills in the folders beside it"),
					"this file makes the plugin's whole skills folder one skill", "Move it into a folder of its own.").Lost = r.inFileSystem(hidden)
			}
		}
	}
}
