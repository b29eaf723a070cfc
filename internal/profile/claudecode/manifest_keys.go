package claudecode

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// partKeys are the keys, beside skills, whose paths lead to parts of a plugin.
var partKeys = []string{"commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles"}

const (
	paths  = plugin.Text | plugin.Texts
	inline = plugin.Object | plugin.Objects
)

var person = []plugin.Key{{Name: "name", Shape: plugin.Text, Required: true}, {Name: "email", Shape: plugin.Text}, {Name: "url", Shape: plugin.Text}}

// workingKeys say what a plugin does. A fault in one refuses the plugin.
func workingKeys(checkEvent func(*plugin.Reader, yamldoc.Pair, plugin.Effect)) []plugin.Key {
	return append([]plugin.Key{
		{Name: "name", Shape: plugin.Text, Required: true, Fault: nameFault, Example: `"trip-planner"`},
		{Name: "version", Shape: plugin.Text, Example: `"1.0.0"`},
		{Name: "skills", Shape: paths, Fault: rootOrPath, Example: `["./skills/trip"]`},
		{Name: "commands", Shape: paths | plugin.Object, Fault: plugin.NeedsDot, Each: checkCommand, Example: `["./commands/book.md"]`},
		{Name: "agents", Shape: paths, Fault: fileEnding(".md"), Example: `["./agents/guide.md"], or leave the key out to load the agents folder`},
		{Name: "hooks", Shape: paths | inline, Fault: fileEnding(".json"), Each: checkEvent, Example: `"./hooks/extra.json"`},
		{Name: "mcpServers", Shape: paths | inline, Fault: serversFault, Each: checkServer, Example: `"./.mcp.json"`},
		{Name: "lspServers", Shape: paths | inline, Fault: fileEnding(".json"), Each: checkLanguageServer, Example: `"./.lsp.json"`},
		{Name: "outputStyles", Shape: paths, Fault: plugin.NeedsDot, Example: `"./styles"`},
		{Name: "dependencies", Shape: plugin.Texts | plugin.Objects, Keys: dependencyKeys, Fault: dependencyFault, FaultRevision: 2, Example: `["ferry@travel-tools"]`},
		{Name: "settings", Shape: plugin.Object},
		{Name: "channels", Shape: plugin.Objects, Keys: channelKeys},
		{Name: "defaultEnabled", Shape: plugin.Switch},
		{Name: "userConfig", Shape: plugin.Object, Each: checkOption},
		{Name: "workflows", Shape: paths, Fault: plugin.NeedsDot, Exact: true, Revision: 2, Example: `"./workflows"`},
		{Name: "experimental", Keys: experimentalKeys, Exact: true},
	}, experimentalKeys...)
}

// experimentalKeys are read under "experimental", and beside it.
var experimentalKeys = []plugin.Key{
	{Name: "themes", Shape: paths, Fault: plugin.NeedsDot, Exact: true, Revision: 2, Example: `"./themes"`},
	{Name: "monitors", Shape: plugin.Text | plugin.Objects, Fault: fileEnding(".json"), Keys: plugin.RequiredTexts("name", "command", "description"), Exact: true, Revision: 2, Example: `"./monitors.json"`},
}

var channelKeys = []plugin.Key{
	{Name: "server", Shape: plugin.Text, Required: true, Revision: 2},
	{Name: "displayName", Shape: plugin.Text, Revision: 2},
	{Name: "userConfig", Shape: plugin.Object, Each: checkOption, Revision: 2},
}

var dependencyKeys = []plugin.Key{
	{Name: "name", Shape: plugin.Text, Required: true, Fault: idPartFault, FaultRevision: 2, Example: `"ferry"`},
	{Name: "marketplace", Shape: plugin.Text, Fault: idPartFault, Revision: 2, Example: `"travel-tools"`},
}

// aboutKeys describe a plugin to people.
func aboutKeys(effect plugin.Effect) []plugin.Key {
	keys := []plugin.Key{
		{Name: "displayName", Shape: plugin.Text},
		{Name: "description", Shape: plugin.Text},
		{Name: "author", Shape: plugin.Object, Keys: person, Example: `{"name": "Your Name"}`},
		{Name: "homepage", Shape: plugin.Text, Fault: addressFault, Example: `"https://example.com"`},
		{Name: "repository", Shape: plugin.Text, Example: `"https://example.com/trip.git"`},
		{Name: "license", Shape: plugin.Text},
		{Name: "keywords", Shape: plugin.Texts},
	}
	for i := range keys {
		keys[i].Effect, keys[i].OnlyShown = effect, true
	}
	return keys
}

var pluginKeys = sync.OnceValue(func() []plugin.Key {
	return slices.Concat(workingKeys(checkInlineEvent), aboutKeys(plugin.Remark("ignore the key, and its earlier versions refuse the plugin")))
})

