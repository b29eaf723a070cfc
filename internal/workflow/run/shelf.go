package run

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// TestsFolder is where a skill keeps its tests. A run does not see it, so that saving a test cannot change what the run does.
const TestsFolder = "tests"

const shelfRoot = "skills/"

// Shelf shows a skill, and the skills beside it, under skills/. It only reads, and only what a run asks for.
// Hidden files, and links that lead outside, are not on it. A nil Shelf is empty.
type Shelf struct {
	FS fs.FS
	// Dir is the skill's own folder.
	Dir string
	// Outside reports whether a link leads where nothing may be read. If it is nil, no link is followed.
	Outside func(path string) bool

	files map[string][]string // of each skill's folder that has been listed, sorted
	texts map[string]string
	size  int
}

// own is how the paths of the skill's own files start.
func (s *Shelf) own() string {
	if s == nil {
		return shelfRoot
	}
	return shelfRoot + path.Base(s.Dir) + "/"
}

// OnDisk returns the path in FS of a file on the shelf.
func (s *Shelf) OnDisk(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, shelfRoot)
	if !ok || s == nil {
		return "", false
	}
	folder, _, _ := strings.Cut(rest, "/")
	_, found := slices.BinarySearch(s.filesOf(folder), name)
	return path.Join(path.Dir(s.Dir), rest), found
}

func (s *Shelf) read(name string) (string, error) {
	full, ok := s.OnDisk(name)
	if !ok {
		return "", fs.ErrNotExist
	}
	if text, known := s.texts[name]; known {
		return text, nil
	}
	stored, err := source.ReadFile(s.FS, full, 2)
	if err != nil {
		return "", fmt.Errorf("%s cannot be read: %w", name, err)
	}
	if s.size += len(stored); s.texts == nil || s.size > maxHeld {
		s.texts, s.size = map[string]string{}, len(stored)
	}
	s.texts[name] = source.Decode(stored)
	return s.texts[name], nil
}

// paths returns at least the files that start with prefix.
func (s *Shelf) paths(prefix string) (names []string) {
	if s == nil {
		return nil
	}
	for _, entry := range s.folders() {
		if start := shelfRoot + entry.Name() + "/"; strings.HasPrefix(start, prefix) || strings.HasPrefix(prefix, start) {
			names = append(names, s.filesOf(entry.Name())...)
		}
	}
	return names
}

func (s *Shelf) folders() []fs.DirEntry {
	entries, _ := fs.ReadDir(s.FS, path.Dir(s.Dir)) // what cannot be listed is not on the shelf
	return entries
}

// filesOf lists a folder beside the skill's, if it is a skill too.
func (s *Shelf) filesOf(folder string) []string {
	if names, listed := s.files[folder]; listed {
		return names
	}
	if s.files == nil {
		s.files = map[string][]string{}
	}
	dir := path.Join(path.Dir(s.Dir), folder)
	if slices.ContainsFunc(s.folders(), func(e fs.DirEntry) bool { return e.Name() == folder && (dir == s.Dir || s.isSkill(dir, e)) }) {
		s.files[folder] = s.walk(nil, dir, shelfRoot+folder, false)
		slices.Sort(s.files[folder])
	} else if len(s.files) < maxListed {
		s.files[folder] = nil
	}
	return s.files[folder]
}

func (s *Shelf) isSkill(dir string, entry fs.DirEntry) bool {
	if !s.mayRead(dir, entry) {
		return false
	}
	entries, _ := fs.ReadDir(s.FS, dir)
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), "SKILL.md") })
}

func (s *Shelf) mayRead(full string, entry fs.DirEntry) bool {
	return !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "node_modules" && (entry.Type()&fs.ModeSymlink == 0 || s.Outside != nil && !s.Outside(full))
}

// walk appends the files below dir, as paths below shown. It follows a link to a folder, but none that it finds in there.
func (s *Shelf) walk(names []string, dir, shown string, linked bool) []string {
	const mostFiles = 10_000
	_ = fs.WalkDir(s.FS, dir, func(full string, entry fs.DirEntry, _ error) error {
		switch {
		case len(names) >= mostFiles:
			return fs.SkipAll
		case full == dir: // a folder that cannot be listed is empty
		case !s.mayRead(full, entry) || !linked && full == path.Join(dir, TestsFolder):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			names = append(names, shown+full[len(dir):])
		case entry.Type() == fs.ModeSymlink:
			if info, err := fs.Stat(s.FS, full); err == nil && info.Mode().IsRegular() {
				names = append(names, shown+full[len(dir):])
			} else if err == nil && info.IsDir() && !linked {
				names = s.walk(names, full, shown+full[len(dir):], true)
			}
		}
		return nil
	})
	return names
}
