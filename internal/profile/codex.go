package profile

import (
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var codex = &Profile{
	Name:       "codex",
	Title:      "Codex",
	Evidence:   "openai/codex: its parser at 12d34f8, loader at 0aadd3e and renderer at 03478b4; read, not run",
	Has:        SkipsLinkedFile | Forgiving,
	Limits:     Limits{Name: 64, Description: 1024, Cuts: true, Listing: 8000, Depth: 6},
	Severities: map[string]severity.Level{"description-too-long": severity.Warning},
	Fields:     []Field{{Key: "metadata", Type: Mapping}},
	Override:   KeepsBoth,
	Prompt: Prompt{
		HasParagraph: true,
		Entry:        func(v View) string { return "- " + v.Label + ": " + v.Summary + " (file: " + v.Location + ")" },
		fit:          fitCodex,
	},
	home: func(s *skill.Skill) string { return under(s, ".codex/skills") },
	load: func(s *skill.Skill) View {
		text := s.File.Text
		content, _, ok := cutHeader(text, 0, trimmed, trimmed)
		root := quotedKeys(s, content)
		view := viewOf(root, text)
		view.Name, view.Description = source.OneLine(view.Name), source.OneLine(view.Description)
		metadata := root.Get("metadata")
		view.reject(s.File.Path != skill.FileName, wrongFileName)
		view.reject(!ok, noHeader)
		view.reject(root == nil, invalidHeader)
		view.reject(metadata != nil && metadata.Kind != yamldoc.Map && metadata.Kind != yamldoc.Null, "its metadata is not a set of keys")
		view.reject(view.Description == "", noDescription)
		view.reject(utf8.RuneCountInString(view.Name) > 64, "its name is over 64 characters")
		return view
	},
}

// fitCodex shrinks the descriptions evenly, and then leaves skills out.
func fitCodex(p *Profile, views []View) []string {
	shrunk := func(longest int) []string {
		cut := slices.Clone(views)
		for i, view := range cut {
			runes := []rune(view.Summary)
			cut[i].Summary = string(runes[:min(len(runes), longest)])
		}
		return p.entries(cut)
	}
	entries := shrunk(sort.Search(p.Limits.Description, func(longest int) bool { return p.overBudget(shrunk(longest + 1)) }))
	return entries[:p.fitting(entries)]
}
