package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var frontmatterSyntax = Rule{
	ID:       "frontmatter-syntax",
	Summary:  "The frontmatter is not valid YAML.",
	Severity: Error,
	FixDoc:   "Puts the value in quotes, and turns `* ` bullets into `- `. There is none for garbled text, or where quotes would swallow a key, make text of a list, a set of keys or a switch, or cut a description at a `#` that may be no comment, or where a dash would change a bullet's text.",
	Doc: "One fault can lose the whole frontmatter, and few runtimes say so. The usual one is a colon and a space in a description without quotes. " +
		"On a target that repairs the fault, and gets the name and description right, this is info.",
	Engine: analysis.Rule{Check: reports(profile.Syntax, withRepair), Example: analysis.Example{
		Bad: withDescription("Use when the user plans a trip: fares, seats or hotels."), Good: withDescription(`"Use when the user plans a trip: fares, seats or hotels."`),
	}},
}

func withRepair(p *analysis.Pass, problem profile.Problem, d *analysis.Diagnostic) bool {
	if p.Skill.Header.Err == nil {
		return true
	}
	// Garbling swallows line ends, and quotes would make the next key a part of the value for good.
	if _, isGarbled := garbledHeader(p.Skill); isGarbled {
		d.Help = "The text is garbled, which can join a key to the line above it. Restore the file from before that change."
		return true
	}
	repaired, ok := repairHeader(p.Skill)
	if !ok {
		return true
	}
	if advice := adviceAgainstRepair(p.Skill, repaired); advice != "" {
		d.Help = advice
		return true
	}
	// A runtime that forgives the fault must read the mended form as well as it reads this one. It may now read past a #.
	after, isForgiven := p.Target.Load(repaired), problem.Effect == profile.Repaired
	const quoteToo = " in quotes too, or a part of it will be lost once the rest is valid."
	switch whenToUse, _ := repaired.Field("when_to_use"); {
	case whenToUse.Lost.End > whenToUse.Lost.Start: // no other rule would quote it
		d.Help += " Put when_to_use" + quoteToo
	case !isForgiven || after.ReadsAsWritten(repaired, "name") && after.ReadsAsWritten(repaired, "description"):
		d.Fix = analysis.Now(p.Edit("Make the frontmatter valid YAML", source.Between(p.Skill.File.Text, repaired.File.Text)))
	case !after.ReadsAsWritten(repaired, "description") && !strings.HasPrefix(source.LineAt(p.Skill.File.Text, d.Start).Of(p.Skill.File.Text), "description"):
		d.Help += " Put the description" + quoteToo
	}
	return true
}

// repairHeader mends all the faults in one edit, since only YAML that parses can be proved.
func repairHeader(s *skill.Skill) (*skill.Skill, bool) {
	repaired, ok := s.Repaired()
	if ok {
		return repaired, true
	}
	if dashed := yamldoc.RepairBullets(s.File.Text, s.Header.Content); dashed != s.File.Text {
		return s.WithText(dashed).Repaired() // the proof refuses it if a star was part of a text
	}
	return repaired, false
}
