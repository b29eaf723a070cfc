package reference

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Fences in these languages may hold fences of their own.
var documentLanguages = []string{"", "markdown", "md", "mdx", "text"}

// findSamples returns the fences that hold fences of the same length, as far as their author meant them to run.
// CommonMark ends such a fence at the first inner one, and the rest of the sample spills out.
func findSamples(text string, fences []markdown.Fence) []source.Span {
	var samples []source.Span
	done := 0
	for i := range fences {
		fence := &fences[i]
		if fence.Start < done || !fence.Closed || !oneOf(documentLanguages, language(fence)) {
			continue
		}
		opening := fence.Opening.Of(text)
		marker := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
		if done = intendedEnd(text, fence.Content.Start, marker); done > fence.End {
			samples = append(samples, source.Span{Start: fence.Start, End: done})
		}
	}
	return samples
}

// intendedEnd pairs each marker that has a language with a bare one.
func intendedEnd(text string, start int, marker string) int {
	depth := 1
	for line := range source.Lines(text, source.Span{Start: start, End: len(text)}) {
		rest, ok := strings.CutPrefix(strings.TrimLeft(line.Of(text), " \t>"), marker)
		if !ok {
			continue
		}
		if rest = strings.TrimSpace(strings.TrimLeft(rest, marker[:1])); rest == "" {
			if depth--; depth == 0 {
				return line.Start
			}
		} else if !strings.Contains(rest, marker[:1]) {
			depth++
		}
	}
	return len(text)
}
