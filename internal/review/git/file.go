package git

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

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
