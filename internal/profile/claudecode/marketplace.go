package claudecode

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var entryRefusal = plugin.Refusal("to install this plugin")

func readMarketplace(r *plugin.Reader) {
	refusal := plugin.Refusal("the whole marketplace")
	r.Root = r.JSON(plugin.Parser{}, refusal)
	r.Keys(r.Root, marketplaceKeys, refusal)
	r.Blame(0, ".")
	refused := r.Refusal(0)
	list, _ := r.Root.Pair("plugins")
	if !list.Value.Is(yamldoc.List) {
		return
	}
	var roots []string
	nameHere := r.Peek(pluginPath).Get("name").Str()
	for _, entry := range list.Value.Items {
		from := len(r.Problems)
		r.Keys(entry, entryKeys(), entryRefusal)
		if root := followSource(r, entry.Get("source")); root != "" {
			p := readEntry(r, entry, root)
			if cause := cmp.Or(refused, r.Refusal(from)); cause != "" {
				p.Refused, p.Manifest = cause, r.Path
			}
			r.Blame(from, root)
			r.Plugins, roots = append(r.Plugins, p), append(roots, root)
		} else if name := entry.Get("name").Str(); name != "" && name == nameHere {
			r.Blame(from, ".")
		} else {
			r.Meant(from, name)
		}
	}
	r.RepeatedNames(list.Value)
	r.FindMoved()
	r.FindHidden()
	r.FindForgottenSkills(list.Key.Span)
	// A folder of skills is taken for a plugin only where none of the listed ones has a manifest either.
	hasManifest := func(dir string) bool { return plugin.Has(r.Folder, path.Join(dir, pluginPath)) }
	isStray := func(dir string) bool { return hasStrayManifest(r, dir) }
	listsStrays := sync.OnceValue(func() bool { return slices.ContainsFunc(roots, isStray) })
	needsNone := !slices.ContainsFunc(roots, hasManifest)
	r.FindForgottenPlugins(list.Key.Span, roots, func(dir string) bool {
		return hasManifest(dir) || isStray(dir) && listsStrays() || needsNone && !hasOtherManifest(r.Folder, dir) && len(plugin.SkillsIn(r.Folder, path.Join(dir, plugin.SkillsFolder), 1)) > 0
	})
	separateListings(r.Plugins)
}

// separateListings gives each of several entries that choose their skills from one folder a listing of its own, since each is installed alone.
func separateListings(plugins []*plugin.Plugin) {
	sharers := map[string]int{}
	for _, p := range plugins {
		sharers[p.Root]++
	}
	for _, p := range plugins {
		if sharers[p.Root] > 1 && p.Chooses && len(p.Searches) > 0 {
			p.Listing = p.Searches[0].Dir
		}
	}
}

// followSource returns the folder of an entry's plugin, or "" if it is elsewhere or nowhere.
func followSource(r *plugin.Reader, at *yamldoc.Node) string {
	written, base := at.Str(), r.Root.Get("metadata").Get("pluginRoot").Str()
	meant := path.Join(".", path.Join("/", written)) // without the ".." of a path from the manifest's own folder
	switch {
	case at.Is(yamldoc.Map):
		r.Tagged(at, "source", remoteSources(), entryRefusal)
		r.Keys(at, []plugin.Key{{Name: "sha", Shape: plugin.Text, Fault: commitFault, Example: `"…", with what git rev-parse prints`}}, entryRefusal)
		return ""
	case written == "":
		return ""
	case written == "." || strings.HasPrefix(written, "./"):
	case base != "" && !strings.ContainsAny(written, "/:"):
		written = "./" + path.Join(base, written)
	case !path.IsAbs(written) && plugin.Has(r.Folder, meant):
		written = strings.TrimSuffix("./"+meant, ".")
		r.Report(plugin.Field, at.Span, entryRefusal, "the source "+source.Quote(at.Text)+` does not start with "./"`, "Write "+source.Quote(written)+".")
	default:
		r.Report(plugin.Field, at.Span, entryRefusal, "the source "+source.Quote(written)+` does not start with "./"`,
			`Name a folder inside the marketplace, or another repository as {"source": "github", "repo": "owner/name"}.`)
		return ""
	}
	root := r.Follow(at.Span, ".", written, plugin.AFolder, entryRefusal)
	if path.Base(root) == manifestFolder {
		root = path.Dir(root)
		r.Report(plugin.Path, at.Span, entryRefusal, "the source names the manifest's folder in place of the plugin's", "Leave out "+manifestFolder+".")
	}
	return root
}

