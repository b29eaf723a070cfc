package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var descriptionTooLong = Rule{
	ID:       "description-too-long",
	Summary:  "The description is over the runtime's limit.",
	Severity: Error,
	Doc: "Limits count characters, not bytes; on Claude Code and Copilot CLI an emoji counts as two. " +
		"Where the runtime only cuts the description this is a warning, though what it cuts is often the part that says when to use the skill. " +
		"On Claude Code, one that fits but is over the specification's 1,024 is info.",
	Engine: analysis.Rule{Check: reports(profile.LongDescription, nil), Example: analysis.Example{
		Flags: "--target abhed",
		Bad:   withDescription("Use when the user wants a trip planned" + strings.Repeat(", to change the dates of a trip", 9) + "."),
		Good:  withHeader(exampleName + exampleDescription),
	}},
}
