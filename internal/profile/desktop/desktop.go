// Package desktop reads skills as GemiHub Desktop does.
package desktop

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:     Name,
	Title:    "GemiHub Desktop",
	Evidence: "takeshy/gemihub-desktop at a92b7a5; its workflow parser was run, and the rest read",
	Has:      profile.Workflows,
	Limits:   profile.Limits{Depth: 1},
	Severities: map[string]severity.Level{
		"description-missing": severity.Warning,
		"frontmatter-missing": severity.Warning,
		"skill-file-name":     severity.Off,
	},
	Fields: []profile.Field{{Key: "workflows"}},
	Host:   Host,
	Prompt: profile.Prompt{HasParagraph: true, Entry: entry},
	Read:   func(s *skill.Skill) profile.View { return Host.Load(s, profile.ExactMarker, profile.MarkerPrefix) },
}

// entry leaves out the body and references, which Desktop puts between the description and the workflows of an active skill.
func entry(v profile.View) string {
	lines := []string{"## Active skill: " + v.Label, v.Summary}
	if len(v.Tools) > 0 {
		lines = append(lines, "", "### Available workflows")
	}
	for _, tool := range v.Tools {
		lines = append(lines, "- "+tool.ID+": "+cmp.Or(tool.Description, tool.Path)+"; inputs: "+cmp.Or(strings.Join(tool.Inputs, ", "), "none"))
	}
	return strings.Join(lines, "\n")
}
