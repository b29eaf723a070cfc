// Package gemihub reads skills as GemiHub does.
package gemihub

import (
	"path"
	"slices"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Version is the commit of takeshy/gemihub that the profile and its workflow dialect follow.
const Version = "26f0510"

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "gemihub",
	Title:    "GemiHub",
	Evidence: "takeshy/gemihub at " + Version + " (2026-08-22); its loader and executors were run",
	Search: profile.Search{
		Folders: []string{"gemihub/skills"}, Claims: []string{"gemihub/skills", "gemihub/agent-plugins"},
		Depth: 1, Reserved: []string{"markdown", "canvas", "base"},
	},
	Read:             read,
	Tolerates:        profile.Tolerance{OtherFileName: profile.Unnoticed, NoHeader: profile.Weakened, NoDescription: profile.Weakened},
	Fields:           []profile.Field{{Key: "workflows"}},
	Prompt:           profile.Prompt{HasParagraph: true, Entry: Entry},
	ReferencesByPath: true,
	Host:             Host,
	Severities:       map[string]severity.Level{"file-encoding/" + profile.ByteOrderMark: severity.Warning}, // Drive may remove it
	Refine:           refine,
}

func read(l *profile.Loader) {
	l.ReadHosted(profile.ExactMarker, profile.ExactMarker)
	l.ID, l.Body = l.Place.Name(), l.Text // the model reads the whole file
}

// refine holds a skill under agent-plugins/<plugin>/skills/ to the specification, as GemiHub does.
func refine(base *profile.Profile, s *skill.Skill) *profile.Profile {
	plugin := path.Dir(path.Dir(s.Folder.Dir))
	if path.Base(path.Dir(s.Folder.Dir)) != "skills" || path.Base(path.Dir(plugin)) != "agent-plugins" {
		return base
	}
	host, p, prefix := *base.Host, *base, path.Base(plugin)+"."
	host.ToolID = func(folder, name, entryPath, entryName string) string {
		return prefix + base.Host.ToolID(folder, name, entryPath, entryName)
	}
	p.Host, p.Search.Reserved, p.Tolerates, p.Fields, p.Limits.Description = &host, nil, profile.Tolerance{}, pluginFields, 1024
	p.Names = profile.NameRule{Required: true, IsFolder: true, Fault: profile.ASCIINameFault}
	p.Read = func(l *profile.Loader) {
		read(l)
		l.ID = prefix + l.ID
	}
	return &p
}

var pluginFields = []profile.Field{
	{Key: "license", Type: profile.Text, Refuses: profile.NotText},
	{Key: "allowed-tools", Type: profile.Text, Refuses: profile.NotText},
	{Key: "compatibility", Type: profile.Text, Longest: 500, Refuses: func(value *yamldoc.Node) bool {
		return value.Str() == "" || utf8.RuneCountInString(value.Text) > 500
	}},
	{Key: "metadata", Type: profile.TextMapping, Refuses: func(value *yamldoc.Node) bool {
		return value.Kind != yamldoc.Map || slices.ContainsFunc(value.Pairs, func(pair yamldoc.Pair) bool { return profile.NotText(pair.Value) })
	}},
}
