package bundle

import (
	"errors"
	"io/fs"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func TestRead(t *testing.T) {
	folder := tripFolder()
	for _, name := range []string{"references/rail.md", "references/RAIL.md", "near.md"} {
		if file, err := folder.Read(name); err != nil || file.Text != "rail" {
			t.Errorf("Read(%q) = %+v, %v", name, file, err)
		}
	}
	first, _ := folder.Read("references/rail.md")
	if again, _ := folder.Read("./references/rail.md"); again != first {
		t.Error("a file was read twice")
	}
}

func TestReadRefuses(t *testing.T) {
	folder := tripFolder()
	for name, want := range map[string]error{
		"gone.md":           fs.ErrNotExist,
		"dangling.md":       fs.ErrNotExist,
		"../hotel/SKILL.md": errOutside,
		"away.md":           errOutside,
		"away/key.md":       errOutside,
		"pipe.md":           source.ErrNotRegular,
		"references":        source.ErrNotRegular,
	} {
		if file, err := folder.Read(name); file != nil || !errors.Is(err, want) {
			t.Errorf("Read(%q) = %+v, %v; want %v", name, file, err, want)
		}
	}
	var limit *source.Limit
	if _, err := folder.Read("big.md"); !errors.As(err, &limit) {
		t.Errorf("a file past the limit gave %v", err)
	}
}

func TestWithText(t *testing.T) {
	folder := tripFolder()
	view := folder.WithText("references/rail.md", "edited")
	for f, want := range map[*Folder]string{view: "edited", folder: "rail"} {
		if file, err := f.Read("references/rail.md"); err != nil || file.Text != want {
			t.Errorf("got %+v, %v; want %q", file, err, want)
		}
	}
}

func TestReadStopsAtTheSkillsTotal(t *testing.T) {
	fsys, full := fstest.MapFS{}, &fstest.MapFile{Data: make([]byte, MaxFileSize)}
	const fitting = maxTotalSize / MaxFileSize
	for i := range fitting + 1 {
		fsys[strconv.Itoa(i)] = full
	}
	folder := Open(Location{FS: fsys, Dir: "."})
	for i := range fitting + 1 {
		_, err := folder.Read(strconv.Itoa(i))
		if _, limited := errors.AsType[*source.Limit](err); limited != (i == fitting) {
			t.Errorf("file %d: %v", i, err)
		}
	}
}
