// Package codex reads skills as Codex does.
package codex

import (
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Profile is the runtime.
var Profile = &profile.Profile{
	Name:       "codex",
	Title:      "Codex",
	Evidence:   "openai/codex: its parser at 12d34f8, loader at 0aadd3e and renderer at 03478b4; read, not run",
	Has:        profile.SkipsLinkedFile | profile.Forgiving,
	Limits:     profile.Limits{Name: 64, Description: 1024, Cuts: true, Listing: 21760, ListingInBytes: true, Depth: 6},
	Severities: map[string]severity.Level{"description-too-long": severity.Warning},
	Fields:     []profile.Field{{Key: "metadata", Type: profile.Mapping}},
	Folders:    []string{".agents/skills", ".codex/skills"},
	Override:   profile.KeepsBoth,
	Prompt: profile.Prompt{
		HasParagraph: true,
		Entry:        func(v profile.View) string { return "- " + v.Label + ": " + v.Summary + " (file: " + v.Location + ")" },
		Fit:          profile.ShrinkEvenly,
	},
	Home: func(s *skill.Skill) string { return profile.Under(s, ".codex/skills") },
	Read: func(s *skill.Skill) profile.View {
		text := s.File.Text
		content, _, ok := profile.CutHeader(text, 0, profile.TrimmedMarker, profile.TrimmedMarker)
		root := profile.QuotedKeys(s, content)
		view := profile.ViewOf(root, text)
		view.Name, view.Description = source.OneLine(view.Name), source.OneLine(view.Description)
		metadata := root.Get("metadata")
		view.Reject(s.File.Path != skill.FileName, profile.WrongFileName)
		view.Reject(!ok, profile.NoHeader)
		view.Reject(root == nil, profile.InvalidHeader)
		view.Reject(metadata != nil && metadata.Kind != yamldoc.Map && metadata.Kind != yamldoc.Null, "its metadata is not a set of keys")
		view.Reject(view.Description == "", profile.NoDescription)
		view.Reject(utf8.RuneCountInString(view.Name) > 64, "its name is over 64 characters")
		return view
	},
}
