package codex

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var marketplaceKeys = []plugin.Key{
	{Name: "name", Shape: plugin.Text, Required: true, Fault: plugin.Only("_-"), Example: `"travel-tools"`},
	{Name: "interface", Shape: plugin.Object | plugin.Null, Keys: []plugin.Key{{Name: "displayName", Shape: optionalText, OnlyShown: true, Revision: 2}}},
	{Name: "plugins", Shape: plugin.Objects, Required: true, Keys: []plugin.Key{
		{Name: "name", Shape: plugin.Text, Required: true},
		{Name: "source", Required: true, Keys: []plugin.Key{{Name: "source", Exact: true}, {Name: "path", Exact: true}, {Name: "url", Exact: true}}, Example: `{"source": "local", "path": "./plugins/trip"}`},
		{Name: "category", Shape: optionalText},
		{Name: "policy", Shape: plugin.Object, Keys: []plugin.Key{
			{Name: "installation", Shape: plugin.Text, Choices: []string{"AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE"}},
			{Name: "authentication", Shape: plugin.Text, Choices: []string{"ON_INSTALL", "ON_USE"}},
			{Name: "products", Shape: plugin.Texts | plugin.Null, Choices: []string{"CODEX", "CHATGPT", "ATLAS", "codex", "chatgpt", "atlas"}, Revision: 2},
		}},
	}},
}

// sources are the kinds of source that are objects, each with its keys.
var sources = map[string][]plugin.Key{
	"local":      {{Name: "path", Shape: optionalText, Required: true, Example: `"./plugins/trip"`}},
	"url":        {repositoryKey, {Name: "path", Shape: optionalText, Fault: subfolderFault, FaultRevision: 2, Example: subfolderExample}},
	"git-subdir": {repositoryKey, {Name: "path", Shape: plugin.Text, Required: true, Fault: subfolderFault, Revision: 2, Example: subfolderExample}},
	"npm":        {{Name: "package", Shape: plugin.Text, Required: true, Revision: 2}},
}

var repositoryKey = plugin.Key{Name: "url", Shape: plugin.Text, Required: true, Revision: 2, Example: `"https://example.com/trip.git"`}

const subfolderExample = `"plugins/trip". A whole repository is a "url" source with no path`

func subfolderFault(name string) string {
	if path.Clean(name) == "." {
		return "names no folder below the repository's root"
	}
	return ""
}

func readMarketplace(r *plugin.Reader) {
	refusal := plugin.Refusal("the whole marketplace")
	r.Root = r.JSON(plugin.Parser{RefusesBOM: true, Once: marketplaceKeys}, refusal)
	r.Keys(r.Root, marketplaceKeys, refusal)
	r.Blame(0, ".")
	list, ok := r.Root.Pair("plugins")
	if !ok {
		return
	}
	var roots []string
	for _, entry := range list.Value.Items {
		if root := readEntry(r, entry); root != "" {
			roots = append(roots, root)
		}
	}
	r.RepeatedNames(list.Value)
	r.FindMoved()
	r.FindForgottenPlugins(list.Key.Span, roots, func(dir string) bool { return plugin.Has(r.Folder, path.Join(dir, pluginPath)) })
}

// readEntry returns the folder of an entry's plugin, or "" if it is elsewhere or nowhere.
func readEntry(r *plugin.Reader, entry *yamldoc.Node) string {
	refusal, from := plugin.Refusal("to install this plugin"), len(r.Problems)
	at := entry.Get("source")
	if at.Is(yamldoc.Map) {
		r.Tagged(at, "source", sources, refusal)
		if at.Get("source").Str() != "local" {
			return ""
		}
		at = at.Get("path")
	}
	if at.Str() == "" {
		return ""
	}
	if at.Text != "." && plugin.NeedsDot(at.Text) != "" {
		r.Report(plugin.Field, at.Span, refusal, "the source "+source.Quote(at.Text)+` does not start with "./"`, "Write the path from the folder that holds .agents.")
		return ""
	}
	root := r.Follow(at.Span, ".", at.Text, plugin.AFolder, refusal)
	if root == "" {
		return ""
	}
	own := manifestIn(plugin.Open(r.Folder, path.Join(r.Folder.Dir, root)))
	switch portable := r.Peek(path.Join(root, "plugin.json")); {
	case strings.Contains(portable.Get("$schema").Str(), "agent-plugins"): // it comes before Codex's own
		compareName(r, entry, portable.Get("name").Str(), refusal.Since(2))
	case own == nil:
		checkBareEntry(r, entry, at, root, refusal)
	case own.Plugins[0].Refused == "":
		compareName(r, entry, own.Plugins[0].Name, refusal)
	}
	if own != nil {
		r.Plugins = append(r.Plugins, own.Plugins...)
	}
	r.Blame(from, root)
	return root
}

func compareName(r *plugin.Reader, entry *yamldoc.Node, own string, effect plugin.Effect) {
	if name := entry.Get("name"); name.Str() != "" && own != "" && name.Text != own {
		r.Report(plugin.Field, name.Span, effect, "the name is "+source.Quote(name.Text)+" here and "+source.Quote(own)+" in the plugin's manifest", "Make them equal.")
	}
}

// checkBareEntry is for a plugin with no manifest. Codex makes one of the entry, if that says anything of the plugin, such as its category.
func checkBareEntry(r *plugin.Reader, entry, at *yamldoc.Node, root string, refusal plugin.Effect) {
	describes := slices.ContainsFunc(entry.Pairs, func(pair yamldoc.Pair) bool {
		return !slices.Contains([]string{"name", "source", "policy"}, pair.Key.Text)
	})
	switch {
	case !describes:
		r.Report(plugin.Path, at.Span, refusal, source.Quote(at.Text)+" has no "+pluginPath, "Add that file, with the plugin's name in it.")
	case entry.Get("skills") == nil && hasStraySkills(plugin.Open(r.Folder, path.Join(r.Folder.Dir, root))):
		refusal.Will = "install an empty plugin"
		r.Report(plugin.Path, at.Span, refusal, source.Quote(at.Text)+" has no "+pluginPath+" and no skills folder", "Move its skills into a skills folder there.")
	}
}
