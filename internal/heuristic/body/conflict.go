package body

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Conflict is the first and last marker of a merge that was never resolved.
type Conflict struct{ Opening, Closing source.Span }

// Conflicts returns the unresolved merges in text from start on.
func Conflicts(text string, start int) []Conflict {
	if !strings.Contains(text[start:], "<<<<<<< ") {
		return nil
	}
	// A text about conflicts, or about edits in the same notation, shows markers on purpose.
	lower := strings.ToLower(text)
	teaches := strings.Contains(lower, "conflict") || strings.Contains(lower, "merge") || strings.Contains(text, ">>>>>>> REPLACE") ||
		strings.Contains(text, "冲突") || strings.Contains(text, "コンフリクト") || strings.Contains(text, "충돌")
	doc, _ := markdown.Parse(text, start)
	var found []Conflict
	var opening source.Span
	isOpen, isDivided := false, false
	for line := range source.Lines(text, source.Span{Start: start, End: len(text)}) {
		written := line.Of(text)
		if source.HasAnyPrefix(written, "<<<<<<<< ", "========", ">>>>>>>> ") {
			written = written[1:] // git adds a character where the file was also renamed
		}
		switch {
		case strings.HasPrefix(written, "<<<<<<< "):
			opening, isOpen, isDivided = line.Span, !strings.ContainsAny(written, "${%"), false // a program that writes markers fills in their label
		case written == "=======":
			isDivided = isOpen
		case strings.HasPrefix(written, ">>>>>>> ") && isDivided:
			if doc.FenceAt(opening.Start) == nil || !teaches && opening.Of(text) == "<<<<<<< HEAD" {
				found = append(found, Conflict{opening, line.Span})
			}
			isOpen, isDivided = false, false
		}
	}
	return found
}

// IsSpecimen reports whether a bundled file is named as one that holds a conflict on purpose.
func IsSpecimen(name string) bool {
	return source.ContainsAny(strings.ToLower(name), "conflict", "fixture", "test")
}
