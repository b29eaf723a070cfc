package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// Reasons that Replace leaves a file alone.
var (
	errEdited   = errors.New("it was edited after skillcheck read it")
	errReadOnly = errors.New("it is read-only")
	errGarbled  = errors.New("the new text did not read back as it was written")
)

// Replace swaps the text of the file at the native path from before to after, through any link and keeping its mode and owner.
// Whatever happens, the file holds one of the two texts whole.
func Replace(path, before, after string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Cause(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		return Cause(err)
	}
	if info.Mode().Perm()&0o222 == 0 {
		return errReadOnly
	}
	// A rename asks only the folder, so the file itself is asked too.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return Cause(err)
	}
	_ = file.Close() // nothing was written
	return swap(path, after, info, func() error {
		// Two skills may share one linked file, and the first has then written it.
		now, err := os.ReadFile(path)
		if err == nil && string(now) != before && string(now) != after {
			return errEdited
		}
		return err
	})
}

// Save writes a file of skillcheck's own, such as a baseline, whole or not at all.
func Save(path, text string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		info = nil
	case !info.Mode().IsRegular() || isStreamName(path): // a stream, which cannot be replaced
		stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err == nil {
			_, err = stream.WriteString(text)
			err = errors.Join(err, stream.Close())
		}
		return Cause(err)
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return Cause(err)
		}
	}
	return swap(path, text, info, func() error { return nil })
}

// isStreamName reports whether path names one of the process's own streams, which a shell may have pointed at a file.
func isStreamName(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/")
}

// readBack is a variable so that a test can play a faulty disk.
var readBack = os.ReadFile

// swap is atomic.WriteFile with two checks before the rename: the text reads back, and ready agrees. old is nil for a new file.
func swap(path, text string, old fs.FileInfo, ready func() error) (err error) {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".skillcheck-*.tmp")
	if err != nil {
		return Cause(err)
	}
	defer func() {
		if err != nil {
			err = Cause(err)
			_ = os.Remove(temporary.Name()) // the first error is the one to report
		}
	}()
	mode := fs.FileMode(0o644)
	if old != nil {
		mode = old.Mode()
		keepOwner(temporary, old)
	}
	_, err = temporary.WriteString(text)
	if err = errors.Join(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	written, err := readBack(temporary.Name())
	if err != nil {
		return err
	}
	if string(written) != text {
		return errGarbled
	}
	if err := ready(); err != nil {
		return err
	}
	return atomic.ReplaceFile(temporary.Name(), path)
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
