package rules

import (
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
	FixDoc:   "Puts the value in quotes, and turns `* ` bullets into `- `. There is none for garbled text, or where quotes would swallow a key, make text of a list, a set of keys or a switch, or cut a description at a `#` that may be no comment.",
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
	// A runtime that forgives the fault must read the mended form as well as it reads this one.
	after := p.Target.Load(repaired)
	if problem.Effect != profile.Repaired || after.ReadsAsWritten(repaired, "name") && after.ReadsAsWritten(repaired, "description") {
		d.Fix = analysis.Now(p.Edit("Make the frontmatter valid YAML", source.Between(p.Skill.File.Text, repaired.File.Text)))
	}
	return true
}

// triggerKeys hold the text that a model chooses a skill by.
var triggerKeys = []string{"description", "when_to_use"}

// repairHeader mends all the faults in one edit, since only YAML that parses can be proved.
func repairHeader(s *skill.Skill) (*skill.Skill, bool) {
	repaired, ok := s.Repaired()
	if dashed := yamldoc.RepairBullets(s.File.Text, s.Header.Content); !ok && dashed != s.File.Text {
		repaired, ok = s.WithText(dashed).Repaired() // the proof refuses it if a star was part of a text
	}
	// A runtime that repairs invalid YAML may read past a #, and would stop there once it has no need to.
	var edits []source.Edit
	for _, key := range triggerKeys {
		if field, _ := repaired.Field(key); field.Lost.End > field.Lost.Start {
			edits = append(edits, source.Edit{Span: field.Written, Text: yamldoc.Quote(field.Text)})
		}
	}
	if !ok || len(edits) == 0 {
		return repaired, ok
	}
	repaired, err := repaired.WithEdits(edits...)
	return repaired, err == nil
}
