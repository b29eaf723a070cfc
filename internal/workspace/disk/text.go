package disk

import (
	"io/fs"
	"path"
	"strings"
	"time"
)

// WithText returns the disk as it would be if the file name held text.
func (f *FS) WithText(name, text string) fs.FS { return edited{f, name, text} }

type edited struct {
	*FS
	name, text string
}

// Open implements fs.FS.
func (e edited) Open(name string) (fs.File, error) {
	if name == e.name {
		return OpenText(name, e.text), nil
	}
	return e.FS.Open(name)
}

// OpenText returns text as an open file at name.
func OpenText(name, text string) fs.File {
	return textFile{strings.NewReader(text), Info(name, len(text), 0)}
}

type textFile struct {
	*strings.Reader
	info fs.FileInfo
}

func (f textFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (textFile) Close() error                 { return nil }

// Info describes a file or folder that is only in memory.
func Info(name string, size int, mode fs.FileMode) fs.FileInfo {
	return memoryInfo{path.Base(name), int64(size), mode}
}

type memoryInfo struct {
	name string
	size int64
	mode fs.FileMode
}

func (i memoryInfo) Name() string      { return i.name }
func (i memoryInfo) Size() int64       { return i.size }
func (i memoryInfo) Mode() fs.FileMode { return i.mode }
func (i memoryInfo) IsDir() bool       { return i.mode.IsDir() }
func (memoryInfo) ModTime() time.Time  { return time.Time{} }
func (memoryInfo) Sys() any            { return nil }
