// Package desktop reads skills as GemiHub Desktop does.
package desktop

import (
	"cmp"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:      Name,
	Title:     "GemiHub Desktop",
	Evidence:  "takeshy/gemihub-desktop at a92b7a5; its workflow parser was run, and the rest read",
	Search:    profile.Search{Depth: 1},
	Tolerates: profile.Tolerance{OtherFileName: profile.Unnoticed, NoHeader: profile.Weakened, NoDescription: profile.Weakened},
	Fields:    []profile.Field{{Key: "workflows"}},
	Host:      Host,
	Prompt:    profile.Prompt{HasParagraph: true, Entry: entry},
	Read:      func(l *profile.Loader) { l.ReadHosted(profile.ExactMarker, profile.MarkerPrefix) },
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
