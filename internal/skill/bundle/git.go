package bundle

import (
	"io/fs"
	"path"
	"path/filepath"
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

// IsSubmodule reports whether the repository's .gitmodules, or the folder's own, names dir, which is a path of the file system.
func (f *Folder) IsSubmodule(dir string) bool {
	return f.submodulesOf(f.Repository)[dir] || f.ownSubmodules()[dir]
}

func (f *Folder) ownSubmodules() map[string]bool {
	entries, _ := f.List(".") // listed already, which spares each skill a read
	if _, isThere := FindEntry(entries, ".gitmodules"); !isThere {
		return nil
	}
	return f.submodulesOf(f.Dir)
}

func (f *Folder) submodulesOf(root string) map[string]bool {
	type key string
	if root == "" {
		return nil
	}
	return Once(f.Shared, key(root), func() map[string]bool {
		stored, _ := source.ReadFile(f.FS, path.Join(root, ".gitmodules"), 1) // most have none
		dirs := map[string]bool{}
		for line := range strings.Lines(stored) {
			if name, value, _ := strings.Cut(line, "="); strings.TrimSpace(name) == "path" {
				dirs[path.Join(root, strings.Trim(value, " \t\r\n\""))] = true
			}
		}
		return dirs
	})
}

// AwaitsSubmodule reports whether a path of the file system leads, by itself or through a link, into a submodule that is not checked out.
func (f *Folder) AwaitsSubmodule(full string) bool {
	const mostLinks = 8
	if len(f.submodulesOf(f.Repository))+len(f.ownSubmodules()) == 0 {
		return false
	}
	for dir, links := full, 0; dir != path.Dir(dir) && links < mostLinks; {
		if f.IsSubmodule(dir) {
			return len(f.EntriesOf(dir)) == 0
		} else if destination, err := fs.ReadLink(f.FS, dir); err == nil {
			full = path.Join(path.Dir(dir), filepath.ToSlash(destination), full[len(dir):])
			dir, links = full, links+1
		} else {
			dir = path.Dir(dir)
		}
	}
	return false
}
