// Package body finds slips in how a skill's instructions are written: fences, step numbers, merge markers and scaffolding.
package body

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Mispairing is a code block that holds the start of another, whose closing fence therefore ends the wrong one.
type Mispairing struct {
	Outer *markdown.Fence
	Inner source.Span // the opening fence that is read as text
	// Meant is the outer block as far as a later fence shows that its author meant it to run.
	// It is empty if there is no such fence, so that the block was simply left open.
	Meant source.Span
	// Cut is an earlier block in a list item, which a line with too little indent ends. Its closing fence then opens a block.
	Cut *markdown.Fence
	// Sample is an earlier sample document, which a bare fence inside it ends.
	Sample *markdown.Fence
}

// Mispairings returns the causes, in order, and not the blocks that each then throws out of step.
func Mispairings(text string, fences []markdown.Fence) []Mispairing {
	var found []Mispairing
	done, searches := 0, 32 // a search for the meant end may read the rest of the text
	for i := range fences {
		fence := &fences[i]
		if fence.Start < done || !fence.Closed {
			continue
		}
		marker := markerOf(fence.Opening.Of(text))
		if !strings.Contains(fence.Content.Of(text), marker) {
			continue
		}
		inner, ok := leftOpen(text, fence.Content, marker)
		if !ok {
			continue
		}
		m := Mispairing{Outer: fence, Inner: inner}
		first := i // of a run of bare fences, each of which may have been meant to close a block
		for first > 0 && fences[first].Info == "" && fences[first-1].Info == "" && fences[first-1].Start >= done && EndsParagraph(text, fences[first].Opening.End) {
			first--
		}
		done = fence.End
		if first > 0 && fences[first].Info == "" && !fences[first-1].Closed {
			m.Cut = &fences[first-1]
		} else if searches > 0 && (fence.Info != "" || !EndsParagraph(text, fence.Opening.End)) {
			searches--
			if end, ok := meantEnd(text, fence); ok && (EndsParagraph(text, end) || fence.HoldsMarkdown()) {
				m.Meant, done = source.Span{Start: fence.Start, End: end}, end
			}
		}
		if first > 0 && fences[first].Info == "" {
			if before := &fences[first-1]; before.Closed && before.HoldsMarkdown() && !EndsParagraph(text, before.End) {
				m.Sample = before
			}
		}
		found = append(found, m)
	}
	return found
}

// EndsParagraph reports whether no text follows on the next line, as is usual after a closing fence and rare after an opening one.
func EndsParagraph(text string, lineEnd int) bool {
	_, rest, _ := strings.Cut(text[lineEnd:], "\n")
	rest = strings.TrimLeft(rest, " \t\r")
	return rest == "" || rest[0] == '\n'
}

func markerOf(opening string) string {
	return opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
}

// nesting is 1 for a fence that names a language, -1 for a bare one, and 0 for any other line.
func nesting(line, marker string) int {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t>"), marker)
	rest = strings.TrimSpace(strings.TrimLeft(rest, marker[:1]))
	switch {
	case !ok || strings.Contains(rest, marker[:1]):
		return 0
	case rest == "":
		return -1
	}
	return 1
}

// leftOpen returns the first fence in content that nothing in content closes.
// The end of a here-document closes what it holds, and so does an escaped fence.
func leftOpen(text string, content source.Span, marker string) (opening source.Span, ok bool) {
	terminator := ""
	for line := range source.Lines(text, content) {
		written := strings.TrimSpace(line.Of(text))
		switch step := nesting(written, marker); {
		case step < 0, len(written) > len(marker) && strings.Map(dropEscape, written) == marker:
			ok = false
		case terminator != "" && written == terminator:
			ok, terminator = false, ""
		case ok:
		case step > 0:
			opening, ok = line.Span, true
		case terminator == "":
			_, after, _ := strings.Cut(written, "<<")
			terminator, _, _ = strings.Cut(strings.TrimLeft(after, "- "), " ")
			terminator = strings.Trim(terminator, `'"`)
		}
	}
	return opening, ok
}

// dropEscape drops what authors put into a fence to keep it from closing its block: a backslash, or a character of no width.
func dropEscape(r rune) rune {
	if r == '\\' || r >= '\u200b' && r <= '\u200d' {
		return -1
	}
	return r
}

