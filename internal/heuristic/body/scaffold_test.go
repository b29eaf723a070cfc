package body

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func TestLinesOutsideLeavesOutOnlyTheContentOfFences(t *testing.T) {
	pieces := []string{"\n", "\n", "\r\n", "```", "```\n", "~~~\n", "> ", "- ", "  ", "TODO"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var written strings.Builder
		for range random.IntN(16) {
			written.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := written.String()
		doc, _ := markdown.Parse(text, 0)
		whole := source.Span{End: len(text)}
		want := slices.DeleteFunc(slices.Collect(source.Lines(text, whole)), func(line source.Line) bool {
			return slices.ContainsFunc(doc.Fences, func(fence markdown.Fence) bool { return fence.Content.Contains(line.Start) })
		})
		if got := slices.Collect(linesOutside(doc.Fences, text, whole)); !slices.Equal(got, want) {
			t.Fatalf("%q: %v, want %v", text, got, want)
		}
	}
}
