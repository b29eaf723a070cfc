package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var frontmatterSyntax = Rule{
	ID:       "frontmatter-syntax",
	Summary:  "The frontmatter is not valid YAML.",
	Severity: Error,
	FixDoc:   "Puts the value in quotes, and turns `* ` bullets into `- `. There is none for garbled text, or where quotes would swallow a key, make text of a list, or cut a description at a `#` that a target reads past.",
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
	if repaired, mended := p.Skill.Repaired(); mended {
		if advice := adviceAgainstQuoting(p, repaired); advice != "" {
			d.Help = advice
			return true
		}
		// A runtime that forgives the fault must read the mended form as well as it reads this one.
		after := p.Target.Load(repaired)
		if problem.Effect != profile.Repaired || after.ReadsAsWritten(repaired, "name") && after.ReadsAsWritten(repaired, "description") {
			d.Fix = analysis.Now(rewrite(p.Skill.File, "Make the frontmatter valid YAML", repaired.File.Text))
		} else if line := source.LineAt(p.Skill.File.Text, d.Start).Of(p.Skill.File.Text); !after.ReadsAsWritten(repaired, "description") && !strings.HasPrefix(line, "description") {
			d.Help += " Put the description in quotes too, or a part of it will be lost once the rest is valid."
		}
	}
	return true
}
