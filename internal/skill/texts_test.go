package skill

import (
	"io/fs"
	"path"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

func TestWhatIsRead(t *testing.T) {
	const body = "Read [a](README.md), [b](.notes/b.md), [c](venv/c.md), [d](shared/d.md) and [e](assets/e.json).\n" +
		"Run [f](scripts/f.py), and show [g](assets/g.png) and [h](assets/h.dat). Keep your key in [i](venv/i.json).\n"
	fsys := fstest.MapFS{
		"demo/SKILL.md":     {Data: []byte(body)},
		"demo/assets/h.dat": {Data: []byte("a\x00")},
		"demo/shared":       {Mode: fs.ModeSymlink, Data: []byte("../shared")},
		"shared/d.md":       {},
	}
	for _, name := range []string{
		"README.md", ".notes/b.md", "venv/c.md", "assets/e.json", "scripts/f.py", "assets/g.png", "guide.md", "references/notice.md",
		"CHANGELOG.md", ".notes/other.md", "venv/other.md", "venv/i.json", "scripts/other.py", "vendor/.git", "vendor/other.md",
	} {
		fsys["demo/"+name] = &fstest.MapFile{}
	}
	s, err := Open(bundle.Location{FS: fsys, Dir: "demo", Ignored: func(name string) bool { return path.Base(name) == "venv" }})
	if err != nil {
		t.Fatal(err)
	}
	counted := []string{".notes/b.md", "README.md", "assets/e.json", "guide.md", "references/notice.md", "shared/d.md", "venv/c.md"}
	if got := slices.Sorted(slices.Values(s.Documents())); !slices.Equal(got, counted) {
		t.Errorf("counted %q, want %q", got, counted)
	}
	var scanned []string
	for _, file := range s.Texts()[1:] {
		if scanned = append(scanned, file.Path); s.NewlyRead(file) != (file.Path != "guide.md") {
			t.Errorf("%s: NewlyRead is %v", file.Path, s.NewlyRead(file))
		}
	}
	if slices.Sort(scanned); !slices.Equal(scanned, slices.Insert(counted, 5, "scripts/f.py")) {
		t.Errorf("scanned %q, want those counted and the script", scanned)
	}
}

func TestALooseFileIsNoSkill(t *testing.T) {
	s, err := Open(bundle.Location{FS: fstest.MapFS{"skills/trip.md": {}}, Dir: "skills/trip.md"})
	if err != nil || s.State != LooseFile || s.Exists() || s.Path() != "skills/trip.md" {
		t.Errorf("got %+v, %v", s, err)
	}
}
