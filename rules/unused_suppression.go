package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
)

var unusedSuppression = Rule{
	ID:       analysis.UnusedSuppression,
	Summary:  "An ignore comment hides nothing.",
	Severity: Warning,
	Doc: "A `skillcheck-ignore` comment that hides no finding will hide the next one unnoticed. " +
		"The rule also reports a comment that cannot work: one without a reason, or for a rule that does not exist or cannot be ignored. " +
		"One that is well formed is info before edition 2, since an upgrade may have ended its finding. " +
		"It is silent for a rule that is switched off, or that does not apply to the skill's targets.",
	// The engine raises it, since only the engine sees which comments were used.
	Engine: analysis.Rule{Example: analysis.Example{
		Bad:  withBody("<!-- skillcheck-ignore reference-missing: written at install time -->\nFind out the travel dates."),
		Good: withBody("<!-- skillcheck-ignore reference-missing: written at install time -->\nSee [fares](references/fares.md)."),
	}},
}
