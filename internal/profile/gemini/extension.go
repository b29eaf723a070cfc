package gemini

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const extensionPath = "gemini-extension.json"

var extensionManifest = &plugin.Manifest{Path: extensionPath, Read: readExtension, Inspect: (*plugin.Reader).CompareVersion}

// Plugins is how Gemini CLI installs extensions.
var Plugins = &plugin.System{
	Manifests: []*plugin.Manifest{extensionManifest},
	Markers:   []string{extensionPath},
	Declared: func(folder *bundle.Folder) []*plugin.Reading {
		if reading := extensionManifest.In(folder); reading != nil {
			return []*plugin.Reading{reading}
		}
		return nil
	},
	Parts: func(root *bundle.Folder) []string {
		return append(append(root.Files("commands"), root.Files("agents")...), "GEMINI.md")
	},
}

var extensionKeys = []plugin.Key{
	{Name: "name", Shape: plugin.Text, Required: true, Fault: plugin.Only("-"), Example: `"trip-planner"`},
	{Name: "version", Required: true, Example: `"1.0.0"`},
	{Name: "contextFileName", Shape: plugin.Text | plugin.Texts | plugin.Null, Effect: plugin.Flaw("give the model no context file")},
	{Name: "mcpServers", Shape: plugin.Object | plugin.Objects | plugin.Null, Effect: plugin.Loss("start none of its servers"), Example: `{"fares": {"command": "fares"}}`},
}

// listKeys are looped over, which only an object does not survive.
var listKeys = []plugin.Key{
	{Name: "settings", Shape: plugin.Objects, Effect: refusal, Example: `[{"name": "API key", "description": "…", "envVar": "FARES_KEY"}]`},
	{Name: "excludeTools", Shape: plugin.Texts, Effect: crash, Example: `["run_shell_command"]`},
	{Name: "themes", Shape: plugin.Objects, Effect: crash},
}

var (
	refusal = plugin.Refusal("the whole extension")
	crash   = plugin.Refusal("to start while the extension is installed")
)

func readExtension(r *plugin.Reader) {
	// An extension is installed from its root, so one in a dot folder beside the skills has none of them.
	if strings.HasPrefix(r.Folder.Name(), ".gemini") && !plugin.Has(r.Folder, plugin.SkillsFolder) && plugin.Has(r.Folder, "../"+plugin.SkillsFolder) {
		r.Misplaced("..", extensionPath, plugin.Flaw("find no extension beside the skills folder"))
		return
	}
	r.Root = r.JSON(plugin.Parser{RefusesBOM: true}, refusal)
	r.Keys(r.Root, extensionKeys, refusal)
	for _, key := range listKeys {
		if value := r.Root.Get(key.Name); value.Is(yamldoc.Map) {
			r.Value(value, key, key.Effect.Since(2))
		}
	}
	for _, name := range plugin.Items(r.Root.Get("contextFileName")) {
		if name.Str() != "" && !strings.Contains(name.Text, "${") {
			effect := plugin.Flaw
			if name.Text == "GEMINI.md" {
				effect = plugin.Remark // the default, which a scaffold writes whether or not there is such a file
			}
			r.Follow(name.Span, ".", name.Text, plugin.FileOrFolder, effect("give the model no context from it"))
		}
	}
	if !plugin.Has(r.Folder, plugin.SkillsFolder) && (r.Root.Get("mcpServers") != nil || r.Root.Get("contextFileName") != nil) {
		return // it has another purpose, so a skill near it was not meant for it
	}
	r.Plugins = []*plugin.Plugin{{
		Root: r.Folder.Dir, Name: cmp.Or(r.Root.Get("name").Str(), r.Folder.Name()), Manifest: r.Path, Refused: r.Refusal(0),
		Searches: []plugin.Search{{Dir: path.Join(r.Folder.Dir, plugin.SkillsFolder), Depth: 1}},
	}}
	r.Blame(0, plugin.SkillsFolder)
}
