package analysis

import "github.com/skillcheck-dev/skillcheck/internal/profile"

// UnusedSuppression is the id of the one rule that the engine raises itself.
const UnusedSuppression = "unused-suppression"

// Rule is the part of a rule that runs.
type Rule struct {
	// Applies says which targets the rule is for. Nil is all of them.
	Applies func(*profile.Profile) bool
	// AnyState runs the rule on a skill that could not be parsed, too.
	AnyState bool
	// Unignorable keeps a skill's own text from hiding the rule's findings.
	Unignorable bool
	// SameOnEveryTarget lets one run of Check stand for all of a skill's targets. It must then read neither Target nor View.
	SameOnEveryTarget bool
	// ReadsHistory marks a rule that finds more in a whole clone than in a shallow one.
	ReadsHistory bool
	// Revised is the last Revision that ended or moved some of its findings, and so may have left ignore comments unused.
	Revised int
	// SilentFrom is Diagnostic.SilentFrom for all of Check's findings, which spares the check where none would be shown.
	SilentFrom int
	// The checks, any of which may be nil.
	Check         func(*Pass)
	CheckListing  func(*ListingPass)
	CheckManifest func(*ManifestPass)
	Example       Example
}

// AppliesTo reports whether the rule is for target.
func (r Rule) AppliesTo(target *profile.Profile) bool { return r.Applies == nil || r.Applies(target) }

// Example shows a rule at work. The texts are txtar archives of paths inside a folder named skills.
type Example struct {
	Flags     string // for skillcheck lint
	Bad, Good string
	Beside    string // files that both need, and that are not shown
}
