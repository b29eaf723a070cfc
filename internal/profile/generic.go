package profile

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// generic is plain YAML, any name and any field: only what hurts on most runtimes.
var generic = &Profile{
	Name:     "generic",
	Title:    "most runtimes",
	Evidence: "what most of the other targets share",
	Has:      WhenToUse | HidesManual,
	Limits:   Limits{Description: 1024},
	Severities: map[string]severity.Level{
		"description-no-trigger":              severity.Info,
		"description-too-long":                severity.Warning,
		"file-encoding/" + ByteOrderMark:      severity.Warning,
		"frontmatter-missing/" + PaddedMarker: severity.Info,
		"skill-file-name":                     severity.Warning,
	},
	Prompt: Prompt{Entry: func(v View) string { return v.Label + ": " + v.Summary }},
	load: func(s *skill.Skill) View {
		text := s.File.Text
		content, closing, ok := cutHeader(text, source.AfterBOM(text), padded, padded)
		view := viewOf(keys(s, content, false), text[closing.Next:])
		view.reject(!ok, noHeader)
		view.reject(view.HeaderLost && !s.Header.Readable(), invalidHeader)
		view.reject(source.IsBlank(view.Description), noDescription)
		return view
	},
}
