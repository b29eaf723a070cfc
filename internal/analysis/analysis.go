// Package analysis is what a rule is given and what it hands back.
package analysis

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/description"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Runtime stands in a message for the runtimes that the finding holds for, so that equal findings can merge.
// Write the verb after it in the future tense, which suits one runtime and several.
const Runtime = profile.Runtime

// NextEdition is the Edition of a kind of finding that no edition has yet. It is info whatever severity the user gave its rule.
const NextEdition = 3

// Revision counts the releases since the first with editions in which a rule caught more within its scope.
const Revision = 3

// Diagnostic is one finding as a rule reports it.
type Diagnostic struct {
	source.Span
	File    *source.File // nil is SKILL.md
	Message string       // what will happen, and why
	Help    string       // what to do
	// Severity replaces the rule's default, if set.
	Severity severity.Level
	// Kind names, in words for the manual, a kind of finding whose severity a target may set on its own.
	Kind string
	// Subject tells the finding from others of its rule in one file when lines move. It defaults to the span's text.
	Subject string
	// Size is how big the thing is, for a finding about size.
	Size int
	// Sizes give it in named units. A baseline records them all, and holds the finding to the first.
	Sizes []Size
	// Parts are the faults that it stands for, its own among them, if there are several. A baseline holds each apart.
	Parts []Part
	// Edition is set for a kind of finding that lies outside what its rule covered when it was released.
	// In an earlier edition the finding is info.
	Edition int
	// AdviceFrom is the edition from which the finding is only info, since acting on it gains little.
	AdviceFrom int
	// SilentFrom is the edition from which it is not raised unless its rule is asked for by name, since nobody acts on it.
	SilentFrom int
	// Excuse is a sentence that says why the fault hurts nobody in this skill. From edition 2 it makes the finding info, and ends its help.
	Excuse string
	// NewlyCaught marks a fault within a first-edition rule's scope that the first release may have missed.
	// A baseline from that release could not hold it, so under such a baseline it is info.
	NewlyCaught bool
	// Revision is the first that catches the fault, if an earlier one missed it. Under a baseline from before that, it is info.
	Revision int
	// Fix is called only if the fix is wanted. It may return nil.
	Fix func() *source.Fix
}

// Size is an amount in a unit, which is a plural noun such as "lines".
type Size struct {
	Amount int
	Unit   string
}

// Detail is what baselines and summaries need of a finding, beyond its public fields.
type Detail struct {
	Sizes       []Size
	Parts       []Part
	NewlyCaught bool
	Revision    int
	// InNewestEdition is the severity that the finding would have there.
	InNewestEdition severity.Level
}

// Limits are the sizes that a user can set. A zero listing is no limit.
type Limits struct {
	BodyLines, BodyTokens, ListingTokens int
	// ChoseLines and ChoseTokens say which limits on a body the user set. Those are held to exactly.
	ChoseLines, ChoseTokens bool
}

// DefaultLimits are the advice of the agentskills.io specification.
var DefaultLimits = Limits{BodyLines: 500, BodyTokens: 5000}

// Pass is one skill under one target.
type Pass struct {
	Skill  *skill.Skill
	Target *profile.Profile
	View   profile.View
	// Targets are all of the skill's targets. A fix for one must not spoil another.
	Targets []*profile.Profile
	Limits  Limits
	// Fields are frontmatter keys that the user allows.
	Fields []string
	// Excludes reports whether the user leaves out one of the skill's files.
	Excludes func(file string) bool
	Report   func(Diagnostic)

	workflows []WorkflowUse
	judged    string
	verdict   description.Verdict
}

// Facts are what is kept of a skill until its listing is complete.
type Facts struct {
	Dir         string
	Folder      string // the folder's own name
	ID          string
	Description string // "" if the model is not shown one
	Size        int    // of its entry, in the unit of the target's budget
	Tokens      int
	Selected    bool // false for a skill that is only context
	IsTemplate  bool // it lies among another skill's templates or examples
	// NewlyListed is whether the first release may have left the skill out, or listed it under another ID.
	NewlyListed bool
}

// Place is where in a skill a listing's finding goes.
type Place uint8

// The places.
const (
	AtName Place = iota
	AtDescription
	AtListing // shown at the description, but about the listing as a whole
)

// ListingPass is the skills that one target lists together.
type ListingPass struct {
	Target *profile.Profile
	Limits Limits
	Dir    string // the folder that holds them
	Skills []Facts
	// Shared is the same for each target of these skills, so that targets that agree can share work.
	Shared *bundle.Shared
	// Report takes an index into Skills. The diagnostic's span, file and fix are not used.
	Report func(skill int, at Place, d Diagnostic)
}
