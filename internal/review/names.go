package review

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// goneName is a name that a skill had before the change, and no longer has.
type goneName struct {
	text string
	pair *pair
	// asName and asFolder say in which of its uses it leads nowhere.
	asName, asFolder bool
	// namespaces may stand before it, as in "plugin:name".
	namespaces []string
}

// names returns what the item's skill answers to.
func (it *item) names() []string {
	if it.read() == nil {
		return nil
	}
	all := []string{cmp.Or(it.field("name").Str(), path.Base(it.Dir))}
	for _, entry := range it.entries {
		all = append(all, entry.View.Label[strings.LastIndex(entry.View.Label, ":")+1:]) // without its plugin's
	}
	return all
}

// goneNames returns the names and folder names that the touched skills have lost.
func (c *comparison) goneNames() []goneName {
	var gone []goneName
	seen := map[string]bool{}
	for _, p := range c.pairs {
		if p.depth != touched || p.before.quotable() == nil {
			continue
		}
		// Frontmatter that cannot be read has a finding of its own, and may well still hold the name.
		if s := p.after.read(); s != nil && !p.isMoved() && p.after.field("name") == nil && !s.Header.Readable() {
			continue
		}
		folder, before, after := path.Base(p.before.Dir), p.before.names(), p.after.names()
		folderIsGone := p.after == nil || path.Base(p.after.Dir) != folder
		for _, name := range append(before, folder) {
			g := goneName{text: name, pair: p, asFolder: name == folder && folderIsGone}
			g.asName = !slices.Contains(after, name) && (folderIsGone || slices.Contains(before, name))
			if (g.asName || g.asFolder) && !seen[name] {
				g.namespaces = c.namespaces(p.before)
				gone, seen[name] = append(gone, g), true
			}
		}
	}
	return gone
}

// withoutTaken drops the uses of a name that another skill still serves. files are all that hold one of the names.
func (c *comparison) withoutTaken(gone []goneName, files []string) []goneName {
	declared, folders := map[string]bool{}, map[string][]*item{}
	for _, file := range files {
		if strings.EqualFold(path.Base(file), skill.FileName) { // an excluded skill is still a skill
			declared[(&item{Location: bundle.Location{FS: c.after.FS, Dir: path.Dir(file)}}).field("name").Str()] = true
		}
	}
	for _, it := range c.after.items {
		folders[path.Base(it.Dir)] = append(folders[path.Base(it.Dir)], it)
	}
	for i := range gone {
		g := &gone[i]
		isTaken := slices.ContainsFunc(folders[g.text], func(it *item) bool { return it != g.pair.after && it.read() != nil })
		g.asName = g.asName && !isTaken && !declared[g.text] && !c.hasCommand(g.pair.before.Dir, g.text)
		g.asFolder = g.asFolder && !isTaken && !exists(c.after.FS, g.pair.before.Dir)
	}
	return slices.DeleteFunc(gone, func(g goneName) bool { return !g.asName && !g.asFolder })
}

// hasCommand reports whether a command or a subagent at or above dir has the name. Skills often become those.
func (c *comparison) hasCommand(dir, name string) bool {
	for ; len(dir) >= len(c.repository.Root) && dir != path.Dir(dir); dir = path.Dir(dir) {
		for _, folder := range commandFolders() {
			if exists(c.after.FS, path.Join(dir, folder, name+".md")) {
				return true
			}
		}
	}
	return false
}

// commandFolders hold commands and subagents: a plugin's, and those beside each runtime's folder of skills.
var commandFolders = sync.OnceValue(func() []string {
	folders := []string{"commands", "agents"}
	for _, runtime := range runtimes.All() {
		for _, skills := range runtime.Search.Folders {
			folders = append(folders, path.Dir(skills)+"/commands", path.Dir(skills)+"/agents")
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
})

// pluginOf returns the folder of the nearest manifest above name, or "".
func (s *side) pluginOf(name string) string {
	holders := s.above(name)
	if i := slices.IndexFunc(holders, func(it *item) bool { return it.Manifest != "" }); i >= 0 {
		return holders[i].Dir
	}
	return ""
}

// namespaces returns what may stand before a colon in a call of the base's skill: a folder above it, or a name in a manifest there.
func (c *comparison) namespaces(it *item) []string {
	all := strings.Split(it.Dir, "/")
	for _, holder := range c.before.above(it.Dir) {
		var manifest struct {
			Name    string
			Plugins []struct{ Name string }
		}
		if holder.Manifest != "" && json.Unmarshal([]byte(readText(holder.FS, holder.path())), &manifest) == nil {
			all = append(all, manifest.Name)
			if c.before.pluginOf(it.Dir) == holder.Dir { // a marketplace that ships the skill itself
				for _, plugin := range manifest.Plugins {
					all = append(all, plugin.Name)
				}
			}
		}
	}
	return all
}
