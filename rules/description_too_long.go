package rules

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var descriptionTooLong = Rule{
	ID:       "description-too-long",
	Summary:  "The description is over the runtime's limit.",
	Severity: Error,
	Doc:      "Limits count characters, not bytes. A runtime either rejects the skill or cuts the description, and what it cuts is often the part that says when to use the skill.",
	Engine: analysis.Rule{Check: checkDescriptionLength, Example: analysis.Example{
		Flags: "--target abhed",
		Bad:   withDescription("Use when the user wants a trip planned" + strings.Repeat(", to change the dates of a trip", 9) + "."),
		Good:  withHeader(exampleName + exampleDescription),
	}},
}

func checkDescriptionLength(p *analysis.Pass) {
	limits, what := p.Target.Limits, "the description has"
	length := utf8.RuneCountInString(p.View.Description)
	// The line end that closes a folded value counts only where it gets the skill rejected.
	if p.View.Rejected == "" {
		length = utf8.RuneCountInString(strings.TrimSpace(p.View.Description))
	}
	if when := p.Skill.Header.Root().Get("when_to_use").Display(); when != "" && limits.Cuts && p.Target.Has.All(profile.WhenToUse) {
		length, what = length+utf8.RuneCountInString(when), "the description and when_to_use have"
	}
	if limits.Description == 0 || length <= limits.Description {
		return
	}
	effect := "may refuse or cut one over"
	if limits.Cuts {
		effect = "will cut it at"
	} else if p.View.Rejected != "" {
		effect = "will reject one over"
	}
	p.Report(analysis.Diagnostic{
		Span: p.Place("description"), Subject: "description", Size: length,
		Message: fmt.Sprintf("%s %d characters, and %s %s %s", what, length, runtime, effect, thousands(limits.Description)),
		Help:    "Keep what the skill does and when to use it, and move the rest to the body.",
	})
}
