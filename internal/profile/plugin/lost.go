package plugin

import (
	"maps"
	"path"
	"slices"
	"strings"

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

// FindForgottenSkills reports each skill that is left off a list on which most of its neighbours are.
// A skill that the manifest or one of the other texts names in any way was not forgotten.
func (r *Reader) FindForgottenSkills(list source.Span, others ...string) {
	var named []string
	for _, plugin := range r.Plugins {
		for _, search := range plugin.Searches {
			if dir := Below(search.Dir, r.Folder.Dir); plugin.Refused == "" && dir != "." && dir != SkillsFolder && IsSkill(r.Folder, dir) {
				named = append(named, dir)
			}
		}
	}
	isSearched := r.searched()
	for _, dir := range r.forgotten(named, others, func(dir string) bool { return !isSearched(dir) && IsSkill(r.Folder, dir) }) {
		problem := r.Report(Unlisted, list, Flaw("not load it"), "the skill "+source.Quote("./"+dir)+" is left off this list, which has its neighbours",
			"Add it. If it is not meant to ship, move it to a folder such as drafts.")
		problem.Subject, problem.Lost = dir, []string{path.Join(r.Folder.Dir, dir)}
	}
}

// FindForgottenPlugins reports each plugin that lies among those of a marketplace, and is not listed.
func (r *Reader) FindForgottenPlugins(list source.Span, listed []string, isPlugin func(dir string) bool) {
	isListed := map[string]bool{}
	for _, dir := range listed {
		isListed[dir] = true
	}
	for _, dir := range r.forgotten(listed, nil, func(dir string) bool { return !isListed[dir] && isPlugin(dir) }) {
		r.Report(Unlisted, list, Flaw("not offer it"), "the plugin "+source.Quote("./"+dir)+" is left off this list, which has its neighbours",
			"Add an entry for it. If it is not meant to ship, move it to a folder such as drafts.").Subject = dir
	}
}

// forgotten returns the folders beside the listed ones that qualify, unless they outnumber them, which looks like a choice.
func (r *Reader) forgotten(listed, others []string, qualifies func(dir string) bool) (found []string) {
	if len(listed) == 0 {
		return nil
	}
	counts, mentioned := map[string]int{}, map[string]bool{}
	for _, dir := range listed {
		counts[path.Dir(dir)]++
	}
	for _, text := range append(others, r.File.Text) {
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '"' || r == '/' || r == '\\' }) {
			mentioned[bundle.Fold(word)] = true
		}
	}
	for _, problem := range r.Problems {
		mentioned[bundle.Fold(problem.meant)] = true
	}
	for _, parent := range slices.Sorted(maps.Keys(counts)) {
		left := slices.DeleteFunc(Subfolders(r.Folder, parent), func(dir string) bool {
			return mentioned[bundle.Fold(path.Base(dir))] || IsDraft(path.Base(dir)) || !qualifies(dir) || r.isIgnored(dir)
		})
		if len(left) <= counts[parent] {
			found = append(found, left...)
		}
	}
	return found
}

// IsDraft reports whether a path says that what it names is not meant to ship.
func IsDraft(name string) bool {
	if strings.Contains("/"+name, "/_") {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("/-_. ", r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{
			"draft", "wip", "progress", "template", "example", "sample", "demo", "deprecated", "archive", "archived",
			"old", "legacy", "experimental", "internal", "private", "personal", "disabled", "backup", "bak", "fixture",
		}, strings.TrimSuffix(word, "s"))
	})
}
