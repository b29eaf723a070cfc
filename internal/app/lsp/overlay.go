package lsp

import (
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// overlay is the disk as it would be if every open file were saved.
type overlay struct {
	*disk.FS
	open map[string]fileText
	// unsaved holds the files, and the folders above them, that are not on the disk yet.
	unsaved map[string]fs.FileInfo
}

func newOverlay(documents map[string]document) *overlay {
	o := &overlay{FS: new(disk.FS), open: map[string]fileText{}, unsaved: map[string]fs.FileInfo{}}
	for name, open := range documents {
		text := fileText{stored: open.Text, hidesMark: !open.showsMark}
		if text.hidesMark && o.savedWithMark(name) {
			text.stored = source.BOM + text.stored // the editor will write it back
		}
		o.open[name] = text
		for info := o.infoOf(name); name != path.Dir(name); name = path.Dir(name) {
			if _, err := o.FS.Lstat(name); err == nil {
				break
			}
			o.unsaved[name] = info
			info = disk.Info(path.Dir(name), 0, fs.ModeDir)
		}
	}
	return o
}

func (o *overlay) savedWithMark(name string) bool {
	if info, err := o.FS.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := o.FS.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // only read
	start := make([]byte, len(source.BOM))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == source.BOM
}

func (o *overlay) infoOf(name string) fs.FileInfo {
	return disk.Info(name, len(o.open[name].stored), 0)
}

// text returns a file's text, which is empty if the linter could not read it either.
func (o *overlay) text(name string) fileText {
	if text, ok := o.open[name]; ok {
		return text
	}
	stored, _ := source.ReadFile(o.FS, name, bundle.MaxFileSize>>20)
	file := source.NewFile(name, stored)
	return fileText{stored: file.Text, hidesMark: true, decoded: file.Decoded()}
}

func (o *overlay) isUnsaved(name string) bool {
	_, unsaved := o.unsaved[name]
	return unsaved
}

// Real returns name with its links followed, even if it is not on the disk yet.
func (o *overlay) Real(name string) (string, error) {
	if !o.isUnsaved(name) {
		return disk.Real(name)
	}
	parent, err := o.Real(path.Dir(name))
	return path.Join(parent, path.Base(name)), err
}

// Open implements fs.FS.
func (o *overlay) Open(name string) (fs.File, error) {
	if text, ok := o.open[name]; ok {
		return disk.OpenText(name, text.stored), nil
	}
	return o.FS.Open(name)
}

// Stat implements fs.StatFS.
func (o *overlay) Stat(name string) (fs.FileInfo, error) {
	if _, ok := o.open[name]; ok {
		return o.infoOf(name), nil
	}
	if info, ok := o.unsaved[name]; ok {
		return info, nil
	}
	return o.FS.Stat(name)
}

// Lstat implements fs.ReadLinkFS. An open file that is a link stays one.
func (o *overlay) Lstat(name string) (fs.FileInfo, error) {
	if info, ok := o.unsaved[name]; ok {
		return info, nil
	}
	return o.FS.Lstat(name)
}

// ReadDir implements fs.ReadDirFS.
func (o *overlay) ReadDir(dir string) (entries []fs.DirEntry, err error) {
	if !o.isUnsaved(dir) {
		entries, err = o.FS.ReadDir(dir)
	}
	for name, info := range o.unsaved {
		if path.Dir(name) != dir {
			continue
		}
		i, listed := bundle.FindEntry(entries, info.Name())
		if !listed {
			entries = slices.Insert(slices.Clip(entries), i, fs.FileInfoToDirEntry(info)) // Clip leaves the disk's own listing alone
		}
	}
	return entries, err
}
