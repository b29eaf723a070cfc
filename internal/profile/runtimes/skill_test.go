package runtimes

import (
	"path"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

const (
	beesFile = "skills/bees/SKILL.md"
	// sound is a skill that every runtime reads alike.
	sound = "---\nname: bees\ndescription: Keeps hives\n---\nSmoke first.\n"
)

// files are texts by path.
type files map[string]string

func header(lines string) string { return "---\n" + lines + "\n---\nSmoke first.\n" }

func described(value string) string { return header("name: bees\ndescription: " + value) }

// open reads the skill whose file is name and holds text.
func open(t testing.TB, name, text string, beside files) *skill.Skill {
	t.Helper()
	fsys := fstest.MapFS{name: {Data: []byte(text)}}
	for other, text := range beside {
		fsys[path.Join(path.Dir(name), other)] = &fstest.MapFile{Data: []byte(text)}
	}
	s, err := skill.Open(bundle.Location{FS: fsys, Dir: path.Dir(name)})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func load(t testing.TB, target *profile.Profile, name, text string) profile.View {
	t.Helper()
	s := open(t, name, text, nil)
	return target.For(s).Load(s)
}

func named(t testing.TB, name string) *profile.Profile {
	t.Helper()
	i := slices.IndexFunc(All(), func(p *profile.Profile) bool { return p.Name == name })
	if i < 0 {
		t.Fatalf("there is no target %q", name)
	}
	return All()[i]
}
