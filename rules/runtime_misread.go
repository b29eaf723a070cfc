package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/openclaw"
)

var runtimeMisread = Rule{
	ID:       "runtime-misread",
	Summary:  "The runtime reads another name or description than YAML does, or another system than was meant.",
	Severity: Error,
	FixDoc:   "Respells the value, or moves it to the end of the frontmatter, if every target then reads it right.",
	Doc: "Abhed and Focus read frontmatter line by line, not as YAML. Focus takes a folded description for the one character `>`, and keeps quotes. " +
		"In both, a nested `name` or `description`, such as that of a legacy workflow entry, replaces the skill's own. " +
		"Claude Code ends the frontmatter at three dashes anywhere, and loses the keys after them. Quotes that YAML needs and that Focus merely keeps are info. " +
		"From edition 2, a name such as `macos`, `windows` or `Linux` in `metadata.openclaw.os` is a warning on any target: OpenClaw knows `darwin`, `win32` and `linux`, and hides the skill.",
	Engine: analysis.Rule{Check: checkMisreadings, Example: analysis.Example{
		Flags: "--target focus",
		Bad:   withDescription(">\n  Use when the user wants a trip planned\n  or a hotel booked."), Good: withHeader(exampleName + exampleDescription),
	}},
}

func checkMisreadings(p *analysis.Pass) {
	reports(profile.Misreading, withRespelling)(p)
	if problem, found := openclaw.UnknownSystem(p.Skill); found {
		d := asDiagnostic(p, problem)
		d.NewlyCaught = true
		p.Report(d)
	}
}
