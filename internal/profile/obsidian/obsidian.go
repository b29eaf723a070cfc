// Package obsidian reads skills as Obsidian's plugins do.
package obsidian

import (
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:             "obsidian",
	Title:            "Obsidian",
	Evidence:         "takeshy/obsidian-llm-hub at 733133c, obsidian-llm-hub-common at 9f9bc2f and obsidian-gemini-helper at ab27217; read, not run",
	Search:           profile.Search{Depth: 1},
	Read:             func(l *profile.Loader) { l.ReadHosted(profile.ExactMarker, profile.MarkerPrefix) },
	Tolerates:        profile.Tolerance{NoHeader: profile.Weakened, NoDescription: profile.Weakened},
	Fields:           []profile.Field{{Key: "workflows"}},
	Prompt:           profile.Prompt{HasParagraph: true, Entry: func(v profile.View) string { return "## Skill: " + v.Label + "\n\n" + v.Summary }},
	ReferencesByPath: true,
	Host:             Host,
}
