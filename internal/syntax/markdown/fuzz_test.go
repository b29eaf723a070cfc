package markdown

import (
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

func FuzzParse(f *testing.F) {
	for _, test := range parseTests {
		f.Add("", test.text)
	}
	f.Add("---\r\n---\r\n", ">\t- ```\r\n>\t\t`a`\r\n")
	f.Fuzz(func(t *testing.T, head, body string) {
		doc, limit := Parse(head+body, len(head))
		checkDoc(t, head+body, len(head), doc, limit)
	})
}

// checkDoc holds doc to what its users rely on: spans lie in the body, in order, and their parts lie in them.
func checkDoc(t *testing.T, text string, start int, doc *Doc, limit *source.Limit) {
	t.Helper()
	body := source.Span{Start: start, End: len(text)}
	if limit != nil {
		checkOrder(t, "limit", body, source.At(limit.Offset))
		if len(outline(doc, text)) > 0 {
			t.Fatal("a document came with a limit")
		}
	}
	var fences, headings, destinations []source.Span
	for _, fence := range doc.Fences {
		fences = append(fences, fence.Span)
		checkOrder(t, "part of a fence", fence.Span, fence.Opening, fence.Content)
		if c := text[fence.Start]; c != '`' && c != '~' {
			t.Fatalf("a fence starts with %q", c)
		}
	}
	for _, heading := range doc.Headings {
		headings = append(headings, heading.Span)
	}
	for _, link := range doc.Links {
		destinations = append(destinations, link.Destination)
		checkOrder(t, "link", body, link.Span)
		checkOrder(t, "part of a link", link.Span, link.Destination)
	}
	checkOrder(t, "fence", body, fences...)
	checkOrder(t, "heading", body, headings...)
	checkOrder(t, "destination", body, destinations...)
	checkOrder(t, "indented block", body, doc.Indented...)
	checkOrder(t, "code span", body, doc.CodeSpans...)
	checkOrder(t, "comment", body, doc.Comments...)
}

func checkOrder(t *testing.T, kind string, outer source.Span, spans ...source.Span) {
	done := outer.Start
	for _, span := range spans {
		if span.Start < done || span.End < span.Start || span.End > outer.End {
			t.Fatalf("%s %v does not lie between %d and %d", kind, span, done, outer.End)
		}
		done = span.End
	}
}
