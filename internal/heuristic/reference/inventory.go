package reference

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// inventory finds bundled files from a part of their path.
type inventory struct {
	files    []string            // sorted
	byEnding map[string][]string // folded "c.md", "b/c.md" and "a/b/c.md" all give a/b/c.md
	oddNames bool                // some document's name would not be read as one token
}

func takeInventory(folder *bundle.Folder) *inventory {
	files := folder.Files(".")
	if entry, ok := folder.Find(referencesFolder); ok && entry.Linked {
		files = append(files, folder.Files(referencesFolder)...)
	}
	slices.Sort(files)
	v := &inventory{files: files, byEnding: make(map[string][]string, 2*len(files))}
	for _, file := range files {
		for ending, ok := bundle.Fold(file), true; ok; _, ending, ok = strings.Cut(ending, "/") {
			v.byEnding[ending] = append(v.byEnding[ending], file)
		}
		if IsDocument(file) {
			v.oddNames = v.oddNames || strings.ContainsFunc(path.Base(file), func(r rune) bool { return !isPathRune(r) })
		}
	}
	return v
}

// endingIn returns the files whose last steps are ending, in any letter case.
func (v *inventory) endingIn(ending string) []string { return v.byEnding[bundle.Fold(ending)] }

func (v *inventory) hasPrefix(prefix string) bool {
	i, _ := slices.BinarySearch(v.files, prefix)
	return i < len(v.files) && strings.HasPrefix(v.files[i], prefix)
}

// startingWith returns the files whose path starts with prefix.
func (v *inventory) startingWith(prefix string) []string {
	start, _ := slices.BinarySearch(v.files, prefix)
	end := start
	for end < len(v.files) && strings.HasPrefix(v.files[end], prefix) {
		end++
	}
	return v.files[start:end]
}
