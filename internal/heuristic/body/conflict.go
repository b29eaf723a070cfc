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
	opening, closing := lineStarting(text, start, "<<<<<<< "), lineStarting(text, start, ">>>>>>> ")
	if isWhole, isAbsent := min(opening, closing) >= 0, max(opening, closing) < 0; isWhole || isAbsent {
		return source.Span{}, false
	}
	line := source.LineFrom(text, max(opening, closing))
	doc, _ := markdown.Parse(text, start)
	return line.Span, doc.FenceAt(line.Start) == nil && isGitsLabel(strings.Trim(line.Of(text), "<> ")) && !strings.Contains(strings.ToLower(text), "conflict")
}

// isGitsLabel reports whether a marker's label is a branch, a commit or a stash.
func isGitsLabel(label string) bool {
	name, _, _ := strings.Cut(label, " (") // a commit's subject
	isBranch := strings.ContainsAny(name, "/-") && !strings.ContainsAny(name, " ${%")
	isCommit := len(name) >= 7 && strings.Trim(name, "0123456789abcdef") == ""
	return isBranch || isCommit || slices.Contains([]string{"HEAD", "main", "master", "dev", "develop", "Updated upstream", "Stashed changes"}, name)
}

// lineStarting returns where the first line from start on that opens with prefix begins, or -1.
func lineStarting(text string, start int, prefix string) int {
	for at := start; ; at += len(prefix) {
		i := strings.Index(text[at:], prefix) // without the line end, which is too common to search for quickly
		if i < 0 {
			return -1
		}
		if at += i; at == start || text[at-1] == '\n' {
			return at
		}
	}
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
