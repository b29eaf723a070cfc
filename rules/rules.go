// Package rules holds every check that skillcheck makes, each beside its documentation.
package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
)

// Severity is how much a finding matters. Levels compare in the order Off, Info, Warning, Error, and their numbers are no promise.
// Its String, MarshalText and UnmarshalText methods use the names in lower case.
type Severity = severity.Level

// The severities.
const (
	// Off switches a rule off. No finding has it.
	Off = severity.Off
	// Info is advice.
	Info = severity.Info
	// Warning means that the skill loads, but works worse than its author meant.
	Warning = severity.Warning
	// Error means that a runtime will not load the skill, misreads it, or cannot run a workflow.
	Error = severity.Error
)

// Rule is one check.
type Rule struct {
	ID      string
	Summary string
	// Doc says in Markdown when the rule is raised, and why that matters.
	Doc string
	// Severity is the default. A target, or a kind of finding, may have another.
	Severity Severity
	// FixDoc says in Markdown what --fix does for the rule, and is "" if it does nothing.
	FixDoc string

	// Engine is for skillcheck's own use, and no part of the compatibility promise.
	Engine analysis.Rule
}

// All returns the rules in the order of the manual.
func All() []Rule {
	return slices.Concat(
		fileRules, encodingRules, limitRules, frontmatterRules, fieldRules, nameRules, misreadRules,
		descriptionRules, listingRules, bodyRules, substitutionRules, referenceRules, safetyRules,
		blockRules, pathRules, entryRules, driftRules,
		graphRules, nodeRules, variableRules, headlessRules, resultRules, echoRules, guideRules, suppressionRules,
	)
}

// IDs returns the rules' ids, in the same order.
func IDs() []string {
	var ids []string
	for _, rule := range All() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// Lookup returns the rule with this id.
func Lookup(id string) (Rule, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(rule Rule) bool { return rule.ID == id }); i >= 0 {
		return all[i], true
	}
	return Rule{}, false
}

var suppressionRules = []Rule{{
	ID:       analysis.UnusedSuppression,
	Summary:  "An ignore comment hides nothing.",
	Severity: Warning,
	Doc: "A `skillcheck-ignore` comment that hides no finding will hide the next one unnoticed. " +
		"The rule also reports a comment that cannot work: one without a reason, or for a rule that does not exist or cannot be ignored. " +
		"It is silent for a rule that is switched off, or that does not apply to the skill's targets.",
	// The engine raises it, since only the engine sees which comments were used.
	Engine: analysis.Rule{Example: analysis.Example{
		Bad:  withBody("<!-- skillcheck-ignore reference-missing: written at install time -->\nFind out the travel dates."),
		Good: withBody("<!-- skillcheck-ignore reference-missing: written at install time -->\nSee [fares](references/fares.md)."),
	}},
}}
