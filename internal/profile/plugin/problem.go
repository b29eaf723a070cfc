package plugin

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Kind says what sort of fault a problem is.
type Kind uint8

// The kinds.
const (
	Syntax      Kind = iota // the file cannot be parsed
	Field                   // a key is missing, misspelt, or has a value that is not taken
	Path                    // a path leads nowhere
	Version                 // two files give one plugin different versions
	Unlisted                // a plugin or a skill is left off a list
	Misplaced               // the file is not where the runtime looks
	Frontmatter             // the header of an agent or a command is not read as it was meant
	Shadowed                // a command takes the place of a skill
)

// Effect is what a runtime does about a fault.
type Effect struct {
	Level severity.Level
	// Will completes "the runtime will …".
	Will string
	// Refuses is set when nothing that the manifest, or its entry, describes is loaded.
	Refuses bool
	// Revision is the first to report the fault, if an earlier one missed it.
	Revision int
}

// Since returns the effect as that of a fault which was missed before the revision given.
func (e Effect) Since(revision int) Effect {
	e.Revision = max(e.Revision, revision)
	return e
}

// Refusal returns the effect of a fault that loses the whole of what, such as "the plugin".
func Refusal(what string) Effect {
	return Effect{Level: severity.Error, Will: "refuse " + what, Refuses: true}
}

// Loss returns the effect of a fault that loses one working part.
func Loss(will string) Effect { return Effect{Level: severity.Error, Will: will} }

// Flaw returns the effect of a fault that leaves the plugin working, but not as its author meant.
func Flaw(will string) Effect { return Effect{Level: severity.Warning, Will: will} }

// Remark returns the effect of something that does no harm, or may be meant.
func Remark(will string) Effect { return Effect{Level: severity.Info, Will: will} }

// Problem is one fault of a manifest, or of a file that it leads to.
type Problem struct {
	source.Span
	File string // from the manifest's folder
	Kind Kind
	Effect
	Cause, Help string
	// Subject tells the problem from others in its file, where the span's text does not.
	Subject string
	// Excuse is a sentence that says why the fault hurts nobody in this repository.
	Excuse string
	// IsNewKind keeps it info whatever severity the user gave its rule.
	IsNewKind bool
	// Lost are the folders of the existing skills that it keeps from loading.
	Lost []string
	// Target is what a dead path was likely meant for, from the manifest's folder.
	Target string

	meant string // the name of the folder that a dead path was likely meant for
}
