package bundle

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// GitFolders returns where git keeps what belongs to this work tree, and what all work trees of the repository share.
func GitFolders(fsys fs.FS, repository string) (own, common string) {
	read := func(name string) string {
		stored, _ := source.ReadFile(fsys, name, 1) // most repositories have neither file
		return stored
	}
	own = path.Join(repository, ".git")
	if to, ok := strings.CutPrefix(read(own), "gitdir:"); ok { // a work tree or a submodule
		own = followGit(repository, to)
	}
	return own, followGit(own, read(path.Join(own, "commondir")))
}

// followGit resolves a path that git wrote in a file in dir.
func followGit(dir, to string) string {
	if to = strings.TrimSpace(to); strings.HasPrefix(to, "/") || strings.Index(to, ":/") == 1 {
		return path.Clean(strings.TrimPrefix(to, "/"))
	}
	return path.Join(dir, to)
}

// Submodules returns the folders that .gitmodules names, as paths of the file system. Outside a repository, the folder's own file counts.
func (f *Folder) Submodules() []string {
	type key string
	root := cmp.Or(f.Repository, f.Dir)
	return Once(f.Shared, key(root), func() (dirs []string) {
		stored, _ := source.ReadFile(f.FS, path.Join(root, ".gitmodules"), 1) // most repositories have none
		for line := range strings.Lines(stored) {
			if name, value, _ := strings.Cut(line, "="); strings.TrimSpace(name) == "path" {
				dirs = append(dirs, path.Join(root, strings.Trim(value, " \t\r\n\"")))
			}
		}
		return dirs
	})
}

// AwaitsSubmodule reports whether a path of the file system leads, by itself or through a link, into a submodule that is not checked out.
func (f *Folder) AwaitsSubmodule(full string) bool {
	const mostLinks = 8
	submodules, links := f.Submodules(), 0
	for dir := full; len(submodules) > 0 && dir != path.Dir(dir) && links < mostLinks; {
		if slices.Contains(submodules, dir) {
			return len(f.EntriesOf(dir)) == 0
		} else if destination, err := fs.ReadLink(f.FS, dir); err == nil {
			dir, links = path.Join(path.Dir(dir), filepath.ToSlash(destination)), links+1
		} else {
			dir = path.Dir(dir)
		}
	}
	return false
}
