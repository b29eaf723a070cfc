package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var nameMismatch = Rule{
	ID:       "name-mismatch",
	Summary:  "The name differs from the folder's.",
	Severity: Error,
	Doc: "The specification, and GemiHub for a plugin's skills, require the name to be the folder's name. Other runtimes allow any name, though some then call the skill by one and some by the other. " +
		"There it is info, and only if the words differ, and either most skills in the listing are named after their folders or the name is another skill's folder.",
	Engine: analysis.Rule{OnlyAdvises: allowsAnyName, Check: reports(profile.NameMismatch, nil), CheckListing: checkOddNames, Example: analysis.Example{
		Flags: "--target agentskills", Bad: withHeader("name: travel\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}

func allowsAnyName(p *profile.Profile) bool { return !p.Names.IsFolder }

// checkOddNames finds the names that a copy or a move has left behind.
func checkOddNames(p *analysis.ListingPass) {
	var odd []int
	for i, facts := range p.Skills {
		if facts.OtherName != "" {
			odd = append(odd, i)
		}
	}
	if !allowsAnyName(p.Target) || !slices.ContainsFunc(odd, func(i int) bool { return p.Skills[i].Selected }) {
		return
	}
	folders, names := map[string]bool{}, map[string]int{}
	for _, facts := range p.Skills {
		folders[facts.Folder] = true
		names[facts.ID]++
	}
	for _, i := range odd {
		facts := p.Skills[i]
		collides := names[facts.ID] > 1 // which name-collision reports
		if !collides && letters(facts.OtherName) != letters(facts.Folder) && (2*len(odd) < len(p.Skills) || folders[facts.OtherName]) {
			p.Report(i, analysis.AtName, analysis.Diagnostic{
				Severity: Info, Edition: 2, Subject: facts.OtherName, Help: "Change one of them to match the other.",
				Message: "the name is " + quote(facts.OtherName) + " and the folder is " + quote(facts.Folder) + ", so some runtimes will call the skill by one and some by the other",
			})
		}
	}
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}