// CauseOfOpen returns the block that ends early and so throws the fences after it out of step, up to the last, which is left open.
// causes are the Mispairings of the same fences.
func CauseOfOpen(text string, fences []markdown.Fence, causes []Mispairing) (Mispairing, bool) {
	open := fences[len(fences)-1]
	if n := len(causes); n > 0 && causes[n-1].Meant.End == open.Opening.End {
		return causes[n-1], true
	}
	i := len(fences) - 1
	for i > 0 && fences[i].Info == "" {
		i--
	}
	outer := &fences[i]
	if !outer.Closed {
		return Mispairing{}, false
	}
	if j := slices.IndexFunc(causes, func(m Mispairing) bool { return m.Outer == outer && m.Meant.End > 0 }); j >= 0 {
		return causes[j], true
	}
	// In a sample document, a bare fence with text right below it was meant to open a block.
	if !outer.HoldsMarkdown() || EndsParagraph(text, outer.End) || !EndsParagraph(text, open.Opening.End) {
		return Mispairing{}, false
	}
	m := Mispairing{Outer: outer, Inner: source.LineAt(text, outer.End).Span, Meant: source.Span{Start: outer.Start, End: open.Opening.End}}
	if end, ok := meantEnd(text, outer); ok && end > outer.End {
		m.Meant.End = end
	}
	return m, true
}

// TaggedEnd returns the first fence in an open block if that names a language, and yet stands as a closing one does: with no text right below it.
func TaggedEnd(text string, open *markdown.Fence) (source.Span, bool) {
	marker := markerOf(open.Opening.Of(text))
	for line := range source.Lines(text, open.Content) {
		if nesting(line.Of(text), marker) > 0 {
			return line.Span, EndsParagraph(text, line.End)
		}
	}
	return source.Span{}, false
}

// meantEnd pairs the fences in a block as a person does, like brackets.
func meantEnd(text string, outer *markdown.Fence) (int, bool) {
	if outer.HoldsMarkdown() {
		if end, ok := pairFences(text, outer, true); ok {
			return end, true
		}
	}
	return pairFences(text, outer, false)
}

// pairFences returns the end of outer. With mayOpenBare, a bare fence opens a block if it has text right below it, and a gap or a lead-in above.
func pairFences(text string, outer *markdown.Fence, mayOpenBare bool) (int, bool) {
	depth, marker, above := 1, markerOf(outer.Opening.Of(text)), ""
	for line := range source.Lines(text, source.Span{Start: outer.Content.Start, End: len(text)}) {
		step := nesting(line.Of(text), marker)
		if step < 0 && depth == 1 && mayOpenBare && (above == "" || above[0] == '#' || strings.HasSuffix(above, ":")) && !EndsParagraph(text, line.End) {
			step = 1
		}
		if depth += step; depth == 0 {
			return line.End, true
		}
		above = strings.Trim(line.Of(text), " \t*")
	}
	return 0, false
}

// HidesText reports whether words that were meant as instructions end up in a code block.
func (m Mispairing) HidesText(text string, doc *markdown.Doc) bool {
	hidden := source.Span{Start: m.Outer.Content.Start, End: m.Inner.Start}
	if m.Meant.End > 0 {
		// The fence that was to close the outer block opens a new one.
		next := doc.FenceAt(m.Meant.End - 1)
		if next == nil || next.Content.Start < m.Meant.End {
			return false
		}
		hidden = next.Content
	} else if m.Cut == nil && source.IsBlank(text[m.Inner.End:m.Outer.Content.End]) {
		return false // nobody starts an empty block, so this only shows a fence
	}
	return HoldsProse(hidden.Of(text))
}

// EndsWithTag reports whether the inner fence was meant to close the block but names a language,
// so that the instructions between it and the next block read as code.
func (m Mispairing) EndsWithTag(text string) bool {
	if m.Meant.End > 0 || m.Cut != nil || !EndsParagraph(text, m.Inner.End) {
		return false
	}
	for line := range source.Lines(text, source.Span{Start: source.LineAt(text, m.Inner.Start).Next, End: m.Outer.Content.End}) {
		if nesting(line.Of(text), markerOf(m.Outer.Opening.Of(text))) > 0 {
			return HoldsProse(text[m.Inner.End:line.Start])
		}
	}
	return false
}

// CutBefore returns the block in a list item that a line with too little indent ends, if the last fence, which is left open, was meant to close it.
func CutBefore(text string, fences []markdown.Fence) *markdown.Fence {
	n := len(fences)
	if n < 2 || fences[n-2].Closed || fences[n-1].Info != "" {
		return nil
	}
	column := func(f markdown.Fence) int { return f.Opening.Start - source.LineAt(text, f.Opening.Start).Start }
	if column(fences[n-2]) != column(fences[n-1]) {
		return nil
	}
	return &fences[n-2]
}

// HoldsProse reports whether text has a heading, a list item, a table or a sentence, and so is more than code or a footer.
func HoldsProse(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if source.HasAnyPrefix(strings.TrimLeft(line, "0123456789"), "##", "- ", "* ", ". ", "> ", "| ") {
			return true
		}
		line = strings.Trim(line, "*_")
		first, _ := utf8.DecodeRuneInString(line)
		last, _ := utf8.DecodeLastRuneInString(line)
		if unicode.IsLetter(first) && !unicode.IsLower(first) && strings.ContainsRune(".:!?。：！？", last) {
			return true
		}
	}
	return false
}
