// Package rules holds every check that skillcheck makes, each beside its documentation.
package rules

import (
	"slices"
	"sync"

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

// NewestEdition is the edition in which every rule has its full severity. The default is edition 1.
const NewestEdition = 2

// Rule is one check.
type Rule struct {
	ID      string
	Summary string
	// Doc says in Markdown when the rule is raised, and why that matters.
	Doc string
	// Severity is the default. A target, or a kind of finding, may have another.
	Severity Severity
	// Edition is the first in which the rule has that severity. In an earlier one it is info.
	Edition int
	// FixDoc says in Markdown what --fix does for the rule, and is "" if it does nothing.
	FixDoc string

	// Engine is for skillcheck's own use, and no part of the compatibility promise.
	Engine analysis.Rule
}

// All returns the rules in the order of the manual.
func All() []Rule { return slices.Clone(list()) }

var list = sync.OnceValue(func() []Rule {
	all := []Rule{
		// Loading
		skillFileName, skillFileMissing, skillUndiscovered, skillInvocation, frontmatterMissing, frontmatterSyntax,
		frontmatterField, nameInvalid, nameMismatch, runtimeMisread, descriptionMissing, descriptionTooLong,
		descriptionTruncated, bodyEmpty, bodySubstitution,
		// Files and safety
		fileEncoding, inputLimit, hiddenText, secretRule, remoteExec,
		// Plugins
		manifestSyntax, manifestField, manifestPath, manifestVersion, manifestUnlisted, manifestMisplaced,
		pluginFrontmatter,
		// Descriptions
		descriptionVague, descriptionNoTrigger, descriptionOverlap,
		// Listings
		nameCollision, listingBudget,
		// Bodies and references
		bodyTooLong, bodyShouting, bodyPlaceholder, mergeConflict, stepNumber, fenceUnclosed,
		fenceMispaired, referenceMissing, referenceUnlinked, referenceOutside, referenceImport, scriptNotExecutable,
		skillUnknown,
		// Workflows
		legacyWorkflows, capabilitiesSyntax, capabilitiesUnseen, capabilitiesDuplicate, workflowUndeclared, workflowMissing,
		workflowExtension, workflowNameField, workflowIDCollision, workflowDescriptionMissing, inputVariablesDrift, workflowSyntax,
		workflowEdge, workflowUnreachable, workflowNodeType, workflowNodeProperty, placeholderInvalid, variableUnset,
		workflowValue, workflowCondition, workflowLoop, workflowCall, workflowScript, workflowUnescaped,
		workflowUnportable, headlessDialog, headlessPrompt, headlessNoResult, workflowUnmentioned, trailingCommand,
		guideMismatch,
		// Ignore comments
		unusedSuppression,
	}
	for i := range all {
		all[i].Edition = max(all[i].Edition, 1)
	}
	return all
})

// IDs returns the rules' ids, in the same order.
func IDs() []string {
	var ids []string
	for _, rule := range list() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// Lookup returns the rule with this id.
func Lookup(id string) (Rule, bool) {
	all := list()
	if i := slices.IndexFunc(all, func(rule Rule) bool { return rule.ID == id }); i >= 0 {
		return all[i], true
	}
	return Rule{}, false
}
