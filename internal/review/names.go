package review

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
)

// goneName is a name that a skill had before the change, and no longer has.
type goneName struct {
	text string
	pair *pair
	// asName and asFolder say in which of its uses it leads nowhere.
	asName, asFolder bool
}

// calls returns what the item's skill answers to.
func (it *item) calls() []string {
	if it.read() == nil {
		return nil
	}
	all := []string{cmp.Or(it.field("name").Str(), path.Base(it.Dir))}
	for _, entry := range it.entries {
		all = append(all, entry.View.Label)
	}
	return all
}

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
		folder, movedOn := path.Base(p.before.Dir), p.after == nil || path.Base(p.after.Dir) != path.Base(p.before.Dir)
		for _, name := range append(p.before.calls(), folder) {
			g := goneName{name, p, !slices.Contains(p.after.calls(), name) && (movedOn || slices.Contains(p.before.calls(), name)), name == folder && movedOn}
			if (g.asName || g.asFolder) && !seen[name] {
				gone, seen[name] = append(gone, g), true
			}
		}
	}
	return gone
}

// lessTaken drops the uses of a name that another skill still serves. files are all that hold one of the names.
func (c *comparison) lessTaken(gone []goneName, files []string) []goneName {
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
		g.asName, g.asFolder = g.asName && !isTaken && !declared[g.text] && !c.hasCommand(g.pair.before.Dir, g.text), g.asFolder && !isTaken && !exists(c.after.FS, g.pair.before.Dir)
	}
	return slices.DeleteFunc(gone, func(g goneName) bool { return !g.asName && !g.asFolder })
}

// hasCommand reports whether a command or a subagent at or above dir has the name. Skills often become those.
func (c *comparison) hasCommand(dir, name string) bool {
	for ; len(dir) >= len(c.repository.Root) && dir != path.Dir(dir); dir = path.Dir(dir) {
		for _, folder := range []string{"commands", "agents", ".claude/commands", ".claude/agents"} {
			if exists(c.after.FS, path.Join(dir, folder, name+".md")) {
				return true
			}
		}
	}
	return false
}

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
