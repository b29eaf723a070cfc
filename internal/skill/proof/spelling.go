package proof

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// punctuation is what YAML writes between values, and what people type in its place.
const punctuation = `:：-*,[]{}"'“”‘’?|><`

// piece is a key, a value, a comment, an anchor or an alias.
type piece struct {
	source.Span
	value string // as it is read
}

// spells reports whether mended reads as just what was typed in invalid, which has no values to compare.
// Each of its pieces must stand in invalid, in order and letter for letter, with nothing but punctuation between them.
func spells(invalid string, mended document, text string) bool {
	rest := source.Unwrap(invalid)
	for _, piece := range pieces(mended, text) {
		// A piece that was valid all along is found as it is written, escapes and all.
		asWritten, asRead := source.Unwrap(piece.Of(text)), source.Unwrap(piece.value)
		for {
			after, found := strings.CutPrefix(rest, asWritten)
			if !found {
				after, found = strings.CutPrefix(rest, asRead)
			}
			if found {
				rest = after
				break
			}
			r, size := utf8.DecodeRuneInString(rest)
			if !isFiller(r) {
				return false
			}
			rest = rest[size:]
		}
	}
	return strings.TrimFunc(rest, isFiller) == "" && keepsKeys(invalid, mended.yaml.Root)
}

func isFiller(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(punctuation, r) }

func pieces(d document, text string) []piece {
	var all []piece
	d.yaml.Root.Walk(func(node *yamldoc.Node) bool {
		if node.IsScalar() && node.Style != yamldoc.Alias && node.End > node.Start {
			all = append(all, piece{node.Span, node.Text})
		}
		return node.Style != yamldoc.Alias
	})
	spans := slices.Concat(d.yaml.Comments(text, d.content), d.yaml.Decorated)
	for _, reference := range d.yaml.References {
		spans = append(spans, reference.Alias)
	}
	for _, span := range spans {
		all = append(all, piece{span, span.Of(text)})
	}
	// Keys that are merged in with << are met twice.
	slices.SortFunc(all, func(a, b piece) int { return a.Start - b.Start })
	return slices.CompactFunc(all, func(a, b piece) bool { return a.Start == b.Start })
}

// keepsKeys reports whether each line that starts with a key still does, and has not become part of the text above it.
func keepsKeys(invalid string, root *yamldoc.Node) bool {
	for line := range strings.Lines(invalid) {
		key, _, isKey := strings.Cut(line, ": ")
		isName := key != "" && !strings.ContainsFunc(key, func(r rune) bool { return !unicode.IsLower(r) && r != '-' && r != '_' })
		if _, kept := root.Pair(key); isKey && isName && !kept {
			return false
		}
	}
	return true
}
