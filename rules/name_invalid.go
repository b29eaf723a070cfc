package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var nameInvalid = Rule{
	ID:       "name-invalid",
	Summary:  "The name is not in the form that the runtime requires.",
	Severity: Error,
	Doc: "The agentskills.io specification wants 1 to 64 lower-case letters, digits and single inner hyphens. Codex wants at most 64 characters. " +
		"Elsewhere `Code Review` and `big_text` are fine, and the rule is silent.",
	Engine: analysis.Rule{Check: checkName, Example: analysis.Example{
		Flags: "--target agentskills", Bad: withHeader("name: Trip Planner\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}

func checkName(p *analysis.Pass) {
	if !p.Skill.Header.Readable() {
		return
	}
	field, _ := p.Skill.Field("name")
	name := strings.TrimSpace(field.Text)
	fault, help := p.Target.NameFault(name), "Shorten it."
	if folder := p.Skill.Folder.Name(); p.Target.Has.All(profile.SpecName) {
		switch {
		case p.Target.NameFault(folder) == "":
			help = "Write " + quote("name: "+folder) + ", the name of its folder."
		case p.Target.NameFault(slug(folder)) == "":
			help = "Give the skill and its folder one name, such as " + quote(slug(folder)) + "."
		default:
			help = "Give the skill and its folder one short name, made of the letters a to z, digits and hyphens."
		}
	}
	if fault != "" && (name != "" || !hasMisspelt(p, "name")) {
		p.Report(analysis.Diagnostic{Span: p.Place("name"), Message: "the name " + fault + ", so " + runtime + " will reject the skill", Help: help})
	}
}
