package body

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// HeadingAt returns the title over offset in small letters, or "".
func HeadingAt(headings []markdown.Heading, offset int) string {
	if before := headingsBefore(headings, offset); len(before) > 0 {
		title := before[len(before)-1].Text
		return strings.ToLower(title[:min(len(title), 100)])
	}
	return ""
}

// IsUnder reports whether one of words is in the heading over offset, or in one that it is under. The page's title does not count.
func IsUnder(headings []markdown.Heading, offset int, words []string) bool {
	level := 7
	for _, heading := range slices.Backward(headingsBefore(headings, offset)) {
		if heading.Level < level {
			title, _, _ := strings.Cut(heading.Text[:min(len(heading.Text), 100)], "(")
			if level = heading.Level; level > 1 && source.ContainsAny(strings.ToLower(title), words...) {
				return true
			}
		}
	}
	return false
}

// headingsBefore returns only the last few, so that a look costs the same in any document.
func headingsBefore(headings []markdown.Heading, offset int) []markdown.Heading {
	end, _ := slices.BinarySearchFunc(headings, offset+1, func(h markdown.Heading, at int) int { return h.Start - at })
	return headings[max(0, end-50):end]
}
