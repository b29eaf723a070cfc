package claudecode

import (
	"cmp"
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// compareMarketplaceCopies checks the versions in the same marketplace's files for the agents that have no check of their own.
// What those agents do about a fault is not known, so each is a remark.
func compareMarketplaceCopies(r *plugin.Reader) {
	versions := map[string]string{}
	for _, own := range r.Plugins {
		versions[own.Name] = cmp.Or(versions[own.Name], own.Version)
	}
	for _, name := range []string{"marketplace.json", ".cursor-plugin/marketplace.json", ".github/plugin/marketplace.json"} {
		if !plugin.Has(r.Folder, name) {
			continue
		}
		other := r.Other(name)
		for _, entry := range plugin.Items(r.Peek(name).Get("plugins")) {
			listed, version := entry.Get("name").Str(), entry.Get("version")
			if own := versions[listed]; !plugin.SameVersion(version.Str(), own) {
				reportVersion(other, version.Span, plugin.Remark("go by the second, and an agent that reads this file by the first"), version.Text, own, listed)
			}
		}
	}
}

// compareStrayVersions checks the entries whose plugin has its manifest at its root, where only other agents read it.
func compareStrayVersions(r *plugin.Reader) {
	for _, entry := range plugin.Items(r.Root.Get("plugins")) {
		root, version := localRoot(entry), entry.Get("version")
		if version == nil || root == "" || !hasStrayManifest(r, root) {
			continue
		}
		if own := r.Peek(path.Join(root, "plugin.json")).Get("version").Str(); !plugin.SameVersion(version.Str(), own) {
			reportVersion(r, version.Span, plugin.Remark("go by the first, since that file is not in "+manifestFolder), version.Text, own, entry.Get("name").Str())
		}
	}
}

func reportVersion(r *plugin.Reader, at source.Span, effect plugin.Effect, here, own, name string) {
	r.Report(plugin.Version, at, effect, "the version is "+source.Quote(here)+" here and "+source.Quote(own)+" in the plugin.json of "+source.Quote(name),
		"Make them equal, or give the version only in plugin.json. Users get an update only when that one changes.").Subject = name
}
