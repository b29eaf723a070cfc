// Package gemihub reads skills as GemiHub does.
package gemihub

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// Version is the commit of takeshy/gemihub that the profile and its workflow dialect follow.
const Version = "26f0510"

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     "gemihub",
	Title:    "GemiHub",
	Evidence: "takeshy/gemihub at " + Version + " (2026-08-22); its loader and executors were run",
	Has:      profile.Workflows | profile.NeedsPaths,
	Limits:   profile.Limits{Depth: 1},
	Severities: map[string]severity.Level{
		"description-missing":                    severity.Warning,
		"frontmatter-missing":                    severity.Warning,
		"file-encoding/" + profile.ByteOrderMark: severity.Warning,
		"skill-file-name":                        severity.Off,
	},
	Fields:   []profile.Field{{Key: "workflows"}},
	Folders:  []string{"gemihub/skills"},
	Reserved: []string{"markdown", "canvas", "base"},
	Host:     gemihubHost,
	Prompt:   profile.Prompt{HasParagraph: true, Entry: gemihubEntry},
	Home: func(s *skill.Skill) string {
		return cmp.Or(profile.Under(s, "gemihub/skills"), profile.Under(s, "gemihub/agent-plugins"))
	},
	Refine: refineGemiHub,
	Read: func(s *skill.Skill) profile.View {
		view := gemihubHost.Load(s, profile.ExactMarker, profile.ExactMarker)
		view.ID = s.Folder.Name()
		return view
	},
}

var gemihubHost = &profile.Host{
	AnyCase: true, RepairsBullets: true, RewritesInputs: true, WantsYAML: true,
	Dialect: func(string) *workflow.Dialect { return workflow.GemiHub() },
	ToolID: func(folder, _, entryPath, entryName string) string {
		return folder + "/" + cmp.Or(entryName, (&profile.Host{WantsYAML: true}).Stem(entryPath))
	},
}

func gemihubEntry(v profile.View) string {
	lines := []string{"## Skill: " + v.Label, v.Summary}
	if len(v.Tools) > 0 {
		lines = append(lines, "### Available Workflows")
	}
	for _, tool := range v.Tools {
		lines = append(lines, "- **"+tool.ID+"**: "+cmp.Or(tool.Description, tool.Path))
		if len(tool.Inputs) > 0 {
			lines = append(lines, "  Input variables: "+strings.Join(tool.Inputs, ", "))
		}
	}
	return strings.Join(lines, "\n")
}

// refineGemiHub holds a skill under agent-plugins/<plugin>/skills/ to the specification, as GemiHub does.
func refineGemiHub(base *profile.Profile, s *skill.Skill) *profile.Profile {
	plugin := path.Dir(path.Dir(s.Folder.Dir))
	if path.Base(path.Dir(s.Folder.Dir)) != "skills" || path.Base(path.Dir(plugin)) != "agent-plugins" {
		return base
	}
	host, p := *base.Host, *base
	host.ToolID = func(folder, name, entryPath, entryName string) string {
		return path.Base(plugin) + "." + base.Host.ToolID(folder, name, entryPath, entryName)
	}
	p.Host, p.Reserved, p.Fields = &host, nil, profile.SpecFields
	p.Has |= profile.SpecName | profile.ASCIIName
	p.Limits.Name, p.Limits.Description = 64, 1024
	p.Severities = map[string]severity.Level{"file-encoding/" + profile.ByteOrderMark: severity.Warning}
	p.Read = func(s *skill.Skill) profile.View {
		view := host.Load(s, profile.ExactMarker, profile.ExactMarker)
		view.ID = path.Base(plugin) + "." + s.Folder.Name()
		view.Reject(s.File.Path != skill.FileName, profile.WrongFileName)
		view.Reject(p.NameFault(view.Name) != "" || view.Name != s.Folder.Name(), "a plugin's skill needs a lower-case name equal to its folder's")
		view.Reject(source.IsBlank(view.Description), profile.NoDescription)
		view.Reject(utf8.RuneCountInString(view.Description) > p.Limits.Description, "its description is over 1,024 characters")
		for _, field := range profile.SpecFields {
			view.Reject(breaksPlugin(field, s.Header.Root().Get(field.Key)), "its "+field.Key+" is not in the form that a plugin's skill needs")
		}
		return view
	}
	return &p
}

// breaksPlugin reports whether value, which may be nil, falls short of the text that GemiHub wants in a plugin's skill.
func breaksPlugin(f profile.Field, value *yamldoc.Node) bool {
	switch {
	case value == nil:
		return false
	case f.Type == profile.TextMapping:
		return value.Kind != yamldoc.Map || slices.ContainsFunc(value.Pairs, func(pair yamldoc.Pair) bool { return pair.Value.Kind != yamldoc.String })
	}
	return value.Kind != yamldoc.String || f.Longest > 0 && (value.Text == "" || utf8.RuneCountInString(value.Text) > f.Longest)
}
