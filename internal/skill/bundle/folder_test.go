package bundle

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
}

func tripFolder() *Folder {
	return Open(Location{
		Dir:     "skills/trip",
		Outside: func(path string) bool { return strings.HasPrefix(path, "skills/trip/away") },
		FS: fstest.MapFS{
			"private/key.md":                       {Data: []byte("key")},
			"skills/hotel/SKILL.md":                {},
			"skills/trip/SKILL.md":                 {},
			"skills/trip/.hidden.md":               {},
			"skills/trip/away":                     link("../../private"),
			"skills/trip/away.md":                  link("../../private/key.md"),
			"skills/trip/big.md":                   {Data: make([]byte, MaxFileSize+1)},
			"skills/trip/dangling.md":              link("gone.md"),
			"skills/trip/inner/SKILL.md":           {},
			"skills/trip/near.md":                  link("references/rail.md"),
			"skills/trip/node_modules/a/README.md": {},
			"skills/trip/pipe.md":                  {Mode: fs.ModeNamedPipe},
			"skills/trip/references/cafe\u0301.md": {},
			"skills/trip/references/rail.md":       {Data: []byte("rail")},
		},
	})
}

func TestFind(t *testing.T) {
	folder := tripFolder()
	for name, want := range map[string]Entry{
		"./references/rail.md":    {Path: "references/rail.md", Exact: true},
		"References/RAIL.md":      {Path: "references/rail.md"},
		"references/caf\u00e9.md": {Path: "references/cafe\u0301.md", Exact: true},
		"references/":             {Path: "references", Exact: true, IsDir: true},
		"../hotel/SKILL.md":       {Path: "../hotel/SKILL.md", Exact: true},
		"away/key.md":             {Path: "away/key.md", Exact: true, Linked: true},
		"gone.md":                 {},
		"dangling.md":             {},
		"SKILL.md/a":              {},
		"/SKILL.md":               {},
		"../../../skills":         {},
	} {
		if got, ok := folder.Find(name); got != want || ok != (want != Entry{}) {
			t.Errorf("Find(%q) = %+v, %v; want %+v", name, got, ok, want)
		}
	}
}

func TestFiles(t *testing.T) {
	references := []string{"references/cafe\u0301.md", "references/rail.md"}
	for dir, want := range map[string][]string{
		".":          append([]string{"SKILL.md", "away.md", "big.md", "near.md"}, references...),
		"REFERENCES": references,
		"away":       nil,
		"../hotel":   nil,
		"SKILL.md":   nil,
	} {
		if got := tripFolder().Files(dir); !slices.Equal(got, want) {
			t.Errorf("Files(%q) = %q, want %q", dir, got, want)
		}
	}
}

func TestSkillFile(t *testing.T) {
	fsys := fstest.MapFS{"both/SKILL.MD": {}, "both/SKILL.md": {}, "both/skill.md": {}, "lower/skill.md": {}, "none/SKILL.md/a": {}}
	for dir, want := range map[string]string{"both": "SKILL.md", "lower": "skill.md", "none": ""} {
		entries, err := fs.ReadDir(fsys, dir)
		var got string
		if entry := SkillFile(entries); entry != nil {
			got = entry.Name()
		}
		if got != want || err != nil {
			t.Errorf("in %s: %q, %v; want %q", dir, got, err, want)
		}
	}
}
