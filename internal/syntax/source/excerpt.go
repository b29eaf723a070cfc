package source

import (
	"strings"
	"unicode/utf8"
)

// Excerpt is the first line of a span, shortened if it is long: the text before the span, in it, and after it.
type Excerpt struct{ Before, Marked, After string }

// ExcerptOf copies what it keeps, so that text can be let go. Mask credentials first, since it may cut one in two.
func ExcerptOf(text string, span Span) Excerpt {
	const context, longest = 60, 160 // bytes
	// A window keeps many findings on one huge line from each reading all of it.
	from := max(0, span.Start-2*context)
	text, span = text[from:min(len(text), span.Start+2*(longest+context))], span.Shift(-from)
	line := LineAt(text, span.Start)
	if strings.Contains(line.Of(text), "\x00") || span.Start > line.End {
		return Excerpt{}
	}
	end := min(span.End, line.End)
	before, marked, after := text[line.Start:span.Start], text[span.Start:end], text[end:line.End]
	if len(before) > context {
		cut := len(before) - context
		for cut < len(before) && !utf8.RuneStart(before[cut]) {
			cut++
		}
		before = "…" + before[cut:]
	}
	if len(marked) > longest {
		marked, after = Shorten(marked, longest), ""
	}
	kept := func(part string) string { return strings.Clone(strings.ToValidUTF8(part, "\ufffd")) }
	return Excerpt{Before: kept(before), Marked: kept(marked), After: kept(Shorten(after, context))}
}

// Shorten cuts text between characters to at most so many bytes, and marks the cut.
func Shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + "…"
}
