// Package reference works out which bundled files a skill points at, and which of its pointers are broken.
//
// A path is read (token.go, pointer.go) and looked for wherever its author may have meant it (resolve.go).
// One that leads nowhere is a fault only if something shows that it was meant as a bundled file (evidence.go, links.go).
package reference

import "github.com/skillcheck-dev/skillcheck/internal/syntax/source"

// Options say how the target runtime reaches references.
type Options struct {
	NeedPath bool // naming the folder or a glob is not enough
}

// Result is what Analyze found. Mentions in SKILL.md come first, and each file's are in source order.
type Result struct {
	Missing  []Missing
	Outside  []Outside
	Run      []Mention // bundled files that are run by their path alone
	Imported []Mention // bundled documents that SKILL.md writes as @path
	Unlinked []string  // documents under references/ that nothing leads to
	// Reached are the bundled files that the body leads to, directly or through a document, sorted.
	Reached []string
}

// Mention is the first place where a file links to a path, or else names it.
type Mention struct {
	File  *source.File
	Span  source.Span // the path as written, without fragment or query
	Path  string      // decoded, and without a prefix that stands for the skill's folder
	Count int         // how often File mentions the path
}

// Missing is a mention of a file that is not there.
type Missing struct {
	Mention
	Origin      Origin
	Link        bool          // a real link or image, rather than a path in text
	Image       bool          // an image
	Foreign     bool          // a link whose path is not shaped like a skill's own
	Actual      string        // the path on disk, when only the letter case differs
	Replacement string        // text for Span that mends the case; "" when not sure
	Alike       []source.Span // where Replacement goes: Span, and the mentions written just like it
	Elsewhere   string        // a file that may be the one meant, from the skill's folder
}

// Outside is a mention that may stop working when the skill is installed.
type Outside struct {
	Mention
	Origin  Origin
	Link    bool
	Bundled string // what a path from the machine or the home folder leads to, from the skill's folder
	Found   string // where any other path leads, in the file system
	From    string // the folder above the skill that it was found from, if any
}
