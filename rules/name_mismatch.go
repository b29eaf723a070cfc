package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var nameMismatch = Rule{
	ID:       "name-mismatch",
	Summary:  "The name differs from the folder's, on a runtime that requires them equal.",
	Severity: Error,
	Doc:      "The specification, and GemiHub for a plugin's skills, require the name to be the folder's name. Other runtimes allow any name.",
	Engine: analysis.Rule{Applies: func(p *profile.Profile) bool { return p.Names.IsFolder }, Check: reports(profile.NameMismatch, nil), Example: analysis.Example{
		Flags: "--target agentskills", Bad: withHeader("name: travel\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}
