package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

const oldText, newText = "old text\n", "new text, which is longer\n"

func plant(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "SKILL.md")
	must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantAlone checks the file's text, and that no temporary file is left beside it.
func wantAlone(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != want {
		t.Errorf("the file holds %q, want %q", got, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v, want the one file", entries)
	}
}

func TestReplace(t *testing.T) {
	for name, test := range map[string]struct {
		onDisk, want string
		mode         fs.FileMode
		err          error
	}{
		"as it was read":                {onDisk: oldText, want: newText, mode: 0o644},
		"edited since":                  {onDisk: "an edit\n", want: "an edit\n", mode: 0o644, err: errEdited},
		"written through another skill": {onDisk: newText, want: newText, mode: 0o644},
		"read-only":                     {onDisk: oldText, want: oldText, mode: 0o444, err: errReadOnly},
	} {
		t.Run(name, func(t *testing.T) {
			path := plant(t, test.onDisk)
			must(t, os.Chmod(path, test.mode))
			if err := Replace(path, oldText, newText); !errors.Is(err, test.err) {
				t.Errorf("the error is %v, want %v", err, test.err)
			}
			wantAlone(t, path, test.want)
		})
	}
}

func TestSaveCreatesAndReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	for _, text := range []string{newText, oldText} {
		must(t, Save(path, text))
		wantAlone(t, path, text)
	}
}

func TestPaths(t *testing.T) {
	for _, test := range []struct {
		base, name, relative string
		within               bool
	}{
		{"home/a", "home/a/skills/x", "skills/x", true},
		{"home/a", "home/a", ".", true},
		{"home/a", "home/ab", "../ab", false},
		{".", "srv/x", "srv/x", true},
	} {
		if relative, within := Relative(test.base, test.name), Within(test.base, test.name); relative != test.relative || within != test.within {
			t.Errorf("%s from %s is %q, within: %v; want %q, %v", test.name, test.base, relative, within, test.relative, test.within)
		}
	}
}

func TestReplaceOnADiskThatGarbles(t *testing.T) {
	t.Cleanup(func() { readBack = os.ReadFile })
	readBack = func(string) ([]byte, error) { return []byte(newText[:4]), nil }
	path := plant(t, oldText)
	if err := Replace(path, oldText, newText); !errors.Is(err, errGarbled) {
		t.Errorf("the error is %v", err)
	}
	wantAlone(t, path, oldText)
}
