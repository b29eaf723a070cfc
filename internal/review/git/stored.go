package git

import (
	"io"
	"io/fs"
	"time"
)

// storedFile is an entry that only git has. Its size is known once it is read.
type storedFile struct {
	name string
	mode fs.FileMode
	load func() (blob, error)
}

func folder(name string) fs.DirEntry {
	return &storedFile{name, fs.ModeDir | 0o755, func() (blob, error) { return blob{}, nil }}
}

func (f *storedFile) Name() string { return f.name }

func (f *storedFile) IsDir() bool { return f.mode.IsDir() }

func (f *storedFile) Type() fs.FileMode { return f.mode.Type() }

func (f *storedFile) Info() (fs.FileInfo, error) {
	content, err := f.load()
	return storedInfo{f, content}, err
}

type storedInfo struct {
	*storedFile
	blob
}

func (i storedInfo) Size() int64 { return i.size }

func (i storedInfo) Mode() fs.FileMode { return i.mode }

func (storedInfo) ModTime() time.Time { return time.Time{} }

func (storedInfo) Sys() any { return nil }

type openFile struct {
	io.Reader
	info fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (openFile) Close() error { return nil }
