package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Reasons that Replace leaves a file alone.
var (
	ErrEdited   = errors.New("it was edited after skillcheck read it")
	ErrReadOnly = errors.New("it is read-only")
	errGarbled  = errors.New("the new text did not read back as it was written")
)

// Replace swaps the text of the file at the native path from before to after, through any link and keeping its mode.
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
		return ErrReadOnly
	}
	return swap(path, after, info.Mode(), func() error {
		// Two skills may share one linked file, and the first has then written it.
		now, err := os.ReadFile(path)
		if err == nil && string(now) != before && string(now) != after {
			return ErrEdited
		}
		return err
	})
}

// Save writes a file of skillcheck's own, such as a baseline, whole or not at all.
func Save(path, text string) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode(); !mode.IsRegular() {
			return Cause(os.WriteFile(path, []byte(text), mode)) // a device or pipe cannot be replaced
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return Cause(err)
		}
	}
	return swap(path, text, mode, func() error { return nil })
}

// swap is atomic.WriteFile with two checks before the rename: the text reads back, and ready agrees.
func swap(path, text string, mode fs.FileMode, ready func() error) (err error) {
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
	_, err = temporary.WriteString(text)
	if err = errors.Join(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	written, err := os.ReadFile(temporary.Name())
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
