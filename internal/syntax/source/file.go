// Package source holds a file's text, places in it, and edits to it.
// Places are byte offsets into the text. For UTF-8 that is the file as stored: a byte-order mark and CRLF are never stripped.
package source

import (
	"iter"
	"sort"
	"strings"
	"unicode/utf8"
)

// BOM is the UTF-8 byte-order mark.
const BOM = "\ufeff"

// AfterBOM returns the offset past a leading byte-order mark, or 0.
func AfterBOM(text string) int { return len(text) - len(strings.TrimPrefix(text, BOM)) }

// Span is the byte range [Start, End).
type Span struct{ Start, End int }

// At returns the empty span at offset.
func At(offset int) Span { return Span{offset, offset} }

// Of returns the part of text that s covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Contains reports whether offset lies in s.
func (s Span) Contains(offset int) bool { return s.Start <= offset && offset < s.End }

// Shift returns s moved by n bytes.
func (s Span) Shift(n int) Span { return Span{s.Start + n, s.End + n} }

// Covers reports whether offset lies in one of spans, which are in order and do not overlap.
func Covers(spans []Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	return i < len(spans) && spans[i].Contains(offset)
}

// File is one text file. It is not safe for concurrent use.
type File struct {
	Path string // from the skill's folder, with slashes
	Text string

	stored string // the bytes on disk, if they are not Text
	marks  []mark // one for every markSpacing bytes, as far as Position has been asked
}

// mark is a known position, from which a nearby one is counted.
type mark struct{ offset, line, column int }

const markSpacing = 512

// Position returns the line and the column of offset. Both start at 1.
// Columns count code points, less a leading byte-order mark, which editors do not show.
func (f *File) Position(offset int) (line, column int) {
	if f.marks == nil {
		f.marks = []mark{{AfterBOM(f.Text), 1, 1}}
	}
	for len(f.marks) <= offset/markSpacing {
		next := len(f.marks) * markSpacing
		for back := 1; back < utf8.UTFMax && next < len(f.Text) && !utf8.RuneStart(f.Text[next]); back++ {
			next--
		}
		f.marks = append(f.marks, f.marks[len(f.marks)-1].movedTo(next, f.Text))
	}
	found := f.marks[offset/markSpacing].movedTo(offset, f.Text)
	return found.line, found.column
}

func (m mark) movedTo(offset int, text string) mark {
	passed := text[min(m.offset, offset):offset]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		m.line, m.column, passed = m.line+strings.Count(passed, "\n"), 1, passed[last+1:]
	}
	return mark{offset, m.line, m.column + utf8.RuneCountInString(passed)}
}

// Line is one line. Its span leaves out the LF or CRLF; Next is where the following line starts.
type Line struct {
	Span
	Next int
}

// LineAt returns the line that holds offset.
func LineAt(text string, offset int) Line {
	return LineFrom(text, strings.LastIndexByte(text[:offset], '\n')+1)
}

// Lines yields the lines of text inside span, the first of them from span.Start.
func Lines(text string, span Span) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for start := span.Start; start < span.End; {
			line := LineFrom(text[:span.End], start)
			if !yield(line) {
				return
			}
			start = line.Next
		}
	}
}

// LineFrom returns the rest of the line from start.
func LineFrom(text string, start int) Line {
	length := strings.IndexByte(text[start:], '\n')
	if length < 0 {
		return Line{Span{start, len(text)}, len(text)}
	}
	end := start + length
	if length > 0 && text[end-1] == '\r' {
		return Line{Span{start, end - 1}, end + 1}
	}
	return Line{Span{start, end}, end + 1}
}

// LineEnding returns the ending of text's first line, which new lines copy.
func LineEnding(text string) string {
	if line := LineFrom(text, 0); line.Next-line.End == len("\r\n") {
		return "\r\n"
	}
	return "\n"
}

// Indent returns the number of spaces and tabs that line starts with.
func Indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// IsBlank reports whether text holds only spaces, tabs and line ends.
func IsBlank(text string) bool { return strings.TrimLeft(text, " \t\r\n") == "" }
