package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var nameMismatch = Rule{
	ID:       "name-mismatch",
	Summary:  "The name differs from the folder's, on a runtime that requires them equal.",
	Severity: Error,
	Doc:      "The specification, and GemiHub for a plugin's skills, require the name to be the folder's name. Other runtimes allow any name.",
	Engine: analysis.Rule{Applies: func(p *profile.Profile) bool { return p.Has.All(profile.SpecName) }, Check: checkNameMatches, Example: analysis.Example{
		Flags: "--target agentskills", Bad: withHeader("name: travel\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}

func checkNameMatches(p *analysis.Pass) {
	field, _ := p.Skill.Field("name")
	name, folder := strings.TrimSpace(field.Text), p.Skill.Folder.Name()
	// The help of name-invalid already asks for the folder's name.
	if profile.SameName(name, folder) || p.Target.NameFault(name) != "" {
		return
	}
	p.Report(analysis.Diagnostic{
		Span:    p.Place("name"),
		Message: "the name is " + quote(name) + " and the folder is " + quote(folder) + ", so " + runtime + " will reject the skill",
		Help:    "Change one of them to match the other.",
	})
}
