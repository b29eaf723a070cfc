package rules

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/check"
	"github.com/skillcheck-dev/skillcheck/internal/target"
)

var nameRules = []Rule{{
	ID:       "name-invalid",
	Summary:  "The name is not in the form that the runtime requires.",
	Severity: Error,
	Doc: "The agentskills.io specification wants 1 to 64 lower-case letters, digits and single inner hyphens. Codex wants at most 64 characters. " +
		"Elsewhere `Code Review` and `big_text` are fine, and the rule is silent.",
	Engine: check.Rule{Check: checkName, Example: check.Example{
		Flags: "--target agentskills", Bad: withHeader("name: Trip Planner\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}, {
	ID:       "name-mismatch",
	Summary:  "The name differs from the folder's, on a runtime that requires them equal.",
	Severity: Error,
	Doc:      "The specification, and GemiHub for a plugin's skills, require the name to be the folder's name. Other runtimes allow any name.",
	Engine: check.Rule{Needs: target.SpecName, Check: checkNameMatches, Example: check.Example{
		Flags: "--target agentskills", Bad: withHeader("name: travel\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}, {
	ID:       "name-collision",
	Summary:  "Two skills in one listing share a name.",
	Severity: Error,
	Doc: "A runtime that looks skills up by name reaches only one of the two, and one that lists both leaves the model to guess. " +
		"Skills in different parent folders do not collide, so neither does a deliberate override. " +
		"On GemiHub, and on Claude Code outside plugins, the folder is the skill's ID and the name only a label.",
	Engine: check.Rule{CheckListing: checkCollisions, Example: check.Example{
		Bad:  file("trip/SKILL.md", exampleSkill) + otherSkill("recipes", "trip", "Use when the user wants a recipe scaled to more servings."),
		Good: file("trip/SKILL.md", exampleSkill) + otherSkill("recipes", "recipes", "Use when the user wants a recipe scaled to more servings."),
	}},
}}

func checkName(p *check.Pass) {
	if !p.Skill.Header.Readable() {
		return
	}
	field, _ := p.Skill.Field("name")
	name := strings.TrimSpace(field.Text)
	fault, help := "", "Shorten it."
	if longest := p.Target.Limits.Name; p.Target.Has.All(target.SpecName) {
		fault, help = target.SpecNameFault(name), "Write "+quote("name: "+p.Skill.Folder.Name())+", the name of its folder."
		if target.SpecNameFault(p.Skill.Folder.Name()) != "" {
			help = "Give the skill and its folder one name, such as " + quote(slug(p.Skill.Folder.Name())) + "."
		}
	} else if longest > 0 && utf8.RuneCountInString(name) > longest {
		fault = fmt.Sprintf("is over %d characters", longest)
	}
	if fault != "" && (name != "" || !hasMisspelt(p, "name")) {
		p.Report(check.Diagnostic{Span: p.Place("name"), Message: "the name " + fault + ", so " + runtime + " will reject the skill", Help: help})
	}
}

func slug(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}

// hasMisspelt reports whether some key is a near miss of key, which frontmatter-field reports.
func hasMisspelt(p *check.Pass, key string) bool {
	if root := p.Skill.Header.Root(); root != nil {
		for _, pair := range root.Pairs {
			if meant, ok := misspelling(p, pair.Key.Text); ok && meant == key {
				return true
			}
		}
	}
	return false
}

func checkNameMatches(p *check.Pass) {
	field, _ := p.Skill.Field("name")
	name, folder := strings.TrimSpace(field.Text), p.Skill.Folder.Name()
	// An invalid name that is the folder's in another spelling is one fault, and name-invalid has it.
	if name == "" || target.SameName(name, folder) || target.SpecNameFault(name) != "" && slug(name) == slug(folder) {
		return
	}
	p.Report(check.Diagnostic{
		Span:    p.Place("name"),
		Message: "the name is " + quote(name) + " and the folder is " + quote(folder) + ", so " + runtime + " will reject the skill",
		Help:    "Change one of them to match the other.",
	})
}

func checkCollisions(p *check.ListingPass) {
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
			p.Report(i, check.AtName, check.Diagnostic{
				Subject: facts.ID,
				Message: "the skill in " + quote(p.Skills[other].Folder) + " is also named " + quote(facts.ID) + ", so the model cannot ask for one and not the other",
				Help:    "Rename one of them, or remove the copy.",
			})
		}
	}
}
