package codex

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const (
	pluginPath      = ".codex-plugin/plugin.json"
	marketplacePath = ".agents/plugins/marketplace.json"
	settingsPath    = "agents/openai.yaml"
	pluginDepth     = 6
)

// pluginManifests are the places of a plugin's manifest, of which the first that exists is read.
var pluginManifests = []*plugin.Manifest{
	{Path: pluginPath, Read: readPlugin, Inspect: (*plugin.Reader).CompareVersion},
	{Path: ".claude-plugin/plugin.json", Read: readPlugin},
	{Path: ".cursor-plugin/plugin.json", Read: readPlugin},
}

// Plugins is how Codex installs plugins from marketplaces, and reads the settings beside a skill.
var Plugins = &plugin.System{
	Manifests: []*plugin.Manifest{
		pluginManifests[0],
		{Path: marketplacePath, Read: readMarketplace},
		pluginManifests[1],
		{Path: settingsPath, Read: readSettings},
		strayManifest(".codex/plugin.json", pluginPath, plugin.Loss("not install the plugin")),
		strayManifest(".codex-plugin/marketplace.json", marketplacePath, plugin.Flaw("ignore it")),
		strayManifest(".agents/marketplace.json", marketplacePath, plugin.Flaw("ignore it")),
		{Path: "agents/openai.yml", Read: readStraySettings},
		{Path: "openai.yaml", Read: readStraySettings},
	},
	Markers: []string{".codex-plugin", ".claude-plugin"},
	Declared: func(folder *bundle.Folder) []*plugin.Reading {
		if reading := manifestIn(folder); reading != nil {
			return []*plugin.Reading{reading}
		}
		return nil
	},
}

func strayManifest(stray, proper string, effect plugin.Effect) *plugin.Manifest {
	return &plugin.Manifest{Path: stray, Read: func(r *plugin.Reader) { r.Misplaced(".", proper, effect) }}
}

func manifestIn(folder *bundle.Folder) *plugin.Reading {
	for _, manifest := range pluginManifests {
		if reading := manifest.In(folder); reading != nil && len(reading.Plugins) > 0 {
			return reading
		}
	}
	return nil
}

const optionalText = plugin.Text | plugin.Null

var (
	ignored = plugin.Flaw("ignore it")

	pluginKeys = []plugin.Key{
		{Name: "name", Shape: plugin.Text, Fault: nameFault, Example: `"trip-planner"`},
		{Name: "version", Shape: optionalText, Fault: versionFault, Example: `"1.0.0"`},
		{Name: "description", Shape: optionalText, OnlyShown: true},
		{Name: "keywords", Shape: plugin.Texts, OnlyShown: true},
		{Name: "skills", Shape: optionalText | plugin.Texts, Fault: plugin.NeedsDot, Effect: ignored, Example: `"./skills/"`},
		{Name: "mcpServers", Shape: optionalText | plugin.Object, Fault: plugin.NeedsDot, Effect: ignored, Example: `"./.mcp.json"`},
		{Name: "hooks", Shape: optionalText | plugin.Texts | plugin.Object | plugin.Objects, Fault: plugin.NeedsDot, Effect: ignored, Example: `"./hooks/hooks.json"`},
		{Name: "apps", Shape: optionalText, Example: `"./.app.json"`},
		{Name: "interface", Shape: plugin.Object | plugin.Null, OnlyShown: true, Keys: []plugin.Key{
			{Name: "displayName", Shape: optionalText}, {Name: "shortDescription", Shape: optionalText}, {Name: "longDescription", Shape: optionalText},
			{Name: "developerName", Shape: optionalText}, {Name: "category", Shape: optionalText}, {Name: "brandColor", Shape: optionalText},
			{Name: "logo", Shape: optionalText}, {Name: "composerIcon", Shape: optionalText},
			{Name: "logoDark", Shape: optionalText, Revision: 2}, {Name: "websiteURL", Shape: optionalText, Exact: true, Revision: 2},
			{Name: "privacyPolicyURL", Shape: optionalText, Exact: true, Revision: 2}, {Name: "termsOfServiceURL", Shape: optionalText, Exact: true, Revision: 2},
			{Name: "capabilities", Shape: plugin.Texts}, {Name: "screenshots", Shape: plugin.Texts},
			{Name: "defaultPrompt", Shape: optionalText | plugin.Texts, Effect: ignored},
		}},
	}
)

// nameFault takes a blank name, for which the folder's stands in.
func nameFault(name string) string {
	if source.IsBlank(name) {
		return ""
	}
	return plugin.Only("._-")(name)
}

func versionFault(version string) string {
	if version = strings.TrimSpace(version); version == "" {
		return "is empty"
	}
	return plugin.Only(".+_-")(version)
}

