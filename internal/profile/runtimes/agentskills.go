package runtimes

import (
	"html"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var agentskills = &profile.Profile{
	Name:          "agentskills",
	Title:         "the agentskills.io reference tool",
	Evidence:      "agentskills/agentskills at 69ef37e: the specification, and skills-ref, which was run",
	Search:        profile.Search{Folders: []string{".agents/skills"}, ReadsRoot: true},
	Override:      profile.ProjectWins,
	Read:          readAgentSkills,
	ScalarsAsText: true,
	Names:         profile.SpecNames,
	Fields:        profile.SpecFields,
	Limits:        profile.Limits{Description: 1024},
	Prompt: profile.Prompt{
		Heading: profile.XMLHeading, Footer: profile.XMLFooter,
		Entry: func(v profile.View) string {
			return strings.Join([]string{"<skill>", "<name>", escapeLikePython(v.Label), "</name>", "<description>", escapeLikePython(v.Summary),
				"</description>", "<location>", v.Location, "</location>", "</skill>"}, "\n")
		},
	},
	Severities: map[string]severity.Level{"frontmatter-field/" + profile.RefusedKey: severity.Warning}, // no agent is as strict
}

func escapeLikePython(text string) string {
	return strings.NewReplacer("&#34;", "&quot;", "&#39;", "&#x27;").Replace(html.EscapeString(text))
}

func readAgentSkills(l *profile.Loader) {
	if l.Skill.File.Path == "skill.md" {
		l.Tolerates.OtherFileName = profile.Weakened
	}
	if !strings.HasPrefix(l.Text, skill.Marker) || !l.FindHeaderUpToDashes(len(skill.Marker)) {
		return
	}
	l.Parse(profile.Parser{})
	l.Name, l.Summary = strings.TrimSpace(l.Name), strings.TrimSpace(l.Description)
	l.RefuseUnknownKeys()
	if doc, _ := l.Skill.YAML(l.Header(), false); l.Keys != nil {
		refuseAllButPlainYAML(l, doc)
	}
}

func refuseAllButPlainYAML(l *profile.Loader, doc *yamldoc.Doc) {
	spans := slices.Clone(doc.Decorated)
	doc.Root.Walk(func(node *yamldoc.Node) bool {
		if node.Style == yamldoc.Flow {
			spans = append(spans, node.Span)
		}
		return node.Style == yamldoc.Plain
	})
	if len(spans) > 0 {
		first := slices.MinFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
		l.Report(profile.Problem{
			Cause: profile.Syntax, Span: first, Help: `Write a list as "- item" lines, or put the value in quotes if it is text.`,
			Message: profile.Runtime + " will reject " + source.Quote(first.Of(l.Text)) + ", because it takes no [ ], { }, &anchor or !tag in the frontmatter" + profile.Places(len(spans)),
		})
	}
}
