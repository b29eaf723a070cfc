package profile

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

// GemiHubVersion is the commit of takeshy/gemihub that the profile and its workflow dialect follow.
const GemiHubVersion = "26f0510"

var gemihub = &Profile{
	Name:     "gemihub",
	Title:    "GemiHub",
	Evidence: "takeshy/gemihub at " + GemiHubVersion + " (2026-08-22); its loader and executors were run",
	Has:      Workflows | NeedsPaths,
	Limits:   Limits{Depth: 1},
	Severities: map[string]severity.Level{
		"description-missing":            severity.Warning,
		"frontmatter-missing":            severity.Warning,
		"file-encoding/" + ByteOrderMark: severity.Warning,
		"skill-file-name":                severity.Off,
	},
	Fields:   []Field{{Key: "workflows"}},
	Reserved: []string{"markdown", "canvas", "base"},
	Host:     gemihubHost,
	Prompt:   Prompt{HasParagraph: true, Entry: gemihubEntry},
	home: func(s *skill.Skill) string {
		return cmp.Or(under(s, "gemihub/skills"), under(s, "gemihub/agent-plugins"))
	},
	refine: refineGemiHub,
	load: func(s *skill.Skill) View {
		view := gemihubHost.load(s, exactly, exactly)
		view.ID = s.Folder.Name()
		return view
	},
}

var gemihubHost = &Host{
	AnyCase: true, RepairsBullets: true, RewritesInputs: true, WantsYAML: true,
	Dialect: func(string) *workflow.Dialect { return workflow.GemiHub() },
	ToolID: func(folder, _, entryPath, entryName string) string {
		return folder + "/" + cmp.Or(entryName, (&Host{WantsYAML: true}).Stem(entryPath))
	},
}

func gemihubEntry(v View) string {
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
func refineGemiHub(base *Profile, s *skill.Skill) *Profile {
	plugin := path.Dir(path.Dir(s.Folder.Dir))
	if path.Base(path.Dir(s.Folder.Dir)) != "skills" || path.Base(path.Dir(plugin)) != "agent-plugins" {
		return base
	}
	host, p := *base.Host, *base
	host.ToolID = func(folder, name, entryPath, entryName string) string {
		return path.Base(plugin) + "." + base.Host.ToolID(folder, name, entryPath, entryName)
	}
	p.Host, p.Reserved, p.Fields = &host, nil, specFields
	p.Has |= SpecName | ASCIIName
	p.Limits.Name, p.Limits.Description = 64, 1024
	p.Severities = map[string]severity.Level{"file-encoding/" + ByteOrderMark: severity.Warning}
	p.load = func(s *skill.Skill) View {
		view := host.load(s, exactly, exactly)
		view.ID = path.Base(plugin) + "." + s.Folder.Name()
		view.reject(s.File.Path != skill.FileName, wrongFileName)
		view.reject(p.NameFault(view.Name) != "" || view.Name != s.Folder.Name(), "a plugin's skill needs a lower-case name equal to its folder's")
		view.reject(source.IsBlank(view.Description), noDescription)
		view.reject(utf8.RuneCountInString(view.Description) > p.Limits.Description, "its description is over 1,024 characters")
		for _, field := range specFields {
			view.reject(field.breaksPlugin(s.Header.Root().Get(field.Key)), "its "+field.Key+" is not in the form that a plugin's skill needs")
		}
		return view
	}
	return &p
}

// breaksPlugin reports whether value, which may be nil, falls short of the text that GemiHub wants in a plugin's skill.
func (f Field) breaksPlugin(value *yamldoc.Node) bool {
	switch {
	case value == nil:
		return false
	case f.Type == TextMapping:
		return value.Kind != yamldoc.Map || slices.ContainsFunc(value.Pairs, func(pair yamldoc.Pair) bool { return pair.Value.Kind != yamldoc.String })
	}
	return value.Kind != yamldoc.String || f.Longest > 0 && (value.Text == "" || utf8.RuneCountInString(value.Text) > f.Longest)
}