// readEntry returns the plugin that an entry makes of the folder root, with the manifest that is there.
func readEntry(r *plugin.Reader, entry *yamldoc.Node, root string) *plugin.Plugin {
	listed := followParts(r, entry, root)
	p := &plugin.Plugin{Root: path.Join(r.Folder.Dir, root), Name: entry.Get("name").Str(), Manifest: r.Path, Searches: searches(r.Folder, root, listed)}
	if own := pluginManifest.In(plugin.Open(r.Folder, p.Root)); own != nil {
		*p = *own.Plugins[0]
		p.Searches = slices.Concat(p.Searches, searchesOf(r.Folder, listed))
		compareEntry(r, entry, p)
	} else if len(listed) == 0 && len(p.Searches) == 0 {
		checkEmptyEntry(r, entry, root)
	}
	// Entries that share the marketplace's own folder each get only the skills that they list.
	if root == "." && len(listed) > 0 && !slices.Contains(listed, ".") {
		p.Searches = searchesOf(r.Folder, listed)
	}
	if chooses(root, listed) && p.Refused == "" {
		p.Manifest, p.Chooses = r.Path, true
	}
	return p
}

func namesParts(entry *yamldoc.Node) bool {
	return entry.Get("skills") != nil || slices.ContainsFunc(partKeys, func(key string) bool { return entry.Get(key) != nil })
}

func compareEntry(r *plugin.Reader, entry *yamldoc.Node, own *plugin.Plugin) {
	if version := entry.Get("version"); !plugin.SameVersion(version.Str(), own.Version) {
		effect := plugin.Remark("ignore the one here")
		if plugin.IsLater(version.Text, own.Version) {
			effect = plugin.Flaw("ignore the one here, and give users no update")
		}
		reportVersion(r, version.Span, effect, version.Text, own.Version, own.Name)
	}
	// Several entries may make different plugins of the marketplace's own folder.
	if name := entry.Get("name"); name.Str() != "" && name.Text != own.Name && own.Refused == "" && !namesParts(entry) {
		r.Report(plugin.Field, name.Span, plugin.Remark("install the plugin by the first name, and call its skills by the second"),
			"the name is "+source.Quote(name.Text)+" here and "+source.Quote(own.Name)+" in the plugin's manifest", "Make them equal. Codex refuses an entry whose name differs.")
	}
	conflicts := slices.ContainsFunc([]string{"skills", "commands", "agents", "hooks", "outputStyles"}, func(key string) bool { return entry.Get(key) != nil })
	if strict, _ := entry.Pair("strict"); conflicts && strict.Value.Is(yamldoc.Bool) && strict.Value.Text == "false" {
		r.Report(plugin.Field, strict.Span(), plugin.Refusal("to load this plugin"), "this entry is not strict and lists parts of a plugin that has its own plugin.json",
			`Remove "strict", or delete that plugin.json.`).Subject = own.Name
	}
}

// checkEmptyEntry reports a source that holds skills, but not where a plugin has them, and nothing else that would load.
func checkEmptyEntry(r *plugin.Reader, entry *yamldoc.Node, root string) {
	hasPart := func(name string) bool { return plugin.Has(r.Folder, path.Join(root, name)) }
	if namesParts(entry) || slices.ContainsFunc([]string{"commands", "agents", "hooks", "output-styles", "bin", ".mcp.json", ".lsp.json", "plugin.json"}, hasPart) {
		return
	}
	if at := entry.Get("source"); len(plugin.SkillsIn(r.Folder, root, 3)) > 0 {
		r.Report(plugin.Path, at.Span, plugin.Effect{Level: entryRefusal.Level, Will: "install an empty plugin", Refuses: true},
			source.Quote(at.Text)+" has no plugin.json, no SKILL.md and no skills folder", `Name the plugin's own folder, or list the skills in the entry's "skills".`)
	}
}

// inspectMarketplace looks into the plugins that have no manifest of their own, since no other check will.
func inspectMarketplace(r *plugin.Reader) {
	noteUnknownKeys(r, entryKeys(), plugin.Items(r.Root.Get("plugins"))...)
	seen := map[string]bool{}
	for _, p := range r.Plugins {
		root := plugin.Below(p.Root, r.Folder.Dir)
		if !seen[root] && !plugin.Has(r.Folder, path.Join(root, pluginPath)) {
			from := len(r.Problems)
			readHookFiles(r, root, nil)
			r.Blame(from, root)
			inspectParts(r, p.Name, root, nil)
		}
		seen[root] = true
	}
	inspectEntries(r)
	compareStrayVersions(r)
	compareMarketplaceCopies(r)
	checkReservedName(r)
	checkIDParts(r)
	checkNesting(r)
}

// inspectEntries makes the remarks on the entries whose plugins are in the marketplace's own repository.
func inspectEntries(r *plugin.Reader) {
	for _, entry := range plugin.Items(r.Root.Get("plugins")) {
		at := entry.Get("source")
		if at.Str() == "." {
			r.Report(plugin.Field, at.Span, plugin.Remark("take it, though its earlier versions refuse the file"), `the source "." does not start with "./"`, `Write "./".`)
		}
		if root := localRoot(entry); root != "" {
			checkCounts(r, entry, root)
			findUnreadEntryHooks(r, entry, root)
		}
	}
}

// localRoot returns the folder of an entry's plugin, or "" if that is not inside the marketplace's own.
func localRoot(entry *yamldoc.Node) string {
	written := entry.Get("source").Str()
	if root := path.Clean(written); strings.HasPrefix(written+"/", "./") && fs.ValidPath(root) {
		return root
	}
	return ""
}
