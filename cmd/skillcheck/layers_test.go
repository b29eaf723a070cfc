package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/skillcheck-dev/skillcheck/"

// layers lists the folders from the top. A package belongs to the longest entry that holds it,
// and imports only what is in that entry or on a later line.
var layers = []string{
	"cmd",
	"internal/app",
	"internal/review",
	"internal/trigger",
	"internal/app/catalog",
	"internal/workspace",
	"lint migrate",
	"rules",
	"internal/analysis internal/migration internal/shelf",
	"internal/profile/runtimes",
	"internal/profile",
	"internal/skill",
	"internal/workflow internal/heuristic",
	"internal/skill/bundle internal/skill/invocation",
	"internal/syntax tokens",
	"internal/analysis/severity internal/collector internal/gitcmd internal/heuristic/suggest internal/ordered",
}

// reachOut names the only packages that may use the network or start a program.
var reachOut = map[string]string{
	"net":      "internal/trigger/model",
	"net/http": "internal/trigger/model",
	"os/exec":  "internal/gitcmd internal/review/git internal/workflow/script",
}

func layerOf(name string) (layer int, folder string) {
	layer = -1
	for i, line := range layers {
		for entry := range strings.FieldsSeq(line) {
			if strings.HasPrefix(name+"/", entry+"/") && len(entry) > len(folder) {
				layer, folder = i, entry
			}
		}
	}
	return layer, folder
}

func TestImportsGoOneWay(t *testing.T) {
	const root = "../.."
	must(t, filepath.WalkDir(root, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == root {
			return err
		}
		if entry.Name() == "testdata" || entry.Name()[0] == '.' {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(dir, 0) // a folder without Go files has no imports
		name := strings.TrimPrefix(filepath.ToSlash(dir), root+"/")
		layer, folder := layerOf(name)
		if len(pkg.GoFiles) > 0 && layer < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range pkg.Imports {
			own, ours := strings.CutPrefix(imported, module)
			if below, other := layerOf(own); ours && below <= layer && other != folder {
				t.Errorf("%s imports %s, which is not below it", name, own)
			}
			if allowed, guarded := reachOut[imported]; guarded && !slices.Contains(strings.Fields(allowed), name) {
				t.Errorf("%s imports %s, which only %s may", name, imported, allowed)
			}
		}
		return nil
	}))
}
