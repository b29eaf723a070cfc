package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// ignores are the ignore files met so far below one root. Nil ignores nothing.
// A user's global ignore file is left out, so that a run finds the same skills on every machine.
type ignores struct {
	root    string
	matcher *gitignore.Matcher
}

func (i *ignores) relative(name string) string {
	if name == i.root {
		return ""
	}
	return strings.TrimPrefix(name, i.root+"/")
}

func (i *ignores) match(name string, isDir bool) bool {
	return i != nil && name != i.root && i.matcher.MatchPath(i.relative(name), isDir)
}

// withIgnoreFile adds the ignore files of dir, whose entries these are.
func (s *search) withIgnoreFile(known *ignores, dir string, entries []fs.DirEntry) *ignores {
	for _, name := range []string{".git/info/exclude", ".gitignore"} {
		if first, _, _ := strings.Cut(name, "/"); !has(entries, first) {
			continue
		}
		info, err := fs.Lstat(s.fsys, path.Join(dir, name))
		if err != nil || !info.Mode().IsRegular() || info.Size() > bundle.MaxFileSize {
			continue
		}
		if patterns, err := fs.ReadFile(s.fsys, path.Join(dir, name)); err == nil {
			if known == nil {
				known = &ignores{root: dir, matcher: gitignore.New("")}
			}
			known.matcher.AddPatterns(patterns, known.relative(dir))
		} else {
			s.fail(path.Join(dir, name), err)
		}
	}
	return known
}

// ignoresAbove reads the ignore files from the repository's root, or else the working folder, down to dir's parent.
// If they ignore dir itself they do not count, since it was named.
func (s *search) ignoresAbove(dir, repository string) *ignores {
	top := repository
	if top == "" {
		top = s.WorkingDir
	}
	var above []string
	for parent := dir; parent != top && disk.Within(top, parent); {
		parent = path.Dir(parent)
		above = append(above, parent)
	}
	var known *ignores
	for _, parent := range slices.Backward(above) {
		entries, _ := fs.ReadDir(s.fsys, parent) // a folder that cannot be listed has no ignore file for us
		known = s.withIgnoreFile(known, parent, entries)
	}
	if known.match(dir, true) {
		return nil
	}
	return known
}
