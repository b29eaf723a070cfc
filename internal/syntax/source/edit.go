package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Edit replaces the bytes of Span with Text.
type Edit struct {
	Span
	Text string
}

// Fix is a set of edits to one file, applied all together or not at all.
type Fix struct {
	Title  string
	File   *File
	Unsafe bool
	Edits  []Edit
	// Alters names the keys, of a YAML document or of its entries, whose values a safe fix means to change. Every other value must read as it did.
	Alters []string
	// Appends marks a fix that only adds an item to a list, so that others like it can be made at the same place.
	Appends bool
	// Reencodes marks a fix to how the text is stored: its encoding, byte-order mark or line ends. Lines and columns cannot describe it.
	Reencodes bool
}

// Apply returns text with edits made. Edits that overlap or leave the text are an error.
func Apply(text string, edits []Edit) (string, error) {
	sorted := slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End)
	})
	var out strings.Builder
	done := 0
	for _, edit := range sorted {
		if edit.Start < done || edit.End < edit.Start || edit.End > len(text) {
			return "", fmt.Errorf("the edit of bytes %d to %d overlaps another or leaves the file", edit.Start, edit.End)
		}
		out.WriteString(text[done:edit.Start])
		out.WriteString(edit.Text)
		done = edit.End
	}
	out.WriteString(text[done:])
	return out.String(), nil
}

// ApplyFixes returns the text of the one file that fixes are for, with all of them made.
func ApplyFixes(fixes []*Fix) (string, error) {
	var edits []Edit
	for _, fix := range fixes {
		edits = append(edits, fix.Edits...)
	}
	return Apply(fixes[0].File.Text, edits)
}

// Between returns one edit of whole lines that turns before into after.
func Between(before, after string) Edit {
	shorter := min(len(before), len(after))
	head := 0
	for head < shorter && before[head] == after[head] {
		head++
	}
	head = strings.LastIndexByte(before[:head], '\n') + 1
	tail := 0
	for tail < shorter-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	if cut := strings.IndexByte(before[len(before)-tail:], '\n'); cut >= 0 {
		tail -= cut + 1
	} else {
		tail = 0
	}
	return Edit{Span{head, len(before) - tail}, after[head : len(after)-tail]}
}
