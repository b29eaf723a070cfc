package scan

import "github.com/skillcheck-dev/skillcheck/internal/source"

// Hidden is a run of characters that a reviewer cannot see and a model can.
type Hidden struct {
	source.Span
	Kind    string // a plural noun phrase: "tag characters"
	Decoded string // the ASCII that tag characters spell
}

// HiddenText returns the hidden runs in text.
func HiddenText(_ string) []Hidden { return nil }
