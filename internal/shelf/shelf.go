// Package shelf knows the "shelves": folders, such as fixtures and archives, in which projects keep skills that nobody installs.
package shelf

import (
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// AgentsOwn is where Codex installs its own skills, and overwrites any change.
const AgentsOwn = ".system"

var (
	// dead shelves hold test input, which is often broken on purpose, or what is retired.
	dead = []string{"testdata", "tests", "archive", "archives", "archived", "deprecated", "backups", "bak", "old", "retired", "trash", "disabled"}
	// dormant ones hold what may come into use: templates, and copies of other people's skills, whose faults cannot be mended here.
	// "test", "evals" and "backup" may as well be the topic of a collection's folder.
	dormant   = []string{"test", "evals", "backup", "templates", "worktrees", "upstream", "vendor", "vendored", "snapshots", "extracted", "unpacked"}
	languages = []string{"de", "es", "fr", "ja", "ko", "pt", "ru", "th", "tr", "vi", "zh"}
	// certain are the shelves whose names are no topic, even inside a skills folder.
	certain = []string{AgentsOwn, ".trash", ".archive", "_archive", "archive", ".archived", "_archived", "archived", "_deprecated", "deprecated", "_disabled", ".disabled"}
)

// Of returns the name of the first shelf on the relative path to a skill's or a manifest's folder, or "".
// That folder is a shelf itself if it is a blank to copy, is dated, or is marked as _archive is.
// Inside a skills folder a runtime may load what is there, and "test" or "templates" may be a topic.
func Of(from, relative string) string {
	dir, isAmongSkills, previous := path.Join(from, relative), false, ""
	for name := range strings.SplitSeq(path.Dir(relative), "/") {
		isAmongSkills = isAmongSkills || strings.EqualFold(name, "skills")
		// Many repositories are called skills, so there only a name that is no topic counts.
		mayBeTopic := isAmongSkills || path.Base(from) == "skills" && !source.ContainsAny(strings.ToLower(name), "fixture", "testdata")
		if isPair(previous, name) || slices.Contains(certain, strings.ToLower(name)) || !mayBeTopic && isShelf(name) && runtimes.RootOf(from+"/any") == "" {
			return name
		}
		previous = name
	}
	own := path.Base(dir)
	if isTrial(own) && isPair(previous, own) || dir != from && isOwnShelf(dir) {
		return own
	}
	return ""
}

// isOwnShelf reports whether a skill's own folder is named as no skill in use would be.
func isOwnShelf(dir string) bool {
	own, mayBeTopic := path.Base(dir), strings.Contains("/"+dir, "/skills/")
	isMarked := bundle.IsBlank(own) || own[0] == '_' && isShelf(own) || own[0] == '.' && strings.HasSuffix(own, "templates")
	return (isMarked || !mayBeTopic && (hasDay(own) || own == "templates")) && runtimes.RootOf(dir) == ""
}

// isPair reports whether the folder above shows a name to be a shelf's.
func isPair(above, name string) bool {
	switch above {
	case "tests", "test", "evals":
		return name == "fixtures" || name == "testdata"
	case "docs":
		language, region, _ := strings.Cut(name, "-")
		return name == "examples" || slices.Contains(languages, language) && (len(region) <= len("BR") || strings.HasPrefix(region, "Han")) // translations, for people to read
	case "plugins":
		return name == "marketplaces" // Claude Code's copies of other people's plugins
	}
	return strings.HasSuffix(above, "-workspace") && isTrial(name)
}

// isTrial is true of the folders in which a skill is tried out against its earlier self.
func isTrial(name string) bool {
	return strings.TrimRight(name, "0123456789") == "iteration-" || strings.HasPrefix(name, "skill-snapshot")
}

// IsDead reports whether nothing comes into use from a shelf of this name.
func IsDead(name string) bool {
	words := wordsOf(name)
	return strings.Contains(strings.ToLower(name), "fixture") || isTrial(name) || len(words) > 0 && slices.Contains(dead, words[0])
}

// isShelf goes by the words of a name, so it also knows skills.bak and upstream-snapshots. A day in a name marks the output of some run.
func isShelf(name string) bool {
	words := wordsOf(name)
	isKnown := len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(dead, word) && !slices.Contains(dormant, word) })
	return isKnown || source.ContainsAny(strings.ToLower(name), "fixture", "third_party", "third-party") || hasDay(name)
}

// wordsOf leaves out what does not change the meaning of a name such as old-skills or archive_v2.
func wordsOf(name string) []string {
	words := strings.FieldsFunc(strings.TrimPrefix(strings.TrimLeft(strings.ToLower(name), "._"), "skills"), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 2 && slices.Contains(dead, words[0]) && (words[1] == "skills" || words[1] == "v") { // test-skills may be skills about tests
		return words[:1]
	}
	return words
}

// hasDay reports whether a name holds a date such as 20260314 or 2026-03-14.
func hasDay(name string) bool {
	for at := range name {
		for _, layout := range []string{"20060102", time.DateOnly} {
			if rest := name[at:]; strings.HasPrefix(rest, "20") && len(rest) >= len(layout) {
				if _, err := time.Parse(layout, rest[:len(layout)]); err == nil {
					return true
				}
			}
		}
	}
	return false
}
