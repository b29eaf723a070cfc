package neighbour

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/jsondoc"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// maxFolders bounds the search of a repository. Past it, no name is called unknown.
const maxFolders = 50_000

// known is the names that a repository gives to things.
type known struct {
	skills   []string          // the folders that hold a skill, by name, sorted
	parts    []part            // the skills, commands and agents
	named    map[string][]part // the same, by the name of the folder or the file
	others   map[string]bool   // every folder and file, since a program or a document may be named like a skill
	plugins  map[string]string // the folder of each plugin, by its name; "" for one that only a marketplace names
	bare     map[string]string // the folders that hold a skills folder, which need no manifest to be plugins
	groups   map[string]bool   // the folders inside a commands folder, whose names are prefixes too
	openings map[string]int    // how many names of parts start with each word, and with each two
	folders  int
}

// part is a skill, a command or an agent.
type part struct {
	name, file string
	isRegular  bool
}

type (
	knownKey    string
	declaredKey string
	agentsKey   string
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

// hasAgents reports whether a folder of agents lies beside the skill's own, or beside its skills folder.
func hasAgents(folder *bundle.Folder) bool {
	parent := path.Dir(folder.Dir)
	return bundle.Once(folder.Shared, agentsKey(parent), func() bool {
		_, err := fs.Stat(folder.FS, path.Join(parent, "../agents"))
		return err == nil || isSibling(folder, "agents")
	})
}

// knownTo searches the skill's scope, once for a run.
func knownTo(folder *bundle.Folder) *known {
	scope := scopeOf(folder)
	return bundle.Once(folder.Shared, knownKey(scope), func() *known {
		k := &known{named: map[string][]part{}, others: map[string]bool{path.Base(scope): true}, plugins: map[string]string{}, bare: map[string]string{}, groups: map[string]bool{}}
		// Outside a repository the scope may be a home folder, where only what lies close by can be a neighbour.
		depth := 3
		if folder.Repository != "" {
			depth = 12
		}
		k.search(folder.FS, scope, depth, false)
		k.openings = map[string]int{}
		for name := range k.named {
			one, two := openingWords(name)
			if k.openings[one]++; two != one {
				k.openings[two]++
			}
		}
		slices.Sort(k.skills)
		k.skills = slices.Compact(k.skills)
		for name, root := range k.bare {
			if declared, isListed := k.plugins[name]; isListed && declared == "" {
				k.plugins[name] = root
			}
		}
		return k
	})
}

// search adds what lies in dir. holdsParts says that its files are commands or agents.
func (k *known) search(fsys fs.FS, dir string, depth int, holdsParts bool) {
	if k.folders++; k.folders > maxFolders || depth == 0 {
		return
	}
	entries, _ := fs.ReadDir(fsys, dir) // what cannot be listed holds no skill that could be loaded
	file, base := bundle.SkillFile(entries), path.Base(dir)
	if file != nil {
		k.skills = append(k.skills, base)
		k.add(base, dir, file)
	}
	if base == "skills" {
		k.bare[path.Base(path.Dir(dir))] = path.Dir(dir)
	} else if path.Base(path.Dir(dir)) == "commands" {
		k.groups[base] = true
	}
	for _, entry := range entries {
		name := entry.Name()
		stem, _, _ := strings.Cut(name, ".")
		k.others[stem] = true
		switch {
		case entry.IsDir():
			isResource := file != nil && (name == "scripts" || name == "assets")
			if !isResource && !slices.Contains([]string{".git", "node_modules", ".venv", "target", "__pycache__"}, name) {
				k.search(fsys, path.Join(dir, name), depth-1, holdsParts || name == "commands" || name == "agents" || name == "workflows")
			}
		case holdsParts && stem != "openai", entry.Type()&fs.ModeSymlink != 0:
			k.add(stem, dir, entry)
		case base[0] == '.' && strings.HasSuffix(base, "-plugin") && path.Ext(name) == ".json":
			k.readManifest(fsys, dir, name)
		}
	}
}

func (k *known) add(name, dir string, file fs.DirEntry) {
	if name == "" {
		return // a dot file
	}
	p := part{name, dir + "/" + file.Name(), file.Type().IsRegular()}
	k.parts, k.named[name] = append(k.parts, p), append(k.named[name], p)
}

// readManifest adds the plugin that a plugin.json names, or those that a marketplace does.
func (k *known) readManifest(fsys fs.FS, dir, file string) {
	doc, err := jsondoc.Parse(readOther(fsys, path.Join(dir, file)))
	if err != nil {
		return
	}
	if name := doc.Root.Get("name").Str(); file == "plugin.json" && name != "" {
		root := path.Dir(dir)
		for other := k.plugins[name]; other != "" && root != "." && !isIn(other+"/", root); {
			root = path.Dir(root) // copies of one plugin may each have parts of their own
		}
		k.plugins[name] = root
	} else if list := doc.Root.Get("plugins"); list != nil {
		for _, entry := range list.Items {
			k.plugins[entry.Get("name").Str()] += ""
		}
	}
}

// isIn reports whether file lies below the folder root.
func isIn(file, root string) bool {
	return root == "." || len(file) > len(root) && file[len(root)] == '/' && file[:len(root)] == root
}

// pluginOf returns the name of the innermost plugin that holds dir, or "".
func (k *known) pluginOf(dir string) (name string) {
	for other, root := range k.plugins {
		if best := k.plugins[name]; root != "" && isIn(dir+"/", root) && (len(root) > len(best) || root == best && other < name) {
			name = other
		}
	}
	return name
}

// qualified returns "plugin:name" if one part has this name and it lies in a plugin, or else "".
func (k *known) qualified(name string) string {
	if parts := k.named[name]; len(parts) == 1 {
		if plugin := k.pluginOf(path.Dir(parts[0].file)); plugin != "" {
			return plugin + ":" + name
		}
	}
	return ""
}

// has reports whether a part below root has a folder or a file of this name.
func (k *known) has(root, name string) bool {
	return slices.ContainsFunc(k.named[name], func(p part) bool { return isIn(p.file, root) })
}

// namesIn returns the names of the parts below root.
func (k *known) namesIn(root string) (names []string) {
	for _, p := range k.parts {
		if isIn(p.file, root) {
			names = append(names, p.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// declares reports whether the frontmatter of some part below root gives it this name, with or without a prefix.
// Reading every part is costly, so a quick look takes only those whose own name shares a word with it, or does not start with a small letter.
func (k *known) declares(folder *bundle.Folder, root, name string, isQuick bool) bool {
	words := strings.Split(name[strings.LastIndexByte(name, ':')+1:], "-")
	return slices.ContainsFunc(k.parts, func(p part) bool {
		if !isIn(p.file, root) || isQuick && p.name >= "a" && p.name < "{" && !source.ContainsAny(p.name, words...) || !strings.HasSuffix(p.file, ".md") {
			return false
		}
		prefix, ok := strings.CutSuffix(declaredName(folder, p), name)
		return ok && (prefix == "" || strings.HasSuffix(prefix, ":"))
	})
}

// declaredName returns the name in a part's frontmatter, spelt like a folder's.
func declaredName(folder *bundle.Folder, p part) string {
	return bundle.Once(folder.Shared, declaredKey(p.file), func() string {
		value, ok := "", false
		if p.isRegular {
			value, ok = nameIn(readHead(folder.FS, p.file, make([]byte, 256)))
		}
		if !ok {
			value, _ = nameIn(readOther(folder.FS, p.file))
		}
		return strings.ReplaceAll(strings.ToLower(strings.Trim(value, " \t\r\"'/")), " ", "-")
	})
}

// nameIn returns what follows the first name key in text, and whether that line is whole.
func nameIn(text string) (value string, isWhole bool) {
	_, value, _ = strings.Cut(text, "\nname:")
	value, _, isWhole = strings.Cut(value, "\n")
	return value, isWhole
}
