package rules

import (
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var nameRules = []Rule{{
	ID:       "name-invalid",
	Summary:  "The name is not in the form that the runtime requires.",
	Severity: Error,
	Doc: "The agentskills.io specification wants 1 to 64 lower-case letters, digits and single inner hyphens. Codex wants at most 64 characters. " +
		"Elsewhere `Code Review` and `big_text` are fine, and the rule is silent.",
	Engine: analysis.Rule{Check: checkName, Example: analysis.Example{
		Flags: "--target agentskills", Bad: withHeader("name: Trip Planner\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}, {
	ID:       "name-mismatch",
	Summary:  "The name differs from the folder's, on a runtime that requires them equal.",
	Severity: Error,
	Doc:      "The specification, and GemiHub for a plugin's skills, require the name to be the folder's name. Other runtimes allow any name.",
	Engine: analysis.Rule{Needs: profile.SpecName, Check: checkNameMatches, Example: analysis.Example{
		Flags: "--target agentskills", Bad: withHeader("name: travel\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}, {
	ID:       "name-collision",
	Summary:  "Two skills in one listing share a name.",
	Severity: Error,
	Doc: "A runtime that looks skills up by name reaches only one of the two, and one that lists both leaves the model to guess. " +
		"Skills in different parent folders do not collide, so neither does a deliberate override. " +
		"On GemiHub, and on Claude Code outside plugins, the folder is the skill's ID and the name only a label.",
	Engine: analysis.Rule{CheckListing: checkCollisions, Example: analysis.Example{
		Bad:  file("trip/SKILL.md", exampleSkill) + otherSkill("recipes", "trip", "Use when the user asks what to cook with leftovers."),
		Good: file("trip/SKILL.md", exampleSkill) + otherSkill("recipes", "recipes", "Use when the user asks what to cook with leftovers."),
	}},
}}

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

func slug(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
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

func checkCollisions(p *analysis.ListingPass) {
	holders := map[string][]int{}
	for i, facts := range p.Skills {
		holders[facts.ID] = append(holders[facts.ID], i)
	}
	for i, facts := range p.Skills {
		if same := holders[facts.ID]; facts.ID != "" && len(same) > 1 {
			other := same[0]
			if other == i {
				other = same[1]
			}
			p.Report(i, analysis.AtName, analysis.Diagnostic{
				Subject: facts.ID,
				Message: "the skill in " + quote(p.Skills[other].Folder) + " is also named " + quote(facts.ID) + ", so the model may get the wrong one of the two",
				Help:    "Rename one of them, or remove the copy.",
			})
		}
	}
}
