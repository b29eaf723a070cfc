package scan

import "github.com/skillcheck-dev/skillcheck/internal/source"

// SubstitutionKind says what Claude Code takes a literal text for.
type SubstitutionKind int

// The kinds of substitution.
const (
	Argument SubstitutionKind = iota
	Command
)

// Substitution is literal text that Claude Code will replace or run.
type Substitution struct {
	source.Span
	Kind SubstitutionKind
}

// Substitutions returns the literal texts that Claude Code will replace or run.
func Substitutions(_ string, _ bool, _ func(offset int) bool) []Substitution { return nil }
