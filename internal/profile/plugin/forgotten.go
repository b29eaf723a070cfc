package plugin

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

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
	for _, group := range r.leftOff(named, others, func(dir string) bool { return !isSearched(dir) && IsSkill(r.Folder, dir) }) {
		if group.all > group.listed {
			continue // that looks like a choice
		}
		for _, dir := range group.dirs {
			problem := r.Report(Unlisted, list, Flaw("not load it"), "the skill "+source.Quote("./"+dir)+" is left off this list, which has its neighbours",
				"Add it. If it is not meant to ship, move it to a folder such as drafts.")
			problem.Subject, problem.Lost = dir, []string{path.Join(r.Folder.Dir, dir)}
		}
	}
}

// FindForgottenPlugins reports the plugins that lie among those of a marketplace, and are not listed.
// One that has been reported as a skill is not reported again.
func (r *Reader) FindForgottenPlugins(list source.Span, listed []string, isPlugin func(dir string) bool) {
	const mostNamed = 3
	isKnown := map[string]bool{}
	for _, dir := range listed {
		isKnown[dir] = true
	}
	for _, problem := range r.Problems {
		isKnown[problem.Subject] = isKnown[problem.Subject] || problem.Kind == Unlisted
	}
	for _, group := range r.leftOff(listed, nil, func(dir string) bool {
		hasOwnMarketplace := Has(r.Folder, path.Join(dir, r.File.Path))
		return !isKnown[dir] && isPlugin(dir) && !hasOwnMarketplace && !r.isRetired(dir)
	}) {
		if len(group.dirs) > mostNamed { // so many are seldom forgotten
			cause := fmt.Sprintf("%d plugins beside those of this list are left off it, such as %s and %s", len(group.dirs), source.Quote("./"+group.dirs[0]), source.Quote("./"+group.dirs[1]))
			r.Report(Unlisted, list, Remark("not offer them"), cause, "Add an entry for each. Move any that are not meant to ship to a folder such as drafts.").Subject = path.Dir(group.dirs[0])
			continue
		}
		for _, dir := range group.dirs {
			problem := r.Report(Unlisted, list, Flaw("not offer it"), "the plugin "+source.Quote("./"+dir)+" is left off this list, which has its neighbours",
				"Add an entry for it. If it is not meant to ship, move it to a folder such as drafts.")
			if problem.Subject = dir; r.isOfferedElsewhere(dir) {
				problem.Excuse = "Another marketplace of the repository offers it."
			}
		}
	}
}

// isOfferedElsewhere reports whether the marketplace at the repository's root, or one beside the plugin in dir, has that for a source.
func (r *Reader) isOfferedElsewhere(dir string) bool {
	full := path.Join(r.Folder.Dir, dir)
	return slices.ContainsFunc([]string{r.Folder.Repository, path.Dir(full)}, func(root string) bool {
		if root == "" || root == r.Folder.Dir {
			return false
		}
		other := &Reader{Folder: Open(r.Folder, root)}
		return slices.ContainsFunc(Items(other.Peek(r.File.Path).Get("plugins")), func(entry *yamldoc.Node) bool {
			return path.Join(root, entry.Get("source").Str()) == full
		})
	})
}

// isRetired reports whether the plugin in dir says, where a reader would first look, that it is no longer offered.
func (r *Reader) isRetired(dir string) bool {
	const opening = 300
	text := r.Peek(path.Join(dir, path.Dir(r.File.Path), "plugin.json")).Get("description").Str()
	if readme, err := r.Folder.Read(path.Join(dir, "README.md")); err == nil {
		text += readme.Text[:min(len(readme.Text), opening)]
	}
	return source.ContainsAny(strings.ToLower(text), "deprecated", "retired", "archived", "superseded", "no longer", "not listed", "unlisted")
}

// siblings are the folders with one parent that a list leaves off, and how many of its folders it has.
type siblings struct {
	dirs   []string
	listed int
	all    int // dirs, and those that git ignores
}

// leftOff returns the folders beside the listed ones that qualify, and that neither the file nor the other texts mention.
func (r *Reader) leftOff(listed, others []string, qualifies func(dir string) bool) (groups []siblings) {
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
		if counts[parent] == 1 && (slices.Contains(listed, parent+"/claude") || slices.Contains(listed, parent+"/claude-code")) {
			continue // the folders beside it are builds for other agents
		}
		dirs := slices.DeleteFunc(Subfolders(r.Folder, parent), func(dir string) bool {
			return mentioned[bundle.Fold(path.Base(dir))] || IsDraft(path.Base(dir)) || !qualifies(dir)
		})
		groups = append(groups, siblings{listed: counts[parent], all: len(dirs), dirs: slices.DeleteFunc(dirs, r.isIgnored)})
	}
	return groups
}

// IsDraft reports whether a path says that what it names is not meant to ship.
func IsDraft(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("/-_. ", r) })
	return strings.Contains("/"+name, "/_") || slices.ContainsFunc(words, func(word string) bool {
		return word == "progress" || slices.Contains([]string{
			"draft", "wip", "template", "example", "sample", "demo", "deprecated", "archive", "archived",
			"old", "legacy", "experimental", "internal", "private", "personal", "disabled", "backup", "bak", "fixture",
		}, strings.TrimSuffix(word, "s"))
	})
}
