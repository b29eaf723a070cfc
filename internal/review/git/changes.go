package git

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// The modes of git's entries.
const (
	absentMode     = "000000"
	executableMode = "100755"
	linkMode       = "120000"
	submoduleMode  = "160000"
)

// Kind says what happened to a file.
type Kind uint8

// The kinds of change. A rename is a removal and an addition, since git sees none that involves an untracked file.
const (
	Added Kind = iota + 1
	Removed
	Modified
)

// Change is a file, a link or a whole repository inside this one that differs between the base and the work tree.
type Change struct {
	Path string
	Kind Kind
}

// difference is one line of git's raw diff.
type difference struct {
	name         string // from the repository's root
	oldMode, id  string
	newMode      string
	isIndexKnown bool // git knows the new content from its index, and has not merely seen a new time stamp
}

// At returns the machine as it would be with commit checked out. now is the machine as it is or, for a staged repository, its Index.
// The caller closes the result.
func (r *Repository) At(commit string, now Disk) (*Base, error) {
	return newBase(now, func(b *Base) error { return b.compareCommit(r, commit) })
}

// Index returns the machine as it would be with only what is staged. The caller closes the result.
func (r *Repository) Index(now Disk) (*Base, error) {
	return newBase(now, func(b *Base) error {
		entries, err := r.records("", "ls-files", "-z", "--stage")
		if err != nil {
			return err
		}
		var folders []string
		for _, entry := range entries {
			about, name, _ := strings.Cut(entry, "\t")
			if !strings.HasSuffix(about, " 0") {
				return fmt.Errorf("%s has a conflict, so nothing is staged for it; resolve that first", name)
			}
			for dir := path.Dir(name); dir != "." && (len(folders) == 0 || folders[len(folders)-1] != dir); dir = path.Dir(dir) {
				folders = append(folders, dir)
			}
		}
		return b.compare(r, folders, true, "diff-files", "--ignore-submodules=all")
	})
}

func newBase(now Disk, fill func(*Base) error) (*Base, error) {
	b := &Base{now: now, Dropped: map[string]bool{}, kinds: map[string]Kind{}, stored: map[string]fs.DirEntry{}, replaced: map[string]map[string]bool{}}
	if err := fill(b); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *Base) compareCommit(r *Repository, commit string) error {
	folders, err := r.records("", "ls-tree", "-z", "-r", "-d", "--name-only", commit)
	switch {
	case err != nil:
		return err
	case r.Staged:
		return b.compare(r, folders, false, "diff-index", "--cached", "--ignore-submodules=all", commit)
	}
	return b.compare(r, folders, true, "diff-index", "--ignore-submodules=none", commit)
}

// Changes returns what differs, sorted by path. Untracked files count, and ignored ones do not.
func (b *Base) Changes() []Change {
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(b.kinds)) {
		changes = append(changes, Change{name, b.kinds[name]})
	}
	return changes
}

