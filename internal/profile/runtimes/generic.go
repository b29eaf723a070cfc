package runtimes

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// generic is plain YAML, any name and any field: only what hurts on most runtimes.
var generic = &profile.Profile{
	Name:     "generic",
	Title:    "most runtimes",
	Evidence: "what most of the other targets share",
	Has:      profile.WhenToUse | profile.HidesManual,
	Limits:   profile.Limits{Description: 1024},
	Severities: map[string]severity.Level{
		"description-no-trigger":                      severity.Info,
		"description-too-long":                        severity.Warning,
		"file-encoding/" + profile.ByteOrderMark:      severity.Warning,
		"frontmatter-missing/" + profile.PaddedMarker: severity.Info,
		"skill-file-name":                             severity.Warning,
	},
	Prompt: profile.Prompt{Entry: func(v profile.View) string { return v.Label + ": " + v.Summary }},
	Read: func(s *skill.Skill) profile.View {
		text := s.File.Text
		content, closing, ok := profile.CutHeader(text, source.AfterBOM(text), profile.PaddedMarkerLine, profile.PaddedMarkerLine)
		view := profile.ViewOf(profile.Keys(s, content, false), text[closing.Next:])
		view.Reject(!ok, profile.NoHeader)
		view.Reject(view.HeaderLost && !s.Header.Readable(), profile.InvalidHeader)
		view.Reject(source.IsBlank(view.Description), profile.NoDescription)
		return view
	},
}
