package report

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/fatih/color"
	"github.com/sergi/go-diff/diffmatchpatch"
)

const contextLines = 3

// Diff returns a unified diff that git apply takes. exact is false if it shows a credential, which is masked, so that it does not apply.
func Diff(path, before, after string) (diff string, exact bool) {
	// In UTF-16 a key has a NUL between its letters, which hides it from the mask but not from a reader.
	if strings.Contains(before, "\x00") && mask(after) != after {
		return "", false
	}
	edits := lineEdits(before, after)
	whole, _ := udiff.ToUnified(diffLabel("a/"+path), diffLabel("b/"+path), before, edits, contextLines) // the edits are made to fit
	// A key of several lines is recognised only whole, so the texts are masked and not the diff.
	maskedBefore, maskedAfter := mask(before), mask(after)
	if maskedBefore == before && maskedAfter == after {
		return whole, true
	}
	diff, _ = udiff.ToUnified(diffLabel("a/"+path), diffLabel("b/"+path), maskedBefore, lineEdits(maskedBefore, maskedAfter), contextLines)
	return diff, diff == whole
}

func lineEdits(before, after string) []udiff.Edit {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a deadline would make the output depend on the machine
	old, next, lines := differ.DiffLinesToRunes(before, after)
	var parts []diffmatchpatch.Diff
	if unshared(old, next) > mostSearched {
		parts = []diffmatchpatch.Diff{{Type: diffmatchpatch.DiffDelete, Text: before}, {Type: diffmatchpatch.DiffInsert, Text: after}}
	} else {
		parts = differ.DiffCharsToLines(differ.DiffMainRunes(old, next, false), lines)
	}
	var edits []udiff.Edit
	at := 0
	for _, part := range parts {
		if part.Type != diffmatchpatch.DiffEqual && (len(edits) == 0 || edits[len(edits)-1].End < at) {
			edits = append(edits, udiff.Edit{Start: at, End: at})
		}
		switch part.Type {
		case diffmatchpatch.DiffInsert:
			edits[len(edits)-1].New += part.Text
		case diffmatchpatch.DiffDelete:
			at += len(part.Text)
			edits[len(edits)-1].End = at
		case diffmatchpatch.DiffEqual:
			at += len(part.Text)
		}
	}
	return edits
}

// mostSearched bounds the search for the smallest diff, whose time grows with the square of the lines that change.
const mostSearched = 4000

// unshared counts the lines that one side has more often than the other.
func unshared(old, next []rune) int {
	surplus := map[rune]int{}
	for _, line := range old {
		surplus[line]++
	}
	for _, line := range next {
		surplus[line]--
	}
	total := 0
	for _, count := range surplus {
		total += max(count, -count)
	}
	return total
}

// diffLabel writes a path as git does.
func diffLabel(path string) string {
	if strings.ContainsFunc(path, func(r rune) bool { return r == '"' || r == '\\' || isUnseen(r) }) {
		var quoted strings.Builder
		for _, c := range []byte(path) {
			if c < ' ' || c > '~' || c == '"' || c == '\\' {
				fmt.Fprintf(&quoted, `\%03o`, c)
			} else {
				quoted.WriteByte(c)
			}
		}
		return `"` + quoted.String() + `"`
	}
	if strings.Contains(path, " ") {
		return path + "\t"
	}
	return path
}

// DiffForScreen makes a diff safe to show where it is read and not applied.
func DiffForScreen(diff string, style Style) string {
	var out strings.Builder
	for line := range strings.Lines(VisibleLines(diff)) {
		line = strings.TrimSuffix(line, "\n")
		switch {
		case strings.HasPrefix(line, "+"):
			line = style.paint(line, color.FgGreen)
		case strings.HasPrefix(line, "-"):
			line = style.paint(line, color.FgRed)
		case strings.HasPrefix(line, "@@"):
			line = style.paint(line, color.FgCyan)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}
