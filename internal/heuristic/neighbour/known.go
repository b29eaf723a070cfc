package neighbour

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// maxFolders bounds the search of a repository. Past it, no name is called unknown.
const maxFolders = 50_000

// known is the names that a repository gives to things.
type known struct {
	skills     []string        // the folders that hold a skill, by name, sorted
	skillFiles []string        // their SKILL.md files
	others     map[string]bool // every folder and file, since a command, an agent or a plugin is named like a skill
	plugins    map[string]bool // the folders that hold a skills folder of several; one of a single skill may only teach another plugin of its name
	folders    int
}

type (
	knownKey    string
	declaredKey string
)

// scopeOf returns the folder whose skills are installed with this one: its repository, or else the folder around its skills folder.
func scopeOf(folder *bundle.Folder) string {
	if folder.Repository != "" {
		return folder.Repository
	}
	parent := path.Dir(folder.Dir)
	for dir, depth := parent, 0; dir != "." && depth < 3; dir, depth = path.Dir(dir), depth+1 {
		if path.Base(dir) == "skills" {
			return dir
		}
	}
	return parent
}

// knownTo searches the skill's scope, once for a run.
func knownTo(folder *bundle.Folder) *known {
	scope := scopeOf(folder)
	return bundle.Once(folder.Shared, knownKey(scope), func() *known {
		k := &known{others: map[string]bool{path.Base(scope): true}, plugins: map[string]bool{}}
		skills := map[string]bool{}
		// Outside a repository the scope may be a home folder, where only what lies close by can be a neighbour.
		depth := 3
		if folder.Repository != "" {
			depth = 12
		}
		k.search(folder.FS, scope, depth, skills)
		k.skills = slices.Sorted(maps.Keys(skills))
		return k
	})
}

func (k *known) search(fsys fs.FS, dir string, depth int, skills map[string]bool) {
	if k.folders++; k.folders > maxFolders || depth == 0 {
		return
	}
	entries, _ := fs.ReadDir(fsys, dir) // what cannot be listed holds no skill that could be loaded
	file := bundle.SkillFile(entries)
	if file != nil {
		skills[path.Base(dir)], k.skillFiles = true, append(k.skillFiles, path.Join(dir, file.Name()))
	}
	if path.Base(dir) == "skills" && len(entries) > 1 {
		k.plugins[path.Base(path.Dir(dir))] = true
	}
	for _, entry := range entries {
		name := entry.Name()
		stem, _, _ := strings.Cut(name, ".")
		k.others[stem] = true
		isResource := file != nil && (name == "scripts" || name == "assets")
		if entry.IsDir() && !isResource && !slices.Contains([]string{".git", "node_modules", ".venv", "target", "__pycache__"}, name) {
			k.search(fsys, path.Join(dir, name), depth-1, skills)
		}
	}
}

// declares reports whether some skill gives itself this name, whatever its folder is called.
func (k *known) declares(folder *bundle.Folder, name string) bool {
	return bundle.Once(folder.Shared, declaredKey(scopeOf(folder)), func() map[string]bool {
		names, head := make(map[string]bool, len(k.skillFiles)), make([]byte, 256)
		for _, file := range k.skillFiles {
			value, ok := nameIn(readHead(folder.FS, file, head))
			if !ok {
				value, _ = nameIn(readOther(folder.FS, file))
			}
			value = strings.ToLower(strings.Trim(value, " \t\r\"'"))
			names[strings.ReplaceAll(value[strings.LastIndexByte(value, ':')+1:], " ", "-")] = true
		}
		return names
	})[name]
}

// nameIn returns what follows the first name key in text, and whether that line is whole.
func nameIn(text string) (value string, isWhole bool) {
	_, value, _ = strings.Cut(text, "\nname:")
	value, _, isWhole = strings.Cut(value, "\n")
	return value, isWhole
}
