package bundle

import (
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Above returns the folders that hold this one, innermost first, as far as its repository's root.
func (f *Folder) Above() (dirs []string) {
	for dir := f.Dir; dir != "." && dir != f.Repository; {
		dir = Parent(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// FewSearches above a skill cost less than the listing of a large folder, such as the home folder.
const FewSearches = 200

// MayLieAbove spares most searches of those folders, since a path's first step is seldom there. Only an accented one can be spelt in two ways.
func (f *Folder) MayLieAbove(name string) bool {
	type (
		searchesKey struct{}
		listingsKey struct{ parent, repository string }
	)
	step, _, _ := strings.Cut(name, "/")
	if f.Dir == f.Repository || step == "." || !source.IsASCII(step) { // a repository may have neighbours too
		return true
	}
	if searches := Once(f.Shared, searchesKey{}, func() *atomic.Int32 { return new(atomic.Int32) }); step != "" && searches.Add(1) <= FewSearches {
		return f.isFoundAbove(step)
	}
	listings := Once(f.Shared, listingsKey{Parent(f.Dir), f.Repository}, func() (all [][]fs.DirEntry) {
		for _, dir := range f.Above() {
			all = append(all, f.EntriesOf(dir))
		}
		return all
	})
	return slices.ContainsFunc(listings, func(entries []fs.DirEntry) bool {
		_, found := FindEntry(entries, step)
		return found
	})
}

// isFoundAbove asks each folder above for one name, and lists none.
func (f *Folder) isFoundAbove(step string) bool {
	type key struct{ parent, repository, step string }
	return Once(f.Shared, key{Parent(f.Dir), f.Repository, step}, func() bool {
		return slices.ContainsFunc(f.Above(), func(dir string) bool {
			_, err := fs.Lstat(f.FS, Join(dir, step))
			return err == nil
		})
	})
}

// EntriesOf lists any folder of the file system, once for all skills.
func (f *Folder) EntriesOf(dir string) []fs.DirEntry {
	type key string
	return Once(f.Shared, key(dir), func() []fs.DirEntry {
		entries, _ := fs.ReadDir(f.FS, dir) // what cannot be listed holds nothing to find
		return entries
	})
}

// EntriesNear returns the folder's own entry in its parent, with as many as reach on either side.
func (f *Folder) EntriesNear(reach int) []fs.DirEntry {
	entries := f.EntriesOf(Parent(f.Dir))
	own, _ := FindEntry(entries, f.Name())
	return entries[max(0, own-reach):min(len(entries), own+reach+1)]
}

// Exists reports whether name is there from dir, in just that letter case. It lists dir only if the name may be there.
func (f *Folder) Exists(dir, name string) bool {
	if _, err := fs.Lstat(f.FS, Join(dir, name)); err != nil && source.IsASCII(name) {
		return false
	}
	entry, ok := f.FindFrom(dir, name)
	return ok && entry.Exact
}
