package git

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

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

// difference is one line of git diff-index.
type difference struct {
	name         string // from the repository's root
	oldMode, id  string
	newMode      string
	isIndexKnown bool // git knows the new content from its index, and has not merely seen a new time stamp
}

// At returns the machine as it would be with commit checked out. now is the machine as it is. The caller closes the result.
func (r *Repository) At(commit string, now Disk) (*Base, error) {
	b := &Base{now: now, kinds: map[string]Kind{}, stored: map[string]fs.DirEntry{}, replaced: map[string]map[string]bool{}}
	if err := b.compare(r, commit); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Changes returns what differs, sorted by path. Untracked files count, and ignored ones do not.
func (b *Base) Changes() []Change {
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(b.kinds)) {
		changes = append(changes, Change{name, b.kinds[name]})
	}
	return changes
}

func (r *Repository) differences(commit string) ([]difference, error) {
	// Unlike git diff, this never refreshes the index.
	records, err := r.records("", "diff-index", "-z", "--raw", "--no-abbrev", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none", commit, "--")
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

// compare lays one repository's differences over the disk.
func (b *Base) compare(r *Repository, commit string) error {
	differences, err := r.differences(commit)
	if err != nil {
		return err
	}
	untracked, err := r.records("", "ls-files", "-z", "--others", "--exclude-standard")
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
		info := b.present(name, d)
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
	return b.settleFolders(r, commit)
}

// present describes what is now at name, or is nil. A file that is only reached through a link has gone.
func (b *Base) present(name string, d difference) fs.FileInfo {
	info, err := b.now.Lstat(name)
	if err != nil || d.newMode == absentMode && !isPlainFolder(path.Dir(name)) {
		return nil
	}
	return info
}

// isPlainFolder reports whether dir is a folder on disk, with no link on the way to it.
func isPlainFolder(dir string) bool {
	resolved, err := filepath.EvalSymlinks(disk.Native(dir) + string(filepath.Separator) + ".")
	return err == nil && disk.Path(resolved) == dir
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
	return b.compare(r, commit)
}

// oldFile is a file or link of the base.
type oldFile struct {
	difference
	checkout
	ends  lineEnds
	store *objects
}

// compareFile records a file unless only its time stamp or its staged copy differs. now is nil if nothing is there.
func (b *Base) compareFile(name string, now fs.FileInfo, old oldFile) {
	mode, kind := fs.FileMode(0o644), Modified
	switch {
	case old.oldMode == linkMode && old.links:
		mode = fs.ModeSymlink | 0o777
	case !old.modes && now != nil && now.Mode().IsRegular():
		mode = now.Mode()
	case old.oldMode == executableMode && old.modes:
		mode = 0o755
	}
	crlf := old.ends == writtenAsCRLF
	if now == nil || now.IsDir() {
		kind = Removed
	} else if now.Mode().Type() == mode.Type() {
		var same bool
		if same, crlf = b.holds(name, now, old); same && (now.Mode()&0o100 == mode&0o100 || !mode.IsRegular()) {
			return
		}
	}
	b.mark(name, kind, &storedFile{name: path.Base(name), mode: mode, load: sync.OnceValues(func() (blob, error) {
		content, err := old.store.read(old.id)
		if errors.Is(err, errMissingObject) {
			b.incomplete.Store(true)
		}
		if crlf && mode.IsRegular() && content.text != "" {
			content.text = withCRLF(content.text)
			content.size = int64(len(content.text))
		}
		return content, err
	})})
}

// holds reports whether the file on disk has the base's content, and whether it has line ends that git does not store.
func (b *Base) holds(name string, now fs.FileInfo, old oldFile) (same, crlf bool) {
	if !now.Mode().IsRegular() {
		target, err := b.now.ReadLink(name)
		return err == nil && textHasID(filepath.ToSlash(target), old.id), false
	}
	if now.Size() > largestBlob {
		file, err := b.now.Open(name)
		if err != nil {
			return false, false
		}
		defer func() { _ = file.Close() }() // only read
		return hasID(file, now.Size(), old.id), false
	}
	data, err := fs.ReadFile(b.now, name)
	text := string(data)
	crlf = old.ends != asStored && strings.Contains(text, "\r\n")
	return err == nil && (textHasID(text, old.id) || crlf && textHasID(strings.ReplaceAll(text, "\r\n", "\n"), old.id)), crlf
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
func (b *Base) settleFolders(r *Repository, commit string) error {
	listed, err := r.records("", "ls-tree", "-z", "-r", "-d", "--name-only", commit)
	if err != nil {
		return err
	}
	inBase := make(map[string]bool, len(listed))
	for _, name := range listed {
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
			} else if !isPlainFolder(dir) {
				b.replace(dir, folder(path.Base(dir)))
			}
		}
	}
	return nil
}