func readPlugin(r *plugin.Reader) {
	if r.File.Path != pluginPath && plugin.Has(r.Folder, pluginPath) {
		return
	}
	refusal := plugin.Refusal("the whole plugin")
	r.Root = r.JSON(plugin.Parser{RefusesBOM: true, Once: pluginKeys}, refusal)
	r.Keys(r.Root, pluginKeys, refusal)
	for _, key := range []string{"mcpServers", "hooks", "apps"} {
		r.FollowAll(r.Root.Get(key), ".", plugin.FileOrFolder, plugin.Loss("load the plugin without it"))
	}
	for _, key := range []string{"logo", "composerIcon", "screenshots"} {
		r.FollowAll(r.Root.Get("interface").Get(key), ".", plugin.FileOrFolder, plugin.Flaw("show no picture"))
	}
	p := &plugin.Plugin{
		Root: r.Folder.Dir, Name: cmp.Or(strings.TrimSpace(r.Root.Get("name").Str()), r.Folder.Name()),
		Manifest: r.Path, Borrowed: r.File.Path != pluginPath, Refused: r.Refusal(0),
		SharesFolder: plugin.Has(r.Folder, ".claude-plugin"),
	}
	list, _ := r.Root.Pair("skills")
	dirs := skillFolders(r, list.Value)
	for _, dir := range dirs {
		p.Searches = append(p.Searches, plugin.Search{Dir: path.Join(p.Root, dir), Depth: pluginDepth})
	}
	p.Chooses = !slices.Contains(dirs, plugin.SkillsFolder)
	if p.SharesFolder && !p.Borrowed && p.Chooses && len(p.Searches) == 1 {
		p.Listing = p.Searches[0].Dir // its own copies, which never meet those of the other runtime
	}
	r.Plugins = []*plugin.Plugin{p}
	r.Blame(0, ".")
	r.FindMoved()
	reportRoot(r, list.Value)
	if len(dirs) == 0 {
		r.BlameDeadList(list.Value.Span)
	}
	if list.Key != nil {
		r.FindForgottenSkills(list.Key.Span)
	}
}

// skillFolders returns where the plugin's skills are looked for. The listed folders replace the usual one, even if they are not there.
// A path that is not below the plugin's root is passed over, and replaces nothing.
func skillFolders(r *plugin.Reader, listed *yamldoc.Node) (dirs []string) {
	// Scaffolds name the usual folder whether or not the plugin has skills, and then its absence does no harm.
	if path.Clean(listed.Str()) == plugin.SkillsFolder && !hasStraySkills(r.Folder) {
		return []string{plugin.SkillsFolder}
	}
	replaces := false
	for _, item := range plugin.Items(listed) {
		if !strings.HasPrefix(item.Str(), "./") || isIgnoredRoot(r, item) {
			continue
		}
		effect, isInside := plugin.Loss("load no skill from it"), fs.ValidPath(path.Clean(item.Text))
		if !isInside && plugin.Has(r.Folder, plugin.SkillsFolder) {
			effect = ignored.Since(2)
		}
		dirs, replaces = append(dirs, r.FollowAll(item, ".", plugin.AFolder, effect)...), replaces || isInside
	}
	if !replaces {
		return []string{plugin.SkillsFolder}
	}
	return dirs
}

// isIgnoredRoot is true for "./", which Claude Code takes and Codex does not. Another agent's manifest is not held to that
// where Codex gets its skills from a folder of links, whose listing would then have faults that no edition has reported.
func isIgnoredRoot(r *plugin.Reader, item *yamldoc.Node) bool {
	if item.Str() != "./" {
		return false
	}
	if r.File.Path == pluginPath {
		return true
	}
	repository := plugin.Open(r.Folder, cmp.Or(r.Folder.Repository, r.Folder.Dir))
	return !plugin.Has(repository, ".codex/skills") && !plugin.Has(repository, ".agents/skills")
}

// reportRoot gives an ignored "./" the skills that it was meant for.
func reportRoot(r *plugin.Reader, listed *yamldoc.Node) {
	items := plugin.Items(listed)
	i := slices.IndexFunc(items, func(item *yamldoc.Node) bool { return isIgnoredRoot(r, item) })
	if i < 0 {
		return
	}
	effect, lost := plugin.Remark("ignore it"), r.Unsearched(pluginDepth)
	if len(lost) > 0 {
		effect = plugin.Loss("load no skill from it")
		if plugin.Has(r.Folder, plugin.SkillsFolder) {
			effect = plugin.Flaw(effect.Will) // those outside it may be samples
		}
	}
	r.Report(plugin.Path, items[i].Span, effect.Since(2), `"./" names no folder below the plugin's root`, "List the folder of each skill, or move the skills into a skills folder.").Lost = lost
}

func hasStraySkills(root *bundle.Folder) bool {
	return !plugin.Has(root, plugin.SkillsFolder) && len(plugin.SkillsIn(root, ".", 2)) > 0
}
