package workspace

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// shelves are the folders in which projects keep skills that nobody installs: test input, which is often broken on purpose, and what is retired.
var shelves = []string{
	"testdata", "test", "tests", "templates",
	"archive", "archives", "archived", "deprecated", "backup", "backups", "bak", "old", "retired", "trash", "disabled", "worktrees",
}

// shelfOf returns the name of such a folder between from and the skill or manifest in dir, or dir's own if it is a blank to copy, or "".
// Inside a skills folder a runtime may load what is there, and "test" or "templates" may be a topic.
func shelfOf(from, dir string) string {
	if !disk.Within(from, dir) {
		return ""
	}
	for name := range strings.SplitSeq(path.Dir(disk.Relative(from, dir)), "/") {
		if strings.EqualFold(name, "skills") {
			break
		}
		if isShelf(name) && runtimes.RootOf(from+"/any") == "" && path.Base(from) != "skills" {
			return name
		}
	}
	if dir != from && bundle.IsBlank(path.Base(dir)) && runtimes.RootOf(dir) == "" {
		return path.Base(dir)
	}
	return ""
}

// isShelf also knows a shelf after the word skills or beside a date, as in skills.bak and backup-2026-03.
func isShelf(name string) bool {
	name = strings.ToLower(name)
	word := strings.TrimFunc(strings.TrimPrefix(strings.TrimLeft(name, "._"), "skills"), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.Contains(shelves, word) || strings.Contains(name, "fixture")
}

// lowerShelved makes info of the findings on a shelf, unless the user named a folder inside it. A credential does harm anywhere.
func (c *Checker) lowerShelved(result lint.Result) {
	from := c.Dir
	for _, named := range c.Named {
		if disk.Within(named, result.Dir) && (len(named) > len(from) || !disk.Within(from, result.Dir)) {
			from = named
		}
	}
	shelf := shelfOf(from, result.Dir)
	if shelf == "" {
		return
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		if rule, _ := rules.Lookup(f.Rule); max(f.Severity, f.Engine.InNewestEdition) > rules.Info && !rule.Engine.Unignorable {
			f.Severity, f.Engine.InNewestEdition = rules.Info, rules.Info
			f.Help += " This is info because skills under " + source.Quote(shelf) + " are seldom installed; name that folder to check them in full."
		}
	}
}