// differences runs diff-index or diff-files. Unlike git diff, they never refresh the index.
func (r *Repository) differences(command []string) ([]difference, error) {
	plain := []string{"-z", "--raw", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-textconv"}
	records, err := r.records("", slices.Concat(command[:1], plain, command[1:], []string{"--"})...)
	var all []difference
	for i := 0; i+1 < len(records); i += 2 {
		d, newID := difference{name: records[i+1]}, ""
		if _, err := fmt.Sscanf(records[i], ":%s %s %s %s", &d.oldMode, &d.newMode, &d.id, &newID); err != nil {
			return nil, fmt.Errorf("cannot read git's list of changes: %w", err)
		}
		d.isIndexKnown = strings.Trim(newID, "0") != ""
		all = append(all, d)
	}
	return all, err
}

// compare lays the differences that command lists over the disk. folders are all that the older side has.
func (b *Base) compare(r *Repository, folders []string, withUntracked bool, command ...string) error {
	differences, err := r.differences(command)
	var untracked []string
	if err == nil && withUntracked {
		untracked, err = r.records("", "ls-files", "-z", "--others", "--exclude-standard")
	}
	if err != nil || len(differences)+len(untracked) == 0 {
		return err
	}
	names, inBase := make([]string, len(differences)), map[string]bool{}
	for i, d := range differences {
		names[i], inBase[d.name] = d.name, d.oldMode != absentMode
	}
	settings := r.checkout()
	ends, err := r.lineEnds(settings, names)
	if err != nil {
		return err
	}
	store := &objects{repository: r}
	b.stores = append(b.stores, store)
	for i, d := range differences {
		name := path.Join(r.Root, d.name)
		info := b.present(r, name, d)
		if d.newMode == absentMode {
			b.Dropped[name] = true
		}
		switch {
		case info == nil && d.isIndexKnown: // outside a sparse checkout
		case d.oldMode == absentMode:
			b.mark(name, Added, nil)
		case d.oldMode == submoduleMode:
			err = b.compareSubmodule(r.submodule(name), d.id)
		default:
			b.compareFile(name, info, oldFile{d, settings, ends[i], store})
		}
		if err != nil {
			return err
		}
	}
	for _, name := range untracked {
		if name = path.Clean(name); !inBase[name] {
			b.mark(path.Join(r.Root, name), Added, nil)
		}
	}
	b.settleFolders(r, folders)
	return nil
}

// present describes what is now at name, or is nil. A file that is only reached through a link has gone.
func (b *Base) present(r *Repository, name string, d difference) fs.FileInfo {
	info, err := b.now.Lstat(name)
	if err != nil || d.newMode == absentMode && !b.isPlainFolder(r, path.Dir(name)) {
		return nil
	}
	return info
}

// isPlainFolder reports whether dir is now a folder, with no link on the way to it.
func (b *Base) isPlainFolder(r *Repository, dir string) bool {
	for ; len(dir) > len(r.Root); dir = path.Dir(dir) {
		if info, err := b.now.Lstat(dir); err != nil || !info.IsDir() {
			return false
		}
	}
	return true
}

func (b *Base) compareSubmodule(r *Repository, commit string) error {
	if _, err := b.now.Lstat(path.Join(r.Root, ".git")); err != nil {
		if _, err := b.now.Lstat(r.Root); err != nil {
			b.mark(r.Root, Removed, folder(path.Base(r.Root)))
		}
		return nil
	}
	if r.commit(commit) == "" {
		b.Unread = append(b.Unread, r.Root)
		return nil
	}
	return b.compareCommit(r, commit)
}

func (b *Base) mark(name string, kind Kind, old fs.DirEntry) {
	b.kinds[name] = kind
	b.replace(name, old)
}

// replace says what the base has at name, where nil is nothing.
func (b *Base) replace(name string, old fs.DirEntry) {
	if old != nil {
		b.stored[name] = old
	}
	dir := path.Dir(name)
	if b.replaced[dir] == nil {
		b.replaced[dir] = map[string]bool{}
	}
	b.replaced[dir][path.Base(name)] = true
}

// settleFolders brings back the folders that went with their files, and takes away those that came with theirs.
func (b *Base) settleFolders(r *Repository, folders []string) {
	inBase := make(map[string]bool, len(folders))
	for _, name := range folders {
		inBase[path.Join(r.Root, name)] = true
	}
	// Below a submodule, its own comparison has settled them.
	isOurs := func(dir string) bool {
		return !slices.ContainsFunc(b.stores, func(o *objects) bool {
			return len(o.repository.Root) > len(r.Root) && disk.Within(o.repository.Root, dir)
		})
	}
	seen := map[string]bool{r.Root: true}
	for name := range b.kinds {
		for dir := path.Dir(name); !seen[dir] && disk.Within(r.Root, dir) && isOurs(dir); dir = path.Dir(dir) {
			seen[dir] = true
			if !inBase[dir] {
				b.replace(dir, nil)
			} else if !b.isPlainFolder(r, dir) {
				b.replace(dir, folder(path.Base(dir)))
			}
		}
	}
}
