package profile

import (
	"strconv"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Runtime stands in a message for the runtimes that it holds for, so that equal findings can merge.
// Write the verb after it in the future tense, which suits one runtime and several.
const Runtime = "\U0010FFFD"

// Problem is one fault that a runtime meets in a skill. lint reports it, and list gives it as a reason.
type Problem struct {
	Cause  Cause
	Effect Effect
	Span   source.Span // in SKILL.md
	// Subject is the frontmatter key at fault, or whatever else tells the problem from others with its cause.
	Subject       string
	Message, Help string
	Size          int // for a problem of length
	// Kind tells it from others with its cause, for a rule or for a profile's Severities.
	Kind string
	// Edition is set for a kind that its rule did not cover at first.
	Edition int
	// Revision is the first to report it, if an earlier one missed it. IsNewKind keeps it info whatever severity the user gave its rule.
	Revision  int
	IsNewKind bool
	// AdviceFrom is the edition from which it is only info, and SilentFrom that from which lint does not raise it.
	AdviceFrom, SilentFrom int
	// Excuse says, in a sentence, why it hurts nobody in this skill.
	Excuse string
	// NewlyCaught is whether the first release missed it, even on a runtime that it knew well.
	NewlyCaught bool
}

// Cause is the kind of a fault. Each has one rule that reports it.
type Cause uint8

// The causes. Their order is compared: those before Encoding are about the file as a whole, and those after Syntax about its keys and body.
const (
	NoFile Cause = iota
	FileName
	Undiscovered
	TooLarge
	Encoding
	NoHeader
	Syntax
	BadField
	UnknownKey
	BadName
	NameMismatch
	Misreading
	NoDescription
	LongDescription
	CutDescription
	EmptyBody
	Invocation
)

// Effect is what a fault does to a skill on one runtime.
type Effect uint8

// The effects. With one of the first four, the skill is not loaded.
const (
	Rejected   Effect = iota
	Unfinished        // there is no skill yet, though one seems meant
	LeftOut           // on purpose
	PassedOver        // it is not meant as a skill, or the fault is reported in another file
	Misread           // something else is read than was written
	Weakened          // it works worse than its author meant
	Repaired          // it is read as it was meant
	Unnoticed
)

// Loads reports whether the runtime still loads the skill.
func (e Effect) Loads() bool { return e >= Misread }

// Severity returns how much a problem with this effect matters.
func (e Effect) Severity() severity.Level {
	switch e {
	case Rejected, Misread:
		return severity.Error
	case Unfinished, Weakened:
		return severity.Warning
	case LeftOut, Repaired:
		return severity.Info
	default:
		return severity.Off
	}
}

// The kinds, in the manual's words.
const (
	ByteOrderMark   = "a byte-order mark"
	WindowsLineEnds = "CRLF"
	WrappedLine     = "a wrapped line"
	OutwardLink     = "a link out of a folder that several runtimes read"
	RefusedKey      = "a key that gets the skill refused"
)

// WillSkip ends the message of a problem that gets a skill rejected.
const WillSkip = ", so " + Runtime + " will skip the skill"

// Problem returns the first problem with this cause.
func (v *View) Problem(cause Cause) (Problem, bool) {
	for _, problem := range v.Problems {
		if problem.Cause == cause {
			return problem, true
		}
	}
	return Problem{}, false
}

// Places is the tail of a message about a fault that occurs count times in one file.
func Places(count int) string {
	if count < 2 {
		return ""
	}
	return " (" + strconv.Itoa(count) + " places in this file)"
}
