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

// layers lists the packages from the top. A package imports only those on later lines.
var layers = []string{
	"cmd/skillcheck",
	"internal/app/cli",
	"internal/app/lsp internal/app/scaffold",
	"internal/app/report internal/workspace/config internal/workspace/baseline internal/workspace/discover",
	"lint migrate internal/app/catalog",
	"rules internal/analysis/suppress internal/workspace/disk",
	"internal/analysis internal/migration",
	"internal/profile",
	"internal/skill",
	"internal/skill/capability internal/workflow internal/heuristic/reference",
	"internal/syntax/yamldoc internal/syntax/markdown internal/skill/bundle internal/heuristic/scan internal/heuristic/description tokens",
	"internal/syntax/source internal/analysis/severity internal/heuristic/suggest internal/ordered tokens/internal/ranktable tokens/internal/split",
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return slices.Contains(strings.Fields(layer), name) })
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
		if len(pkg.GoFiles) > 0 && layerOf(name) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range pkg.Imports {
			if own, ok := strings.CutPrefix(imported, module); ok && layerOf(own) <= layerOf(name) {
				t.Errorf("%s imports %s, which is not below it", name, own)
			}
			if imported == "net" || imported == "net/http" || imported == "os/exec" {
				t.Errorf("%s imports %s, but skillcheck uses no network and runs nothing", name, imported)
			}
		}
		return nil
	}))
}
