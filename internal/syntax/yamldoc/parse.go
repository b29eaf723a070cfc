package yamldoc

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// The limits on one document.
const (
	maxBytes    = 512 << 10
	maxDepth    = 100
	maxExpanded = 4 << 20 // the weight of a document once its aliases are written out
	nodeWeight  = 16      // what a value weighs beside its text
)

// Error is a fault in a document, in plain words.
type Error struct {
	source.Span
	Problem string
	Advice  string
	Limit   *source.Limit // set in place of the rest when the document was too big to read
}

func limitAt(offset int, what string) *Error {
	return &Error{Span: source.At(offset), Problem: "it has " + what, Limit: &source.Limit{Offset: offset, What: what}}
}

// Parse reads the document that span covers in text. The spans in the result count from the start of text.
func Parse(text string, span source.Span) (*Doc, *Error) { return ParseLeniently(text, span, 0) }

// Leniency is a set of faults that js-yaml refuses and another parser passes over.
type Leniency uint8

// The leniencies.
const (
	RepeatedKeys Leniency = 1 << iota // the last one wins
	UnknownTags
	ControlCharacters
	NoMerging // << is a key like any other
)

// ParseLeniently is Parse for a parser that allows more.
func ParseLeniently(text string, span source.Span, allowed Leniency) (*Doc, *Error) {
	span.Start += source.AfterBOM(span.Of(text))
	if span.End-span.Start > maxBytes {
		return nil, limitAt(span.Start, "more than 512 KiB of YAML")
	}
	if doc := parseSimple(text, span); doc != nil {
		return doc, nil
	}
	return parseFully(text, span, allowed)
}

func parseFully(text string, span source.Span, allowed Leniency) (*Doc, *Error) {
	input := hideUnprintable(span.Of(text))
	if allowed&ControlCharacters != 0 {
		input = hideControls(input)
	}
	root, err := decode(input)
	if err != nil {
		if eased := hideQuirks(input); eased != input {
			input = eased
			root, err = decode(input)
		}
	}
	if err != nil {
		return nil, diagnose(text, span, input, err)
	}
	b := builder{
		text:    text[:span.End],
		cursor:  cursor{text: text[:span.End], origin: span.Start},
		hidden:  input != span.Of(text),
		allowed: allowed,
		doc:     new(Doc),
		last:    span.Start,
	}
	if root != nil {
		b.doc.Root = b.build(root, 0)
	}
	if b.err != nil {
		return nil, b.err
	}
	b.doc.lastUses = lastUses(b.doc.References)
	return b.doc, nil
}

// RepairBullets returns text with each "* " that opens a line of span as "- ", as GemiHub rewrites it. No byte moves.
func RepairBullets(text string, span source.Span) string {
	return new(Doc).RepairListBullets(text, span)
}

// RepairListBullets is RepairBullets for the bullets of d's lists only, and not for stars in its text values.
func (d *Doc) RepairListBullets(text string, span source.Span) string {
	var repaired []byte
	for line := range source.Lines(text, span) {
		if at := line.Start + source.Indent(line.Of(text)); strings.HasPrefix(text[at:line.End], "* ") && !d.InScalar(at) {
			if repaired == nil {
				repaired = []byte(text)
			}
			repaired[at] = '-'
		}
	}
	if repaired == nil {
		return text
	}
	return string(repaired)
}
