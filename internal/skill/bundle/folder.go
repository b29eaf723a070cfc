// Package bundle gives lazy, bounded access to the files in a skill's folder.
// Names are matched against directory listings, so letter case is exact on every file system.
package bundle

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"golang.org/x/text/unicode/norm"
)

// maxFolded is the biggest listing searched in any letter case. A bigger one is a folder of skills, which each would search again.
const maxFolded = 2000

// fewEntries are searched one by one, which is cheaper than an index.
const fewEntries = 16

// Folder is one skill's folder. It lists each directory and reads each file at most once,
// and is not safe for concurrent use. Paths given to it start at the folder and may leave it with "..".
type Folder struct {
	Location

	listings  map[string]*listing
	files     map[string]readResult
	walked    []string // nil until Files is asked
	bytesRead int64
	denied    bool
}

type listing struct {
	entries []fs.DirEntry  // sorted by name
	folded  map[string]int // built on the first miss
	err     error
}

// Entry is a file or folder that Find found.
type Entry struct {
	Path   string // as it is spelt on disk
	Exact  bool   // the letter case asked for is the one on disk
	IsDir  bool
	Linked bool // some step of the path is a symbolic link
}

// Open returns the folder at location. It reads nothing yet.
func Open(location Location) *Folder {
	location.Dir = path.Clean(location.Dir)
	return &Folder{Location: location, listings: map[string]*listing{}, files: map[string]readResult{}}
}

// Name returns the folder's own name.
func (f *Folder) Name() string { return path.Base(f.Dir) }

// List returns the entries of dir, sorted by name.
func (f *Folder) List(dir string) ([]fs.DirEntry, error) {
	l := f.list(join(f.Dir, dir))
	return l.entries, l.err
}

func (f *Folder) list(full string) *listing {
	l := f.listings[full]
	if l == nil {
		l = new(listing)
		l.entries, l.err = fs.ReadDir(f.FS, full)
		f.listings[full] = l
		f.denied = f.denied || errors.Is(l.err, fs.ErrPermission) && strings.HasPrefix(full, f.Dir+"/")
	}
	return l
}

// find prefers the exact name, then one that differs in letter case or Unicode composition.
func (l *listing) find(name string) fs.DirEntry {
	i, ok := FindEntry(l.entries, name)
	if ok {
		return l.entries[i]
	}
	if len(l.entries) > maxFolded {
		return nil
	}
	if len(l.entries) <= fewEntries && source.IsASCII(name) {
		if i := slices.IndexFunc(l.entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) }); i >= 0 {
			return l.entries[i]
		}
		return nil
	}
	if l.folded == nil {
		l.folded = make(map[string]int, len(l.entries))
		for i, entry := range slices.Backward(l.entries) {
			l.folded[Fold(entry.Name())] = i
		}
	}
	if i, ok := l.folded[Fold(name)]; ok {
		return l.entries[i]
	}
	return nil
}

// FindEntry returns where a name is in a sorted listing, or where it would be.
func FindEntry(entries []fs.DirEntry, name string) (i int, isThere bool) {
	return slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
}

// Fold returns the form in which names match, whatever their letter case and Unicode composition.
func Fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// Find looks name up, in any letter case. A dangling link is not found.
func (f *Folder) Find(name string) (Entry, bool) { return f.FindFrom(f.Dir, name) }

// FindFrom is Find from another directory of the file system, such as the repository's root.
func (f *Folder) FindFrom(dir, name string) (Entry, bool) {
	found := Entry{Exact: true, IsDir: true}
	spelt := make([]string, 0, 8)
	for step := range strings.SplitSeq(path.Clean(name), "/") {
		if !found.IsDir || step == "" || step == ".." && dir == "." {
			return Entry{}, false
		}
		if step != "." && step != ".." {
			entry := f.list(dir).find(step)
			if entry == nil {
				return Entry{}, false
			}
			mode, ok := f.follow(dir, entry)
			if !ok {
				return Entry{}, false
			}
			found.Exact = found.Exact && (entry.Name() == step || norm.NFC.String(entry.Name()) == norm.NFC.String(step))
			found.Linked = found.Linked || isLink(entry)
			found.IsDir, step = mode.IsDir(), entry.Name()
		}
		dir, spelt = join(dir, step), append(spelt, step)
	}
	found.Path = strings.Join(spelt, "/")
	return found, true
}

// join is path.Join for a clean dir. It spares the usual name the cleaning, which is much of the cost of a small skill.
func join(dir, name string) string {
	switch {
	case name == ".":
		return dir
	case dir == "." || name == "" || name[0] == '.' || name[0] == '/' || name[len(name)-1] == '/' || strings.Contains(name, "/.") || strings.Contains(name, "//"):
		return path.Join(dir, name)
	}
	return dir + "/" + name
}

func isLink(entry fs.DirEntry) bool { return entry.Type()&fs.ModeSymlink != 0 }

// follow returns the type of what entry leads to.
func (f *Folder) follow(dir string, entry fs.DirEntry) (fs.FileMode, bool) {
	if !isLink(entry) {
		return entry.Type(), true
	}
	info, err := fs.Stat(f.FS, join(dir, entry.Name()))
	if err != nil {
		return 0, false
	}
	return info.Mode().Type(), true
}

// Misnamed returns the name of a file that was surely meant to be SKILL.md, or "".
func Misnamed(entries []fs.DirEntry) string {
	for _, entry := range entries {
		for _, slip := range []string{"SKILL.md.txt", "SKILL.md.md", "SKILL.txt", "SKILL.markdown", "SKILLS.md", "SKILL .md", "SKILL.md "} {
			if !entry.IsDir() && strings.EqualFold(entry.Name(), slip) {
				return entry.Name()
			}
		}
	}
	return ""
}

// SkillFile returns the entry that makes a folder a skill: SKILL.md, else another spelling of it, else nil.
func SkillFile(entries []fs.DirEntry) fs.DirEntry {
	var found fs.DirEntry
	for _, entry := range entries {
		if !entry.IsDir() && strings.EqualFold(entry.Name(), "SKILL.md") && (found == nil || entry.Name() == "SKILL.md") {
			found = entry
		}
	}
	return found
}

// HasUnlisted reports whether a folder inside this one could not be listed for want of permission.
func (f *Folder) HasUnlisted() bool { return f.denied }
