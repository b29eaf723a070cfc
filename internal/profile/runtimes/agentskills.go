package runtimes

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var agentskills = &profile.Profile{
	Name:       "agentskills",
	Title:      "the agentskills.io reference tool",
	Evidence:   "agentskills/agentskills at 69ef37e: the specification, and skills-ref, which was run",
	Has:        profile.SpecName | profile.RefusesKeys | profile.StrictYAML | profile.OnlyText | profile.EndsAtDashes,
	Limits:     profile.Limits{Name: 64, Description: 1024},
	Severities: map[string]severity.Level{"skill-file-name": severity.Warning},
	Fields:     profile.SpecFields,
	Override:   profile.ProjectWins,
	Prompt: profile.Prompt{
		Heading: "<available_skills>\n", Footer: "</available_skills>\n",
		Entry: func(v profile.View) string {
			return strings.Join([]string{"<skill>", "<name>", escapeLikePython(v.Label), "</name>", "<description>", escapeLikePython(v.Summary),
				"</description>", "<location>", v.Location, "</location>", "</skill>"}, "\n")
		},
	},
	Home: func(s *skill.Skill) string { return profile.Under(s, ".agents/skills") },
	Read: loadAgentSkills,
}

func escapeLikePython(text string) string {
	return strings.NewReplacer("&#34;", "&quot;", "&#39;", "&#x27;").Replace(html.EscapeString(text))
}

func loadAgentSkills(s *skill.Skill) profile.View {
	text := s.File.Text
	rest, opens := strings.CutPrefix(text, skill.Marker)
	header, body, closes := strings.Cut(rest, skill.Marker)
	if !opens || !closes {
		return profile.View{HeaderLost: true, Rejected: profile.NoHeader}
	}
	content := source.Span{Start: len(skill.Marker), End: len(skill.Marker) + len(header)}
	if content.End == s.Header.Content.End && source.IsBlank(text[content.Start:s.Header.Content.Start]) {
		content = s.Header.Content // the same YAML, and already parsed
	}
	root := profile.Keys(s, content, false)
	view := profile.ViewOf(root, body)
	view.Name, view.Summary = strings.TrimSpace(view.Name), strings.TrimSpace(view.Description)
	view.Reject(s.File.Path != skill.FileName && s.File.Path != "skill.md", profile.WrongFileName)
	view.Reject(root == nil, profile.InvalidHeader)
	if root == nil {
		return view
	}
	doc, _ := s.YAML(content, false)
	view.Reject(len(profile.BeyondStrictYAML(doc)) > 0, "its frontmatter has brackets, an anchor or a tag")
	view.Reject(view.Name == "", "it has no name")
	view.Reject(view.Summary == "", profile.NoDescription)
	view.Reject(profile.SpecNameFault(view.Name) != "", "its name "+profile.SpecNameFault(view.Name))
	view.Reject(!profile.SameName(view.Name, s.Folder.Name()), "its name differs from its folder's")
	view.Reject(utf8.RuneCountInString(view.Description) > 1024, "its description is over 1,024 characters")
	for _, pair := range root.Pairs {
		key := pair.Key.Text
		known := key == "name" || key == "description" || slices.ContainsFunc(profile.SpecFields, func(f profile.Field) bool { return f.Key == key })
		view.Reject(!known, "the specification has no key "+source.Quote(key))
	}
	return view
}
