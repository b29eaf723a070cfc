package workspace

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/gitcmd"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/discover"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// Gone returns a test of whether a folder has been removed, so that what is stored about it may be dropped.
// One that a sparse checkout leaves out, or that lies in a submodule which is not checked out, has not.
func Gone(ctx context.Context, fsys fs.FS) func(dir string) bool {
	byRepository := map[string]*leftOut{}
	return func(dir string) bool {
		if _, err := fs.Lstat(fsys, dir); !errors.Is(err, fs.ErrNotExist) {
			return false
		}
		repository := discover.Repository(fsys, dir)
		if byRepository[repository] == nil {
			byRepository[repository] = leftOutOf(ctx, repository)
		}
		return !byRepository[repository].has(dir)
	}
}

// leftOut is what a repository holds, and a checkout may lack.
type leftOut struct {
	folders, submodules map[string]bool
}

func leftOutOf(ctx context.Context, repository string) *leftOut {
	l := &leftOut{map[string]bool{}, map[string]bool{}}
	if repository == "" {
		return l
	}
	index, _ := gitcmd.Command(ctx, disk.Native(repository), true, "ls-files", "-z", "-t", "--stage").Output() // without git, what is missing is gone
	for entry := range strings.SplitSeq(string(index), "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		if strings.Contains(about, " 160000 ") {
			l.submodules[path.Join(repository, name)] = true
		}
		for dir := path.Dir(name); strings.HasPrefix(about, "S ") && dir != "."; dir = path.Dir(dir) {
			l.folders[path.Join(repository, dir)] = true
		}
	}
	return l
}

// has need not ask whether a submodule is checked out: if it were, it would be the folder's repository.
func (l *leftOut) has(dir string) bool {
	for above := dir; above != path.Dir(above); above = path.Dir(above) {
		if l.submodules[above] {
			return true
		}
	}
	return l.folders[dir]
}
