// Package reference works out which bundled files a skill points at, and which of its pointers are broken.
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
	Unlinked []string // documents under references/, as paths from the skill's folder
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
	Link        bool          // a real link or image, rather than a path in text
	Actual      string        // the path on disk, when only the letter case differs
	Replacement string        // text for Span that mends the case; "" when not sure
	Alike       []source.Span // where Replacement goes: Span, and the mentions written just like it
	Elsewhere   string        // a bundled file of the same base name, if any
}

// Outside is a mention that stops working when the skill is installed elsewhere.
type Outside struct {
	Mention
	Bundled string // the file that a machine-specific path means; "" for a link out of the skill
}
