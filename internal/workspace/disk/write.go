package disk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Reasons that a file is left alone.
var (
	errEdited     = errors.New("it was edited after skillcheck read it")
	errReadOnly   = errors.New("it is read-only")
	errGarbled    = errors.New("the new text did not read back as it was written")
	errOwner      = errors.New("its owner or group could not be kept")
	errAccessList = errors.New("its access list or attributes could not be kept")
	errNoReader   = errors.New("it is a pipe that nothing reads")
)

// Replace swaps the text of the file at the native path from before to after, through any link.
// Whatever happens, the file holds one of the two texts whole, and keeps its mode, owner and access list.
func Replace(path, before, after string) error {
	return overwrite(path, after, func() error {
		// Two skills may share one linked file, and the first has then written it.
		now, err := os.ReadFile(path)
		if err == nil && string(now) != before && string(now) != after {
			return errEdited
		}
		return err
	})
}

// Save writes a regular file whole or not at all. A new one follows the umask, and an old one is treated as by Replace.
func Save(path, text string) error {
	always := func() error { return nil }
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return swap(path, text, nil, always)
	}
	return overwrite(path, text, always)
}

// Output is Save for a report, which may also go to a device or a pipe. It does not wait for a pipe to get a reader.
func Output(path, text string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && !IsStream(path) {
		return Save(path, text)
	}
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|syscall.O_NONBLOCK, 0)
	if errors.Is(err, syscall.ENXIO) && info.Mode().Type() == fs.ModeNamedPipe {
		return errNoReader
	}
	if err != nil {
		return Cause(err)
	}
	_, err = stream.WriteString(text)
	return Cause(errors.Join(err, stream.Close()))
}

// IsStream reports whether path names one of the process's own streams, which a shell may have pointed at a file.
func IsStream(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/")
}

func overwrite(path, text string, ready func() error) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Cause(err)
	case !info.Mode().IsRegular() || IsStream(path):
		return source.ErrNotRegular
	case info.Mode().Perm()&0o222 == 0:
		return errReadOnly
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return Cause(err)
	}
	// A rename needs only the right to write the folder, so the right to write the file is tested here.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return Cause(err)
	}
	_ = file.Close() // nothing was written
	return swap(path, text, info, ready)
}

// readBack is a variable so that a test can play a faulty disk.
var readBack = os.ReadFile

// swap is atomic.WriteFile with two checks before the rename: the text reads back, and ready agrees. old is nil for a new file.
func swap(path, text string, old fs.FileInfo, ready func() error) (err error) {
	mode := fs.FileMode(0o666) // less the umask
	if old != nil {
		mode = 0o600 // until it has the old file's rights
	}
	name := filepath.Join(filepath.Dir(path), ".skillcheck-"+rand.Text()+".tmp")
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return Cause(err)
	}
	defer func() {
		if err != nil {
			err = Cause(err)
			_ = os.Remove(name) // the first error is the one to report
		}
	}()
	_, err = temporary.WriteString(text)
	if err == nil && old != nil {
		err = errors.Join(keepOwner(temporary, old), keepAttributes(name, path), temporary.Chmod(old.Mode()))
	}
	if err = errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	written, err := readBack(name)
	if err != nil {
		return err
	}
	if string(written) != text {
		return errGarbled
	}
	if err := ready(); err != nil {
		return err
	}
	return atomic.ReplaceFile(name, path)
}

// Cause returns what went wrong in a file system's error, without the operation and the path.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

// Explain words err for a person, with any path in it from the folder base.
func Explain(base string, err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure == err { //nolint:errorlint // a wrapped one has words of its own
		return fmt.Sprintf("cannot %s %s: %v", failure.Op, Relative(base, failure.Path), failure.Err)
	}
	return err.Error()
}
