package markdown

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// codeAt names a code span by where its text starts, since goldmark keeps neither the backticks nor a space inside them.
func codeAt(text string, afterBackticks int) string {
	return "code " + strconv.Itoa(len(text)-len(strings.TrimLeft(text[afterBackticks:], " \n")))
}

// ownInlines lists where each code span, comment, link and image starts, with the destinations.
func ownInlines(text string) []string {
	doc, _ := Parse(text, 0)
	var found []string
	for _, span := range doc.CodeSpans {
		found = append(found, codeAt(text, len(text)-len(strings.TrimLeft(text[span.Start:], "`"))))
	}
	for _, span := range doc.Comments {
		found = append(found, "comment "+strconv.Itoa(span.Start))
	}
	for _, link := range doc.Links {
		found = append(found, map[LinkKind]string{Inline: "link ", Image: "image "}[link.Kind]+link.Destination.Of(text))
	}
	slices.Sort(found)
	return found
}

// goldmarkInlines is ownInlines by goldmark's whole parser. It is not comparable where there is a tag, which Parse takes for text.
func goldmarkInlines(text string) (found []string, comparable bool) {
	comparable = true
	addLink := func(kind string, destination []byte) {
		// Goldmark lets a destination hold a < or leave a parenthesis open, where CommonMark may not.
		if written := string(destination); strings.Contains(written, "<") || strings.Count(written, "(") > strings.Count(written, ")")-strings.Count(written, `\)`) {
			comparable = false
		}
		if len(destination) > 0 {
			found = append(found, kind+string(destination))
		}
	}
	_ = ast.Walk(parser.New().ParseStringSource(text), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.CodeSpan:
			found = append(found, codeAt(text, node.Pos()))
		case *ast.Link:
			addLink("link ", node.Destination.Bytes([]byte(text)))
		case *ast.Image:
			addLink("image ", node.Destination.Bytes([]byte(text)))
		case *ast.RawHTML:
			start := node.Pos()
			found, comparable = append(found, "comment "+strconv.Itoa(start)), comparable && strings.HasPrefix(text[start:], commentOpener)
		case *ast.AutoLink, *ast.HTMLBlock:
			comparable = false
		}
		return ast.WalkContinue, nil
	})
	slices.Sort(found)
	return found, comparable
}

var inlinePieces = []string{
	"[", "[", "]", "](", "](", "(", ")", ")", "![", "`", "``", `\`, " ", " ", "a", "b.md", "é", `"`, "'", ` "t"`, "\nc", "*", "_", "<!--", "-->", "!",
	"[a](b.md)", "![a](c.png)", "`a`", "](<d e>)",
}

// compareInlines builds one paragraph from choices, and reports how much it holds.
func compareInlines(t *testing.T, choices []byte) int {
	t.Helper()
	text := "x "
	for _, choice := range choices[:min(len(choices), 24)] {
		text += inlinePieces[int(choice)%len(inlinePieces)]
	}
	want, comparable := goldmarkInlines(text)
	if got := ownInlines(text); comparable && !slices.Equal(got, want) {
		t.Errorf("%q holds %q, and for goldmark %q", text, got, want)
	}
	return len(want)
}

func TestInlinesAgreeWithGoldmark(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const rounds = 10_000
	found := 0
	for range rounds {
		choices := make([]byte, 1+random.IntN(12))
		for i := range choices {
			choices[i] = byte(random.IntN(len(inlinePieces)))
		}
		found += compareInlines(t, choices)
	}
	if found < rounds/2 {
		t.Errorf("only %d inlines were met, which is too few to show anything", found)
	}
}

func FuzzInlines(f *testing.F) {
	f.Add([]byte{0, 14, 3, 15, 19, 6})
	f.Fuzz(func(t *testing.T, choices []byte) { compareInlines(t, choices) })
}
