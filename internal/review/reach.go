package review

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/review/git"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
)

// textSuffixes are those of the files in which a rule looks for a path or a name.
var textSuffixes = []string{".md", ".mdx", ".markdown", ".txt", ".yaml", ".yml", ".json"}

// findLinks notes where the repository's links lead, so that a change to a shared file reaches each skill that links to it.
func (c *comparison) findLinks() error {
	links, err := c.repository.Links()
	c.links = map[string][]string{}
	for _, link := range links {
		before, _ := discover.Real(c.before.FS, link) // a link to nothing is under ""
		after, _ := discover.Real(c.after.FS, link)
		for _, target := range slices.Compact([]string{before, after}) {
			if !disk.Within(target, link) {
				c.links[target] = append(c.links[target], link)
			}
		}
	}
	return err
}

// spellings returns name, and the other paths that reach it through a link.
func (c *comparison) spellings(name string) []string {
	all := []string{name}
	for target := name; len(c.links) > 0 && target != path.Dir(target); target = path.Dir(target) {
		for _, link := range c.links[target] {
			all = append(all, link+name[len(target):])
		}
	}
	return all
}

// pairTouched finds what owns a changed file or is on one side only, what that may bear on, and their neighbours.
func (c *comparison) pairTouched() error {
	if err := c.findLinks(); err != nil {
		return err
	}
	c.dropLeftovers()
	// A changed .gitignore or manifest decides what belongs to the skills below it, and which runtimes those are for.
	governed := c.withNewIgnores()
	c.dropNewlyIgnored(governed)
	var holders []*item
	for _, s := range c.sides() {
		for _, change := range c.changes {
			for _, name := range c.spellings(change.Path) {
				if owner := s.owner(name); owner != nil && !c.Workspace.Config.Excludes(name) {
					owner.changed = append(owner.changed, name)
				}
				holders = append(holders, s.above(name)...)
			}
		}
	}
	c.pairMoved()
	for _, s := range c.sides() {
		for _, it := range s.items {
			if len(it.changed) > 0 {
				c.include(it, touched)
				governed[it.Dir] = governed[it.Dir] || it.Manifest != ""
			}
		}
	}
	for _, it := range c.after.items {
		old := c.before.at(it.Dir, it.Manifest)
		if isBelow(governed, it.Dir) || old != nil && !slices.Equal(old.Aliases, it.Aliases) {
			c.include(it, dependant)
		}
	}
	for _, it := range holders {
		c.include(it, dependant)
	}
	c.pairNeighbours()
	return nil
}

// dropLeftovers forgets the folder of a removed skill if only ignored files, such as a cache, keep it on this disk.
func (c *comparison) dropLeftovers() {
	for _, change := range c.changes {
		it := c.after.at(path.Dir(change.Path), "")
		if change.Kind != git.Removed || !strings.EqualFold(path.Base(change.Path), skill.FileName) || it == nil || it.read() != nil {
			continue
		}
		if isAllIgnored(it, it.Dir) {
			c.after.forget(func(other *item) bool { return other == it })
		}
	}
}

// dropNewlyIgnored forgets what only the base's search finds because a .gitignore has changed. It is still there, and so was not removed.
func (c *comparison) dropNewlyIgnored(withNewIgnores map[string]bool) {
	c.before.forget(func(it *item) bool {
		isEdited := func(change git.Change) bool { return change.Kind == git.Modified && disk.Within(it.Dir, change.Path) }
		return isBelow(withNewIgnores, it.Dir) && c.after.at(it.Dir, it.Manifest) == nil && exists(c.after.FS, it.path()) &&
			!c.dropped[it.path()] && !slices.ContainsFunc(c.changes, isEdited)
	})
}

// withNewIgnores returns the folders whose .gitignore has changed.
func (c *comparison) withNewIgnores() map[string]bool {
	folders := map[string]bool{}
	for _, change := range c.changes {
		if path.Base(change.Path) == ".gitignore" {
			folders[path.Dir(change.Path)] = true
		}
	}
	return folders
}

func isAllIgnored(it *item, dir string) bool {
	entries, err := fs.ReadDir(it.FS, dir)
	return err == nil && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		name := path.Join(dir, entry.Name())
		return (it.Ignored == nil || !it.Ignored(name)) && (!entry.IsDir() || !isAllIgnored(it, name))
	})
}

func isBelow(folders map[string]bool, name string) bool {
	for !folders[name] && name != path.Dir(name) {
		name = path.Dir(name)
	}
	return folders[name]
}

func (c *comparison) pairNeighbours() {
	for _, s := range c.sides() {
		var skills []string
		for _, location := range s.locations(dependant) {
			if location.Manifest == "" {
				skills = append(skills, location.Dir)
			}
		}
		// Rules that the flags switch off do not change which skills are listed together.
		searcher, err := s.Checker(lint.Options{Listing: c.Flags.Listing})
		if err != nil || len(skills) == 0 {
			continue
		}
		listed, _ := searcher.Find(skills) // the search of the whole repository has met any failure
		for _, location := range listed {
			resolved, _ := discover.Real(s.FS, location.Dir)
			if it := cmp.Or(s.at(location.Dir, ""), s.at(resolved, "")); it != nil && location.Manifest == "" {
				c.include(it, listedBeside)
			}
		}
	}
}

// pairDependants adds what names a file, a folder or a skill that has gone. It returns the files that do.
func (c *comparison) pairDependants(gone []goneName) ([]string, error) {
	var words []string
	for _, name := range gone {
		words = append(words, name.text)
	}
	for _, change := range c.changes {
		for name := change.Path; change.Kind == git.Removed && !exists(c.after.FS, name); name = path.Dir(name) {
			// A link writes a space in several ways, so only the first word is sure to be there.
			if word, _, _ := strings.Cut(path.Base(name), " "); !strings.EqualFold(word, skill.FileName) && !isCommonFolder(word) {
				words = append(words, word)
			}
		}
	}
	slices.Sort(words)
	files, err := c.repository.Mentioning(slices.Compact(words), textSuffixes)
	for _, file := range files {
		for _, name := range c.spellings(file) {
			if owner := c.after.owner(name); owner != nil {
				c.include(owner, dependant)
			}
		}
	}
	return files, err
}

// isCommonFolder reports whether most skills would mention the name, for a folder of their own.
func isCommonFolder(name string) bool {
	return name == "references" || name == "scripts" || name == "assets"
}
