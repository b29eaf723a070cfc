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
	root        string
	matcher     *gitignore.Matcher
	hasPatterns bool
	read        map[string]bool // the files that are in matcher
}

func (i *ignores) relative(name string) string {
	if name == i.root {
		return ""
	}
	return strings.TrimPrefix(name, i.root+"/")
}

func (i *ignores) match(name string, isDir bool) bool {
	return i != nil && i.hasPatterns && name != i.root && i.matcher.MatchPath(i.relative(name), isDir)
}

// withIgnoreFile adds the ignore files of dir, whose entries these are.
func (s *search) withIgnoreFile(known *ignores, dir string, entries []fs.DirEntry) *ignores {
	if s.AsRuntime {
		return nil
	}
	if known == nil {
		// Even an empty one is shared with the folders inside, whose own ignore files then count for the skill around them.
		if s.ignoresFrom[dir] == nil {
			s.ignoresFrom[dir] = &ignores{root: dir, matcher: gitignore.New(""), read: map[string]bool{}}
		}
		known = s.ignoresFrom[dir]
	}
	for _, name := range []string{".git/info/exclude", ".gitignore"} {
		if first, _, _ := strings.Cut(name, "/"); !has(entries, first) || known.read[path.Join(dir, name)] {
			continue
		}
		known.read[path.Join(dir, name)] = true
		info, err := fs.Lstat(s.fsys, path.Join(dir, name))
		if err != nil || !info.Mode().IsRegular() || info.Size() > bundle.MaxFileSize {
			continue
		}
		if patterns, err := fs.ReadFile(s.fsys, path.Join(dir, name)); err == nil {
			known.hasPatterns = true
			known.matcher.AddPatterns(patterns, known.relative(dir))
		} else {
			s.fail(path.Join(dir, name), err)
		}
	}
	return known
}

// withIgnoresAbove reads the ignore files from the top of the project down to f's parent.
// If they ignore f itself they do not count, since it was named.
func (s *search) withIgnoresAbove(f folder) folder {
	for _, parent := range slices.Backward(slices.Collect(s.upwards(f))[1:]) {
		entries, _ := fs.ReadDir(s.fsys, parent) // a folder that cannot be listed has no ignore file for us
		f.ignores = s.withIgnoreFile(f.ignores, parent, entries)
	}
	if f.ignores.match(f.path, true) {
		f.ignores = nil
	}
	return f
}

// withIgnoresInside reads the ignore files in a skill that is not searched.
func (s *search) withIgnoresInside(f folder) folder {
	entries, _ := fs.ReadDir(s.fsys, f.path) // the linter reports a folder that cannot be listed
	f.ignores = s.withIgnoreFile(f.ignores, f.path, entries)
	for _, entry := range entries {
		if child := f.child(entry.Name()); entry.IsDir() && !s.skips(f.ignores, child.path, true) {
			s.withIgnoresInside(child)
		}
	}
	return f
}

// seenFrom returns the test of whether git ignores a path of the project, for the skill or plugin in dir, which is not ignored itself.
func (i *ignores) seenFrom(fsys fs.FS, dir string) func(string) bool {
	if i == nil {
		return nil
	}
	return func(name string) bool {
		if !i.hasPatterns || name == dir || !disk.Within(i.root, name) {
			return false
		}
		// A match costs a pass over every pattern, and the listing has as a rule been read already.
		entries, _ := fs.ReadDir(fsys, path.Dir(name))
		if at, exists := bundle.FindEntry(entries, path.Base(name)); exists {
			return i.match(name, entries[at].IsDir())
		}
		return i.match(name, false) && i.match(name, true)
	}
}