// entryKeys are those of one plugin in a marketplace, where a fault in any key loses the entry.
var entryKeys = sync.OnceValue(func() []plugin.Key {
	return slices.Concat(workingKeys(checkEntryEvent), aboutKeys(plugin.Effect{}), []plugin.Key{
		{Name: "source", Shape: plugin.Text | plugin.Object, Required: true, Example: `"./plugins/trip"`},
		{Name: "category", Shape: plugin.Text},
		{Name: "tags", Shape: plugin.Texts},
		{Name: "strict", Shape: plugin.Switch},
	})
})

var marketplaceKeys = []plugin.Key{
	{Name: "name", Shape: plugin.Text, Required: true, Fault: spaceFault, Example: `"travel-tools"`},
	{Name: "owner", Shape: plugin.Object, Required: true, Keys: person, Example: `{"name": "Your Name"}`},
	{Name: "plugins", Shape: plugin.Objects, Required: true},
	{Name: "version", Shape: plugin.Text},
	{Name: "description", Shape: plugin.Text},
	{Name: "metadata", Shape: plugin.Object, Keys: []plugin.Key{
		{Name: "version", Shape: plugin.Text}, {Name: "description", Shape: plugin.Text}, {Name: "pluginRoot", Shape: plugin.Text},
	}},
}

// remoteSources are the kinds of source that are objects, each with the keys that it needs.
var remoteSources = sync.OnceValue(func() map[string][]plugin.Key {
	return map[string][]plugin.Key{
		"github": plugin.RequiredTexts("repo"), "url": plugin.RequiredTexts("url"), "git-subdir": plugin.RequiredTexts("url", "path"),
		"npm": plugin.RequiredTexts("package"), "archive": plugin.RequiredTexts("url"), "command": plugin.RequiredTexts("command"),
	}
})

// uncheckedKeys are known to Claude Code, or reported in another way.
var uncheckedKeys = []string{"$schema", "plugins", "metadata", "headers", "headersHelper", "relevance"}

// noteUnknownKeys gives one remark for all the keys of the objects that are not among known, unless a fault is already reported there.
func noteUnknownKeys(r *plugin.Reader, known []plugin.Key, objects ...*yamldoc.Node) {
	const mostNamed = 5
	var first *yamldoc.Node
	var names []string
	isReported := map[source.Span]bool{}
	for _, problem := range r.Problems {
		isReported[problem.Span] = true
	}
	for _, object := range objects {
		for _, pair := range object.Pairs {
			name := pair.Key.Text
			if len(names) == mostNamed || strings.HasPrefix(name, "_") || slices.Contains(uncheckedKeys, name) || slices.Contains(names, source.Quote(name)) ||
				slices.ContainsFunc(known, func(k plugin.Key) bool { return k.Name == name }) ||
				isReported[pair.Key.Span] {
				continue
			}
			first, names = cmp.Or(first, pair.Key), append(names, source.Quote(name))
		}
	}
	if first != nil {
		listed, help := strings.Join(names, " or "), "Remove it."
		if source.ContainsAny(listed, `"category"`, `"tags"`, `"source"`, `"strict"`) {
			help += ` "category", "tags", "source" and "strict" belong to the plugin's entry in marketplace.json.`
		}
		r.Report(plugin.Field, first.Span, plugin.Remark("ignore what it says, and its earlier versions refuse the file"), "there is no key "+listed+" here", help)
	}
}

func spaceFault(name string) string {
	if strings.ContainsFunc(name, unicode.IsSpace) {
		return "has a space in it"
	}
	return ""
}

func nameFault(name string) string {
	if at := strings.IndexAny(name, `@:/\`); at >= 0 {
		return "may not hold " + name[at:at+1]
	}
	return spaceFault(name)
}

// dependencyFault takes a plugin's name, which its marketplace's name and a range of versions with ^ may follow.
func dependencyFault(dependency string) string {
	id, _, _ := strings.Cut(dependency, "@^")
	name, marketplace, hasMarketplace := strings.Cut(id, "@")
	if idPartFault(name) != "" || hasMarketplace && idPartFault(marketplace) != "" {
		return "is no plugin's or marketplace's name"
	}
	return ""
}

func addressFault(address string) string {
	if parsed, err := url.Parse(strings.TrimSpace(address)); err == nil && parsed.Scheme == "" {
		return "is not a whole address"
	}
	return ""
}

func commitFault(sha string) string {
	if len(sha) != 40 || strings.Trim(sha, "0123456789abcdef") != "" {
		return "is not all 40 digits of a commit"
	}
	return ""
}

func rootOrPath(name string) string {
	if name == "." {
		return ""
	}
	return plugin.NeedsDot(name)
}

func fileEnding(ending string) func(string) string {
	return func(name string) string {
		if !strings.HasSuffix(name, ending) {
			return "is not a " + ending + " file"
		}
		return plugin.NeedsDot(name)
	}
}

// serversFault also takes a packed server, which may be at an address.
func serversFault(name string) string {
	if strings.HasSuffix(name, ".mcpb") || strings.HasSuffix(name, ".dxt") {
		return ""
	}
	return fileEnding(".json")(name)
}
