package neighbour

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/jsondoc"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// maxFolders bounds the search of a repository. Past it, no name is called unknown.
const maxFolders = 50_000

// known is the names that a repository gives to things.
type known struct {
	skills     func() *roster     // the folders that hold a skill, by name
	parts      []*part            // the skills, commands and agents
	agents     []*part            // the agents alone
	named      map[string][]*part // the parts, by the name of the folder or the file
	others     map[string]bool    // every folder and file, since a program or a document may be named like a skill
	plugins    map[string]string  // the folder of each plugin, by its name; "" for one that only a marketplace names
	listsParts map[string]bool    // the plugins whose manifests give commands or agents that the search does not see
	bare       map[string]string  // the folders that hold a skills folder, which need no manifest to be plugins
	groups     map[string]bool    // the folders inside a commands folder, whose names are prefixes too
	openings   map[string]int     // how many names of parts start with each word, and with each two
	folders    int
	looks      atomic.Int32 // for a declared name
}

// part is a skill, a command or an agent.
type part struct {
	name, file         string
	isRegular, isSkill bool
	reading            sync.Once
	declared           string
}

type (
	knownKey  string
	agentsKey string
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

// hasAgents reports whether a folder of agents lies beside the skill's own, or beside its skills folder. A plugin's own files are taken to have one.
func hasAgents(folder *bundle.Folder) bool {
	if folder.Manifest != "" {
		return true
	}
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
		k := &known{named: map[string][]*part{}, others: map[string]bool{path.Base(scope): true}, plugins: map[string]string{}, listsParts: map[string]bool{}, bare: map[string]string{}, groups: map[string]bool{}}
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
		k.skills = sync.OnceValue(func() *roster { return rosterWith(k.parts, func(p *part) bool { return p.isSkill }) })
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
		k.add(base, dir, file, true)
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
		case base[0] == '.' && strings.HasSuffix(base, "-plugin") && path.Ext(name) == ".json":
			k.readManifest(fsys, dir, name)
		case file == nil && name == base+".md" && isInSkill(fsys, dir):
			k.add(base, dir, entry, false) // a router's part, which the model reaches by that name
		case holdsParts && stem != "openai", entry.Type()&fs.ModeSymlink != 0:
			k.add(stem, dir, entry, false)
		}
	}
}

// isInSkill reports whether dir lies directly in a skill's folder.
func isInSkill(fsys fs.FS, dir string) bool {
	_, err := fs.Stat(fsys, path.Join(dir, "../SKILL.md"))
	return err == nil
}

func (k *known) add(name, dir string, file fs.DirEntry, isSkill bool) {
	if name == "" {
		return // a dot file
	}
	p := &part{name: name, file: dir + "/" + file.Name(), isRegular: file.Type().IsRegular(), isSkill: isSkill}
	if p.isAgent() {
		k.agents = append(k.agents, p)
	}
	k.parts, k.named[name] = append(k.parts, p), append(k.named[name], p)
	if called := bundle.Hyphenated(name); called != name {
		k.named[called] = append(k.named[called], p)
	}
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
		k.listsParts[name] = k.listsParts[name] || namesOtherPlaces(doc.Root.Get("commands"), "commands") || namesOtherPlaces(doc.Root.Get("agents"), "agents")
	} else if list := doc.Root.Get("plugins"); list != nil {
		for _, entry := range list.Items {
			k.plugins[entry.Get("name").Str()] += ""
		}
	}
}

// namesOtherPlaces reports whether a manifest's key gives parts that do not lie in the usual folder, where the search would find them.
func namesOtherPlaces(value *yamldoc.Node, usual string) bool {
	isOther := func(item *yamldoc.Node) bool { return !strings.Contains("/"+item.Str()+"/", "/"+usual+"/") }
	if value.Is(yamldoc.List) {
		return slices.ContainsFunc(value.Items, isOther)
	}
	return value != nil && isOther(value)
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
	return slices.ContainsFunc(k.named[name], func(p *part) bool { return isIn(p.file, root) })
}

type rosterKey struct {
	*known
	root string
}

// rosterOf returns the names of the parts below root.
func (k *known) rosterOf(folder *bundle.Folder, root string) *roster {
	return bundle.Once(folder.Shared, rosterKey{k, root}, func() *roster {
		return rosterWith(k.parts, func(p *part) bool { return isIn(p.file, root) })
	})
}
