package profile

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var agentskills = &Profile{
	Name:       "agentskills",
	Title:      "the agentskills.io reference tool",
	Evidence:   "agentskills/agentskills at 69ef37e: the specification, and skills-ref, which was run",
	Has:        SpecName | RefusesKeys | StrictYAML | OnlyText | EndsAtDashes,
	Limits:     Limits{Name: 64, Description: 1024},
	Severities: map[string]severity.Level{"skill-file-name": severity.Warning},
	Fields:     specFields,
	Override:   ProjectWins,
	Prompt: Prompt{
		Heading: "<available_skills>\n", Footer: "</available_skills>\n",
		Entry: func(v View) string {
			return strings.Join([]string{"<skill>", "<name>", escapeLikePython(v.Label), "</name>", "<description>", escapeLikePython(v.Summary),
				"</description>", "<location>", v.Location, "</location>", "</skill>"}, "\n")
		},
	},
	home: func(s *skill.Skill) string { return under(s, ".agents/skills") },
	load: loadAgentSkills,
}

var specFields = []Field{
	{Key: "license", Type: Text},
	{Key: "compatibility", Type: Text, Longest: 500},
	{Key: "metadata", Type: TextMapping},
	{Key: "allowed-tools", Type: TextOrList},
}

func escapeLikePython(text string) string {
	return strings.NewReplacer("&#34;", "&quot;", "&#39;", "&#x27;").Replace(html.EscapeString(text))
}

func loadAgentSkills(s *skill.Skill) View {
	text := s.File.Text
	rest, opens := strings.CutPrefix(text, skill.Marker)
	header, body, closes := strings.Cut(rest, skill.Marker)
	if !opens || !closes {
		return View{HeaderLost: true, Rejected: noHeader}
	}
	content := source.Span{Start: len(skill.Marker), End: len(skill.Marker) + len(header)}
	if content.End == s.Header.Content.End && source.IsBlank(text[content.Start:s.Header.Content.Start]) {
		content = s.Header.Content // the same YAML, and already parsed
	}
	root := keys(s, content, false)
	view := viewOf(root, body)
	view.Name, view.Summary = strings.TrimSpace(view.Name), strings.TrimSpace(view.Description)
	view.reject(s.File.Path != skill.FileName && s.File.Path != "skill.md", wrongFileName)
	view.reject(root == nil, invalidHeader)
	if root == nil {
		return view
	}
	doc, _ := s.YAML(content, false)
	view.reject(len(BeyondStrictYAML(doc)) > 0, "its frontmatter has brackets, an anchor or a tag")
	view.reject(view.Name == "", "it has no name")
	view.reject(view.Summary == "", noDescription)
	view.reject(SpecNameFault(view.Name) != "", "its name "+SpecNameFault(view.Name))
	view.reject(!SameName(view.Name, s.Folder.Name()), "its name differs from its folder's")
	view.reject(utf8.RuneCountInString(view.Description) > 1024, "its description is over 1,024 characters")
	for _, pair := range root.Pairs {
		key := pair.Key.Text
		known := key == "name" || key == "description" || slices.ContainsFunc(specFields, func(f Field) bool { return f.Key == key })
		view.reject(!known, "the specification has no key "+source.Quote(key))
	}
	return view
}

// BeyondStrictYAML returns the places where doc uses brackets, an anchor or a tag.
func BeyondStrictYAML(doc *yamldoc.Doc) []source.Span {
	spans := slices.Clone(doc.Decorated)
	doc.Root.Walk(func(node *yamldoc.Node) bool {
		if node.Style == yamldoc.Flow {
			spans = append(spans, node.Span)
		}
		return node.Style == yamldoc.Plain
	})
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	return spans
}
