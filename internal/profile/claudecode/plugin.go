package claudecode

import (
	"cmp"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const (
	manifestFolder  = ".claude-plugin"
	pluginPath      = manifestFolder + "/plugin.json"
	marketplacePath = manifestFolder + "/marketplace.json"
)

var (
	pluginRefusal = plugin.Refusal("the whole plugin")

	pluginManifest      = &plugin.Manifest{Path: pluginPath, Read: readPlugin, Inspect: inspectPlugin}
	marketplaceManifest = &plugin.Manifest{Path: marketplacePath, Read: readMarketplace, Inspect: inspectMarketplace}
)

// Plugins is how Claude Code installs plugins from marketplaces.
var Plugins = &plugin.System{
	Manifests: []*plugin.Manifest{
		pluginManifest, marketplaceManifest,
		{Path: "plugin.json", Read: readStrayPlugin}, {Path: "marketplace.json", Read: readStrayMarketplace},
		{Path: manifestFolder + "/manifest.json", Read: readMisnamedPlugin}, {Path: manifestFolder + "/plugins.json", Read: readMisnamedPlugin},
	},
	Markers:  []string{manifestFolder},
	Declared: declaredPlugins,
	Parts:    pluginParts,
}

func declaredPlugins(folder *bundle.Folder) []*plugin.Reading {
	own, market := pluginManifest.In(folder), marketplaceManifest.In(folder)
	isHere := func(p *plugin.Plugin) bool { return p.Root == folder.Dir }
	switch {
	case own != nil && market == nil:
		return []*plugin.Reading{own}
	case own != nil && slices.ContainsFunc(market.Plugins, func(p *plugin.Plugin) bool { return isHere(p) && p.Refused == "" }):
		// Users get what the entries make of the plugin.
		return []*plugin.Reading{market, {Path: own.Path, Problems: own.Problems}}
	case own != nil:
		return []*plugin.Reading{own, market}
	case market != nil && slices.ContainsFunc(market.Plugins, isHere):
		return []*plugin.Reading{market}
	}
	// A plugin needs no manifest, and a marketplace may name its own repository by its address.
	bare := &plugin.Plugin{Root: folder.Dir, Name: folder.Name(), Manifest: path.Join(folder.Dir, pluginPath), Searches: searches(folder, ".", nil)}
	readings := []*plugin.Reading{{Plugins: []*plugin.Plugin{bare}}}
	if market == nil {
		return readings
	}
	// A source that leads nowhere also shows that the plugins were meant to lie further down.
	if len(market.Plugins) > 0 || slices.ContainsFunc(market.Problems, func(p plugin.Problem) bool { return p.Kind == plugin.Path }) {
		bare.Manifest, bare.Searches, bare.Chooses, bare.OnlyMarketplace = market.Path, nil, true, true
	} else if market.Root == nil {
		bare.Manifest, bare.Refused = market.Path, market.Refusal(0)
	}
	return append(readings, market)
}

func readPlugin(r *plugin.Reader) {
	r.Root = r.JSON(plugin.Parser{}, pluginRefusal)
	r.Keys(r.Root, pluginKeys(), pluginRefusal)
	listed := followParts(r, r.Root, ".")
	readHookFiles(r, ".", r.Root)
	r.Plugins = []*plugin.Plugin{{
		Root: r.Folder.Dir, Name: cmp.Or(r.Root.Get("name").Str(), r.Folder.Name()), Version: r.Root.Get("version").Str(), Manifest: r.Path,
		Refused: r.Refusal(0), Searches: searches(r.Folder, ".", listed), Chooses: chooses(".", listed), TakesFolders: true,
	}}
	r.Blame(0, ".")
	r.FindMoved()
	r.FindHidden()
	if list, ok := r.Root.Pair("skills"); ok {
		var entries string // a marketplace's entry may add to the list
		if file, err := r.Folder.Read(marketplacePath); err == nil {
			entries = file.Text
		}
		r.FindForgottenSkills(list.Key.Span, entries)
	}
}

// followParts follows the paths that a manifest or an entry gives for the plugin in root, and returns those of its skills.
func followParts(r *plugin.Reader, object *yamldoc.Node, root string) (skills []string) {
	without := plugin.Loss("load the plugin without it")
	for _, key := range partKeys {
		follow(r, object, key, root, plugin.FileOrFolder, without)
	}
	follow(r, object, "workflows", root, plugin.FileOrFolder, without.Since(2))
	for _, key := range experimentalKeys {
		follow(r, object, key.Name, root, plugin.FileOrFolder, without.Since(2))
		follow(r, object.Get("experimental"), key.Name, root, plugin.FileOrFolder, without.Since(2))
	}
	return follow(r, object, "skills", root, plugin.AFolder, plugin.Loss("load no skill from it"))
}

// follow follows the paths of one key. Nothing is lost through the name of a usual folder that the plugin lacks,
// or through the SKILL.md of a skill that is found anyway.
func follow(r *plugin.Reader, object *yamldoc.Node, key, root string, want plugin.Want, loss plugin.Effect) (found []string) {
	for _, item := range plugin.Items(object.Get(key)) {
		effect, name := loss, path.Clean(item.Str())
		if isUsual, _ := path.Match(plugin.SkillsFolder+"/*/SKILL.md", name); key == "skills" && isUsual && (root != "." || r.File.Path == pluginPath) && plugin.Has(r.Folder, path.Join(root, name)) {
			effect = plugin.Remark("ignore this path, and find the skill in the usual folder")
		} else if _, exists := r.Folder.Find(path.Join(root, name)); name == key && !exists && (key != "skills" || len(plugin.SkillsIn(r.Folder, root, 3)) == 0) {
			effect = plugin.Remark(loss.Will)
		}
		found = append(found, r.FollowAll(item, root, want, effect)...)
	}
	return found
}

func chooses(root string, listed []string) bool {
	return slices.ContainsFunc(listed, func(dir string) bool { return dir != path.Join(root, plugin.SkillsFolder) })
}

// searches returns where the skills of the plugin in root are looked for: the listed folders add to the usual one.
// Only a plugin with neither is itself a skill.
func searches(folder *bundle.Folder, root string, listed []string) []plugin.Search {
	if usual := path.Join(root, plugin.SkillsFolder); plugin.Has(folder, usual) {
		listed = append(slices.Clip(listed), usual)
	} else if len(listed) == 0 && plugin.IsSkill(folder, root) {
		listed = []string{root}
	}
	return searchesOf(folder, listed)
}

// searchesOf takes each folder as one skill if it has a SKILL.md, and otherwise as a folder of skills.
func searchesOf(folder *bundle.Folder, dirs []string) (found []plugin.Search) {
	for _, dir := range dirs {
		search := plugin.Search{Dir: path.Join(folder.Dir, dir), Depth: 1}
		if plugin.IsSkill(folder, dir) {
			search.Depth = 0
		}
		found = append(found, search)
	}
	return found
}
