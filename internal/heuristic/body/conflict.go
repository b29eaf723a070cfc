package body

import (
	"path"
	"slices"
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
	teaches := teachesMerging(text)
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

// StrayMarker returns the first marker outside code blocks that a merge left behind when the others were deleted.
func StrayMarker(text string, start int) (source.Span, bool) {
	const opening, closing = "\n<<<<<<< ", "\n>>>>>>> "
	if !source.ContainsAny(text[start:], opening[1:], closing[1:]) {
		return source.Span{}, false
	}
	rest := "\n" + text[start:]
	at := strings.Index(rest, opening)
	if other := strings.Index(rest, closing); at < 0 == (other < 0) {
		return source.Span{}, false
	} else if at < 0 {
		at = other
	}
	line := source.LineFrom(text, start+at)
	doc, _ := markdown.Parse(text, start)
	return line.Span, doc.FenceAt(line.Start) == nil && !strings.ContainsAny(line.Of(text), "${%") && !strings.ContainsAny(line.Of(text)[len(opening)-1:], "<>")
}

// teachesMerging is true of a text about conflicts, or about edits in the same notation, which shows markers on purpose.
func teachesMerging(text string) bool {
	return source.ContainsAny(strings.ToLower(text), "conflict", "merge", "冲突", "コンフリクト", "충돌") || strings.Contains(text, ">>>>>>> REPLACE")
}

// IsSpecimen reports whether a bundled file holds a conflict on purpose: it is named so, or is about merging in a format whose samples have no fences.
func IsSpecimen(file *source.File) bool {
	name := strings.ToLower(file.Path)
	isOtherProse := slices.Contains([]string{".adoc", ".asc", ".asciidoc", ".rst"}, path.Ext(name))
	words := strings.FieldsFunc(name, func(r rune) bool { return r < 'a' || r > 'z' })
	isOfTests := slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "test") })
	return isOfTests || source.ContainsAny(name, "conflict", "fixture") || isOtherProse && teachesMerging(file.Text)
}
