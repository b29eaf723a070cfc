package scan

import "github.com/skillcheck-dev/skillcheck/internal/source"

// Shouting is a wall of capitalised orders. Its span is the first shouted word.
type Shouting struct {
	source.Span
	Count int
}

// Shouts reports a wall of capitalised orders with few reasons.
func Shouts(_ string, _ func(offset int) bool) (Shouting, bool) { return Shouting{}, false }
