package codex

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var marketplaceKeys = []plugin.Key{
	{Name: "name", Shape: plugin.Text, Required: true, Fault: plugin.Only("_-"), Example: `"travel-tools"`},
	{Name: "interface", Shape: plugin.Object | plugin.Null},
	{Name: "plugins", Shape: plugin.Objects, Required: true, Keys: []plugin.Key{
		{Name: "name", Shape: plugin.Text, Required: true},
		{Name: "source", Required: true, Example: `{"source": "local", "path": "./plugins/trip"}`},
		{Name: "category", Shape: optionalText},
		{Name: "policy", Shape: plugin.Object, Keys: []plugin.Key{
			{Name: "installation", Shape: plugin.Text, Choices: []string{"AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE"}},
			{Name: "authentication", Shape: plugin.Text, Choices: []string{"ON_INSTALL", "ON_USE"}},
		}},
	}},
}

func readMarketplace(r *plugin.Reader) {
	refusal := plugin.Refusal("the whole marketplace")
	r.Root = r.JSON(strictJSON, refusal)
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
		isLocal := at.Get("source").Str() == "local"
		r.Keys(at, []plugin.Key{
			{Name: "source", Shape: plugin.Text, Required: true, Choices: []string{"local", "url", "git-subdir", "npm"}},
			{Name: "path", Shape: optionalText, Required: isLocal, Example: `"./plugins/trip"`},
		}, refusal)
		if at = at.Get("path"); !isLocal {
			return ""
		}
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
	own, name := manifestIn(plugin.Open(r.Folder, path.Join(r.Folder.Dir, root))), entry.Get("name")
	switch {
	case strings.Contains(r.Peek(path.Join(root, "plugin.json")).Get("$schema").Str(), "agent-plugins"):
	case own == nil:
		r.Report(plugin.Path, at.Span, refusal, source.Quote(at.Text)+" has no "+pluginPath, "Add that file, with the plugin's name in it.")
	case own.Plugins[0].Refused == "" && name.Str() != "" && name.Text != own.Plugins[0].Name:
		r.Report(plugin.Field, name.Span, refusal, "the name is "+source.Quote(name.Text)+" here and "+source.Quote(own.Plugins[0].Name)+" in the plugin's manifest", "Make them equal.")
	}
	if own != nil {
		r.Plugins = append(r.Plugins, own.Plugins...)
	}
	r.Blame(from, root)
	return root
}
