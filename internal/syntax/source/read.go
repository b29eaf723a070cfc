package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotRegular is why a folder, a device or a pipe is not read.
var ErrNotRegular = errors.New("it is not a regular file")

// ReadFile returns the bytes of a regular file of at most mostMiB mebibytes. A bigger one gives a *Limit.
// Anything else gives ErrNotRegular without being opened, since a pipe would wait and a device may never end.
func ReadFile(fsys fs.FS, name string, mostMiB int) (string, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", ErrNotRegular
	}
	return ReadRegular(fsys, name, mostMiB)
}

// ReadRegular is ReadFile for a caller who knows from a listing that the file is a regular one.
func ReadRegular(fsys fs.FS, name string, mostMiB int) (string, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }() // only read
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	if info.Size() > int64(mostMiB)<<20 {
		return "", &Limit{What: fmt.Sprintf("more than %d MiB of text", mostMiB)}
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return "", &fs.PathError{Op: "read", Path: name, Err: err}
	}
	// Nothing else holds data, so the text needs no copy of it.
	return unsafe.String(unsafe.SliceData(data), len(data)), nil
}

// Decode turns a file's bytes into text. It follows and drops a byte-order mark, and otherwise reads UTF-8.
// What it cannot read becomes U+FFFD.
func Decode(stored string) string {
	if utf8.ValidString(stored) {
		return stored[AfterBOM(stored):] // the same result, without a copy
	}
	// The second step is for bad bytes after a UTF-8 mark, which the first lets through. Neither can fail.
	text, _, _ := transform.String(transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()), stored)
	return text
}

// NewFile returns the file that holds the stored bytes. Valid UTF-8 is its own text, so that offsets hold on disk too.
func NewFile(path, stored string) *File {
	if utf8.ValidString(stored) {
		return &File{Path: path, Text: stored}
	}
	return &File{Path: path, Text: Decode(stored), stored: stored}
}

// Decoded reports whether the file is not stored as UTF-8. Its text can then be checked, but not edited.
func (f *File) Decoded() bool { return f.stored != "" }

// Stored returns the file's bytes.
func (f *File) Stored() string {
	if f.Decoded() {
		return f.stored
	}
	return f.Text
}
