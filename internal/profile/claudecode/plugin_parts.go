package claudecode

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const serversPath = ".mcp.json"

// pluginParts returns the agents, the commands and the hooks of the plugin in root.
func pluginParts(root *bundle.Folder) []string {
	var manifest *yamldoc.Node
	if own := pluginManifest.In(root); own != nil {
		manifest = own.Root
	}
	return slices.Concat(prompts(root, ".", manifest, "agents"), prompts(root, ".", manifest, "commands"), root.Files("hooks"), []string{pluginPath})
}

// prompts returns the Markdown files that are loaded as a plugin's agents or commands.
// The manifest's key of that name replaces the folder of that name.
func prompts(folder *bundle.Folder, root string, manifest *yamldoc.Node, key string) (files []string) {
	names := []string{key}
	if listed := manifest.Get(key); listed != nil {
		names = nil
		for _, item := range plugin.Items(listed) {
			names = append(names, item.Str())
			for _, named := range item.Pairs {
				names = append(names, named.Value.Get("source").Str())
			}
		}
	}
	for _, name := range names {
		if entry, ok := folder.Find(path.Join(root, name)); ok && name != "" && entry.IsDir {
			files = append(files, folder.Files(entry.Path)...)
		} else if ok && name != "" {
			files = append(files, entry.Path)
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(name string) bool { return path.Ext(name) != ".md" })
}

func inspectPlugin(r *plugin.Reader) {
	if r.Root == nil {
		return
	}
	r.CompareVersion()
	r.CompareCopies()
	noteUnknownKeys(r, pluginKeys(), r.Root)
	findEventless(r)
	for _, item := range plugin.Items(r.Root.Get("hooks")) {
		if path.Clean(item.Str()) == hooksPath && plugin.Has(r.Folder, hooksPath) {
			r.Report(plugin.Field, item.Span, plugin.Remark("ignore this path, and its earlier versions may refuse it as a duplicate"), hooksPath+" is loaded anyway", "Remove the path.")
		}
	}
	if list, ok := r.Root.Pair("plugins"); ok && list.Value.Is(yamldoc.List) && !plugin.Has(r.Folder, marketplacePath) {
		r.Report(plugin.Misplaced, list.Key.Span, plugin.Flaw("offer none of them"), "a list of plugins is read only in "+marketplacePath, "Move it there.")
	}
	for _, name := range []string{"agents", "commands", "hooks", "hooks.json"} {
		key := strings.TrimSuffix(name, ".json")
		usual := key
		if key == "hooks" {
			usual = hooksPath
		}
		if r.Root.Get(key) == nil && plugin.Has(r.Folder, path.Join(manifestFolder, name)) && !plugin.Has(r.Folder, usual) {
			r.Report(plugin.Misplaced, r.Opening(r.Root), plugin.Loss("not load it"), source.Quote(name)+" lies inside "+manifestFolder,
				"Move it to "+source.Quote(usual)+", from the folder that holds "+manifestFolder+".").Subject = name
		}
	}
	for _, key := range []string{"hooks", "mcpServers"} {
		followCommands(r, r.Root.Get(key), ".")
	}
	inspectParts(r, r.Root.Get("name").Str(), ".", r.Root)
	checkCounts(r, r.Root, ".")
	if len(r.Problems) > 0 && isBelowDotFolder(r.Folder) && !isNamedInMarketplace(r) {
		// It is a tool's output or a copy, which nobody installs from here.
		for i, problem := range r.Problems {
			if problem.Lost == nil {
				r.Problems[i].Level = severity.Info
			}
		}
	}
}

// inspectParts checks the files of the plugin in root, whose manifest may be nil.
func inspectParts(r *plugin.Reader, pluginName, root string, manifest *yamldoc.Node) {
	ownServers := sync.OnceValue(func() map[string]bool { return serverNames(r, root, manifest) })
	for _, key := range []string{"agents", "commands"} {
		loaded := prompts(r.Folder, root, manifest, key)
		for _, name := range loaded {
			if prompt := r.Part(name); prompt != nil {
				header, keys := readPromptHeader(prompt, strings.TrimSuffix(key, "s"))
				if key == "commands" {
					checkShadow(prompt, root)
					checkCommandTools(prompt, header, pluginName, ownServers)
				} else {
					checkAgent(prompt, header, pluginName, ownServers)
				}
				checkSettings(prompt, header, keys, key == "agents", pluginName, root)
			}
		}
		if list, ok := manifest.Pair(key); ok && r.Refusal(0) == "" {
			findLeftOff(r, list, loaded)
		}
	}
	checkMergedNames(r, root)
	findStrayHooks(r, root, manifest)
	for _, name := range settingsFiles(manifest.Get("mcpServers"), serversPath) {
		if servers := r.Part(path.Join(root, name)); servers != nil {
			object := servers.JSON(plugin.Parser{}, plugin.Loss("start none of its servers"))
			checkServerFile(servers, object)
			followCommands(servers, object, root)
		}
	}
}

// findLeftOff reports the files in the usual folder that a list in its place does not name.
func findLeftOff(r *plugin.Reader, list yamldoc.Pair, loaded []string) {
	key := list.Key.Text
	isMisspelt := map[string]bool{}
	for _, problem := range r.Problems {
		meant, _, _ := strings.Cut(problem.Target, "/*") // a pattern stands for its folder
		isMisspelt[meant] = true
	}
	inUse := map[string]bool{key: true} // a subfolder with nothing on the list may hold other material
	for _, name := range loaded {
		inUse[path.Dir(name)] = true
	}
	for _, name := range prompts(r.Folder, ".", nil, key) {
		_, isLoaded := slices.BinarySearch(loaded, name)
		if isLoaded || isMisspelt[name] || isMisspelt[path.Dir(name)] || !inUse[path.Dir(name)] || plugin.IsDraft(name) {
			continue
		}
		if file, err := r.Folder.Read(name); err == nil && strings.HasPrefix(file.Text[source.AfterBOM(file.Text):], "---") {
			r.Report(plugin.Unlisted, list.Key.Span, plugin.Flaw("not load it"), source.Quote("./"+name)+" is left off this list, which replaces the "+key+" folder",
				"Add it, or remove "+source.Quote(key)+" to load the whole folder.").Subject = name
		}
	}
}

// settingsFiles returns the usual JSON file and those that a key adds to it.
func settingsFiles(listed *yamldoc.Node, usual string) []string {
	names := []string{usual}
	for _, item := range plugin.Items(listed) {
		if path.Ext(item.Str()) == ".json" {
			names = append(names, path.Clean(item.Text))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
