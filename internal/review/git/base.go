package git

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// mostLinks ends a loop of links.
const mostLinks = 40

// Disk is a file system that knows links.
type Disk interface {
	fs.ReadLinkFS
	fs.ReadDirFS
}

// Base is the disk with a commit's files in place of those that have changed since. Only they are read from git, each on first use.
// It is safe for concurrent use.
type Base struct {
	// Dropped are the files that git has stopped tracking, whether or not they are still on the disk.
	Dropped map[string]bool
	// Unread are the submodules that lack the base's commit, and so are shown as they are now.
	Unread []string

	now      Disk
	kinds    map[string]Kind
	replaced map[string]map[string]bool // by folder, the names for which the disk does not count
	stored   map[string]fs.DirEntry     // what the base has in their place
	stores   []*objects

	folders    sync.Map // the real path of each folder met
	listings   sync.Map // of the folders that differ
	incomplete atomic.Bool
}

// Close ends the git processes.
func (b *Base) Close() {
	for _, store := range b.stores {
		store.close()
	}
}

// Native returns the path by which another program finds name, so that both sides of a change are judged by one history.
func (*Base) Native(name string) string { return disk.Native(name) }

// Incomplete reports whether git lacked a file that was asked for, as a partial clone may.
func (b *Base) Incomplete() bool { return b.incomplete.Load() }

// entry describes a path with no link above its last name. onDisk says whether the disk holds it.
func (b *Base) entry(name string) (info fs.FileInfo, onDisk bool, err error) {
	if old := b.stored[name]; old != nil {
		info, err = old.Info()
		return info, false, err
	}
	if dir := path.Dir(name); b.replaced[dir][path.Base(name)] || b.stored[dir] != nil {
		return nil, false, syscall.ENOENT
	}
	info, err = b.now.Lstat(name)
	return info, true, err
}

// resolve follows the base's links in name. The disk cannot, since a link or its target may have changed.
func (b *Base) resolve(name string, followLast bool, links int) (string, error) {
	if name == path.Dir(name) || strings.HasSuffix(name, ":") && !strings.Contains(name, "/") { // the root, or a drive
		return name, nil
	}
	if known, ok := b.folders.Load(name); ok && followLast {
		return known.(string), nil
	}
	dir, err := b.resolve(path.Dir(name), true, links)
	if err != nil {
		return "", err
	}
	resolved := path.Join(dir, path.Base(name))
	if !followLast {
		return resolved, nil
	}
	info, _, err := b.entry(resolved)
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		b.folders.Store(name, resolved)
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := b.ReadLink(resolved)
		if err != nil {
			return "", err
		} else if links == mostLinks {
			return "", syscall.ELOOP
		}
		if filepath.IsAbs(target) {
			return b.resolve(disk.Path(filepath.Clean(target)), true, links+1)
		}
		return b.resolve(disk.Path(path.Join("/", dir, filepath.ToSlash(target))), true, links+1)
	}
	return resolved, nil
}

func (b *Base) find(op, name string, followLast bool) (resolved string, info fs.FileInfo, onDisk bool, err error) {
	if resolved, err = b.resolve(name, followLast, 0); err == nil {
		info, onDisk, err = b.entry(resolved)
	}
	if err != nil {
		return "", nil, false, &fs.PathError{Op: op, Path: name, Err: disk.Cause(err)}
	}
	return resolved, info, onDisk, nil
}

// Real returns name with its links followed.
func (b *Base) Real(name string) (string, error) { return b.resolve(name, true, 0) }

// Stat implements fs.StatFS.
func (b *Base) Stat(name string) (fs.FileInfo, error) {
	_, info, _, err := b.find("stat", name, true)
	return info, err
}

// Lstat implements fs.ReadLinkFS.
func (b *Base) Lstat(name string) (fs.FileInfo, error) {
	_, info, _, err := b.find("lstat", name, false)
	return info, err
}

// ReadLink implements fs.ReadLinkFS.
func (b *Base) ReadLink(name string) (string, error) {
	resolved, info, onDisk, err := b.find("readlink", name, false)
	switch {
	case err != nil:
		return "", err
	case onDisk:
		return b.now.ReadLink(resolved)
	case info.Mode()&fs.ModeSymlink == 0:
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return info.(storedInfo).text, nil
}

// Open implements fs.FS. A folder is listed with ReadDir.
func (b *Base) Open(name string) (fs.File, error) {
	resolved, info, onDisk, err := b.find("open", name, true)
	switch {
	case err != nil:
		return nil, err
	case onDisk:
		return b.now.Open(resolved)
	}
	return openFile{strings.NewReader(info.(storedInfo).text), info}, nil
}

// ReadDir implements fs.ReadDirFS. The caller must not change the result.
func (b *Base) ReadDir(name string) ([]fs.DirEntry, error) {
	dir, err := b.resolve(name, true, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: disk.Cause(err)}
	}
	if known, ok := b.listings.Load(dir); ok {
		return known.([]fs.DirEntry), nil
	}
	var entries []fs.DirEntry
	replaced := b.replaced[dir]
	if old := b.stored[dir]; old != nil && !old.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("not a directory")}
	} else if old == nil {
		if entries, err = b.now.ReadDir(dir); err != nil || replaced == nil {
			return entries, err
		}
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry fs.DirEntry) bool { return replaced[entry.Name()] })
	for name := range replaced {
		if old := b.stored[path.Join(dir, name)]; old != nil {
			entries = append(entries, old)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	b.listings.Store(dir, entries)
	return entries, nil
}
