package claudecode

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// readName goes by the folder, unless a plugin names that folder itself.
func readName(l *profile.Loader) {
	prefix, own := l.Place.Prefix(), l.Place.Name()
	if l.Place.Plugin.Direct {
		own = cmp.Or(strings.ReplaceAll(l.Name, " ", "-"), own)
	}
	// The label stays as written, since stored answers and the sizes in baselines rest on it.
	l.Label, l.Command = prefix+own, "/"+own
	if prefix != "" {
		l.Command = "/" + prefix + bundle.Hyphenated(strings.TrimPrefix(own, prefix))
	}
	if alias := prefix + strings.TrimPrefix(l.Name, prefix); l.Name != "" && alias != l.Label && !strings.ContainsAny(l.Name, " /\n") {
		l.Alias = alias
	}
}

// checkMergedNames reports the skills of the plugin in root whose folders differ only in characters that become hyphens.
func checkMergedNames(r *plugin.Reader, root string) {
	dir := path.Join(root, plugin.SkillsFolder)
	whole := plugin.Search{Dir: path.Join(r.Folder.Dir, dir), Depth: 1}
	if !slices.ContainsFunc(r.Plugins, func(p *plugin.Plugin) bool { return p.Refused == "" && slices.Contains(p.Searches, whole) }) {
		return // its skills may be shared out among several plugins
	}
	entries, _ := r.Folder.List(dir) // then it has no skills
	isSkill := func(name string) bool { return plugin.IsSkill(r.Folder, path.Join(dir, name)) }
	holders := map[string]string{}
	for _, entry := range entries {
		name := entry.Name()
		listed := bundle.Hyphenated(name)
		if listed == name || name[0] == '.' || !isSkill(name) {
			continue
		}
		if holders[listed] == "" && isSkill(listed) {
			holders[listed] = listed
		}
		if holders[listed] == "" {
			holders[listed] = name
		} else if file := r.Other(path.Join(dir, name, skill.FileName)); file != nil {
			file.Report(plugin.Shadowed, source.LineAt(file.File.Text, 0).Span, plugin.Loss("offer only one of the two"),
				"in a plugin, this folder and "+source.Quote(holders[listed])+" both give the name "+source.Quote(listed),
				"Name the folder with ASCII letters, digits and hyphens.").Subject = name
		}
	}
}
