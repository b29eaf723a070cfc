package config

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// glob is a pattern for paths from the configuration's folder.
type glob struct {
	pattern string
	// literal is in every path that matches. A file may have a glob for each skill, and this rules out nearly all of them cheaply.
	literal string
}

// newGlob makes a pattern work as in .gitignore: without a slash before its end, it matches at any depth.
func newGlob(written string) glob {
	pattern := strings.TrimSuffix(norm.NFC.String(written), "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	return glob{pattern, longestLiteral(pattern)}
}

// longestLiteral keeps to ASCII, since a file system may spell an accent in another way.
func longestLiteral(pattern string) (longest string) {
	if choice := strings.IndexAny(pattern, "[{"); choice >= 0 {
		pattern = pattern[:choice]
	}
	for run := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return r == '*' || r == '?' || r > unicode.MaxASCII }) {
		// A whole path has no "../", and "a/**" matches "a".
		if run = strings.Trim(run, "./"); len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

// matches reports whether one of globs, which start at dir, matches name or a folder above it.
func matches(dir string, globs []glob, name string) bool {
	return slices.ContainsFunc(globs, func(g glob) bool { return strings.Contains(name, g.literal) && g.matches(dir, name) })
}

func (g glob) matches(dir, name string) bool {
	for relative := norm.NFC.String(disk.Relative(dir, name)); relative != "." && relative != "/" && path.Base(relative) != ".."; relative = path.Dir(relative) {
		if doublestar.MatchUnvalidated(g.pattern, relative) {
			return true
		}
	}
	return false
}
