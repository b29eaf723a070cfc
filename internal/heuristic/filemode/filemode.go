// Package filemode says what a file or a folder will be wherever its repository is cloned: whether it can be executed, and whether it is there at all.
package filemode

import (
	"io/fs"
	"path"
	"runtime"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Lack says which record of a file's mode has no execute bit.
type Lack uint8

// The answers. None is also given where nothing can be told.
const (
	None Lack = iota
	OnDisk
	InGit
)

const maxIndexMiB = 256

// ExecuteBit looks at the file system's mode of name, or at git's where git does not trust the file system's.
func ExecuteBit(folder *bundle.Folder, name string) Lack {
	full := path.Join(folder.Dir, name)
	if git := recordsOf(folder); git.distrustsDisk {
		if mode := git.modes()[strings.TrimPrefix(full, folder.Repository+"/")]; mode&typeMask == regularFile && mode&0o100 == 0 {
			return InGit
		}
		return None
	}
	if info, err := fs.Stat(folder.FS, full); err == nil && runtime.GOOS != "windows" && info.Size() > 0 && info.Mode().Perm() != 0 && info.Mode()&0o111 == 0 {
		return OnDisk
	}
	return None
}

// IsLostClone reports whether the folder was committed while it was a repository of its own, and is no submodule.
// Git then keeps none of its files, and no address to get them from.
func IsLostClone(folder *bundle.Folder) bool {
	name := strings.TrimPrefix(folder.Dir, folder.Repository+"/")
	return folder.Repository != "" && recordsOf(folder).modes()[name]&typeMask == gitlink && !folder.IsSubmodule(folder.Dir)
}

// records are what git keeps of a repository's files.
type records struct {
	distrustsDisk bool
	modes         func() map[string]uint32
}

func recordsOf(folder *bundle.Folder) records {
	type key string
	if folder.Repository == "" {
		return records{}
	}
	fsys, repository := folder.FS, folder.Repository
	return bundle.Once(folder.Shared, key(repository), func() records {
		// A file that is absent or unreadable says nothing, which is the safe answer in each case.
		read := func(name string) string {
			stored, _ := source.ReadFile(fsys, name, maxIndexMiB)
			return stored
		}
		dir, common := bundle.GitFolders(fsys, repository)
		config := strings.ToLower(strings.Join(strings.Fields(read(path.Join(common, "config"))), ""))
		hashSize := 20
		if strings.Contains(config, "objectformat=sha256") {
			hashSize = 32
		}
		return records{
			distrustsDisk: strings.Contains(config, "filemode=false"),
			modes:         sync.OnceValue(func() map[string]uint32 { return parseIndex(read(path.Join(dir, "index")), hashSize) }),
		}
	})
}
