// Package lint checks agent skills and fixes what is safe to fix. It reads through an fs.FS, and never writes.
package lint

import (
	"context"
	"io/fs"
	"iter"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/ordered"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// Input is one skill's folder.
type Input struct {
	// FS should reach above the skill, since a skill's place helps to choose its targets.
	FS fs.FS
	// Dir is the skill's folder in FS. It cannot be ".", since runtimes go by the folder's name.
	Dir string
	// Aliases are the other paths in FS that reach the folder, through links. They too help to choose its targets.
	Aliases []string
	// Manifest, if set, makes the input a plugin's or marketplace's manifest at this path from Dir, and not a skill.
	Manifest string
	// Repository is the root of the repository that holds the skill, or "".
	Repository string
	// Outside reports whether a path, with its links followed, lies where nothing may be quoted or fixed. Nil means that none does.
	Outside func(path string) bool
	// Ignored reports whether a path is no part of the project, as when git ignores it. Nil means that none is.
	Ignored func(path string) bool
	// Removed are the files, from Dir, that the change under review took away. Text that still names one needs no other evidence to be at fault.
	Removed []string
	// Shelf names the folder, such as a project's fixtures, that shows the skill in dir to be one that nobody installs, or returns "".
	// Findings there are info. It may be nil.
	Shelf func(dir string) string
	// ContextOnly skills count in their listing, but get no Result.
	ContextOnly bool
}

// Result is what was found in one skill.
type Result struct {
	Dir string
	// Path is that of SKILL.md in the input's FS, or "" for a manifest or a folder that has none.
	Path    string
	Name    string
	Targets []string
	// ListingTokens and BodyTokens are the skill's cost on its first target, in o200k_base. They are 0 with Options.SkipTokens.
	ListingTokens, BodyTokens int
	// Findings are sorted by path and position.
	Findings []Finding
}

// Range is a part of a file. Lines and columns start at 1, columns count code points, and the end is exclusive.
type Range struct {
	Line, Column, EndLine, EndColumn int
}

// Excerpt is the first line of a range, shortened if it is long: the text before the range, in it, and after it.
type Excerpt struct {
	Before, Marked, After string
}

// Finding is one fault. Credentials in its texts are masked.
type Finding struct {
	Rule     string
	Severity rules.Severity
	Message  string // what will happen, and why
	Help     string // what to do
	Targets  []string
	Path     string // in the input's FS
	Range
	Excerpt Excerpt
	// Fingerprint tells the finding from others in the folder Scope, and stays the same when lines move.
	Fingerprint string
	// Scope is the skill's folder or, for a finding about a whole listing, the listing's.
	Scope string
	// Size is 0, or for a finding about size a number that grows with the thing. Only findings with one Fingerprint compare.
	Size int
	Fix  *Fix

	// Engine is for skillcheck's own use, and no part of the compatibility promise.
	Engine analysis.Detail
}

// Fix is a set of edits to one file, to be made all together or not at all.
type Fix struct {
	Title string
	// Safe fixes lose no text, rename no tool, and switch on no workflow that the author did not declare.
	Safe bool
	// Reencodes is true for a fix to how the file is stored: its encoding, byte-order mark or line ends. Only the byte offsets of its edits are exact.
	Reencodes bool
	Path      string
	// Edits do not overlap. They are left out if they would show a credential or are over 1,000; Linter.Fix still makes them.
	Edits []Edit
}

// Edit replaces the bytes from Start up to End, which Range also gives, with Text.
type Edit struct {
	Start, End int
	Range
	Text string
}

// Linter checks skills. It is safe for concurrent use.
type Linter struct {
	rules     []rules.Rule
	base      settings
	overrides []override
	exclude   func(path string) bool
	// checksListings is false if no rule about listings can run, so that neighbours need not be read.
	checksListings bool
	skipsTokens    bool
}

// Run checks the inputs on every core, and yields a Result for each that is not ContextOnly, in their order.
// Any two skills may share a listing, so the first Result comes once all have been read.
// An error comes with a Result that has only the Dir of the skill that it is about, and the other skills go on.
// If ctx ends, its error is all that is yielded.
func (l *Linter) Run(ctx context.Context, inputs iter.Seq[Input]) iter.Seq2[Result, error] {
	return func(yield func(Result, error) bool) {
		var outcomes []*outcome
		shared := new(bundle.Shared)
		// examine keeps its own failures, so the only error here is the context's.
		for o := range ordered.Map(ctx, inputs, func(in Input) string { return in.Dir }, func(in Input) (*outcome, error) { return l.examine(in, shared), nil }) {
			outcomes = append(outcomes, o)
		}
		if ctx.Err() == nil {
			l.checkListings(ctx, outcomes)
		}
		if err := ctx.Err(); err != nil {
			yield(Result{}, err)
			return
		}
		for i, o := range outcomes {
			if outcomes[i] = nil; !o.contextOnly && !yield(o.finish(), nil) {
				return
			}
			for _, failure := range o.failures {
				if !yield(Result{Dir: o.result.Dir}, failure) {
					return
				}
			}
		}
	}
}
