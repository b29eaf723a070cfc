package profile

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// Reasons for a rejection that several runtimes share.
const (
	NoHeader      = "it has no frontmatter that starts on line 1 and is closed"
	InvalidHeader = "its frontmatter is not a valid set of YAML keys"
	NoDescription = "it has no description"
	WrongFileName = "its file is not named exactly SKILL.md"
)

// marker tests whether a line opens or closes the frontmatter.
type marker func(line string) bool

func ExactMarker(line string) bool      { return line == skill.Marker }
func PaddedMarkerLine(line string) bool { return strings.TrimRight(line, " \t") == skill.Marker }
func TrimmedMarker(line string) bool    { return strings.TrimSpace(line) == skill.Marker }
func MarkerPrefix(line string) bool     { return strings.HasPrefix(line, skill.Marker) }

// CutHeader finds frontmatter whose first line starts at from. It returns its content and its closing line.
func CutHeader(text string, from int, opens, closes marker) (content source.Span, closing source.Line, ok bool) {
	for line := range source.Lines(text, source.Span{Start: from, End: len(text)}) {
		switch {
		case line.Start == from && !opens(line.Of(text)):
			return source.Span{}, source.Line{}, false
		case line.Start == from:
			content.Start = line.Next
		case closes(line.Of(text)):
			content.End = line.Start
			return content, line, true
		}
	}
	return source.Span{}, source.Line{}, false
}

// Keys parses a span of SKILL.md, and returns nil unless it is a mapping.
func Keys(s *skill.Skill, span source.Span, bullets bool) *yamldoc.Node {
	if doc, err := s.YAML(span, bullets); err == nil && doc.Root.Is(yamldoc.Map) {
		return doc.Root
	}
	return nil
}

// QuotedKeys is keys for a runtime that tries again with the faulty values in quotes.
func QuotedKeys(s *skill.Skill, span source.Span) *yamldoc.Node {
	root := Keys(s, span, false)
	if root == nil && span == s.Header.Content && s.Header.YAML == nil {
		if repaired, ok := s.Repaired(); ok && repaired.Header.Root().Is(yamldoc.Map) {
			return repaired.Header.Root()
		}
	}
	return root
}

// ViewOf reads the name and description from parsed frontmatter, which is nil if it was lost.
func ViewOf(root *yamldoc.Node, body string) View {
	return View{HeaderLost: root == nil, Name: root.Get("name").Display(), Description: root.Get("description").Display(), Body: strings.TrimSpace(body)}
}

// Reject keeps the first reason.
func (v *View) Reject(when bool, reason string) {
	if when && v.Rejected == "" {
		v.Rejected = reason
	}
}

// lostHeaderCause names what the author can mend, where a loader knows only that it found no frontmatter.
func lostHeaderCause(s *skill.Skill) string {
	switch h := s.Header; {
	case h.Fault == skill.Absent:
		return "it has no frontmatter"
	case h.Fault == skill.Unclosed:
		return "its frontmatter is never closed"
	case strings.HasPrefix(s.File.Text, source.BOM) && h.Fault == skill.Sound && h.Err == nil:
		return "it starts with an invisible byte-order mark, which skillcheck lint --fix removes"
	}
	return ""
}

// BeyondStrictYAML returns the places where doc uses brackets, an anchor or a tag.
func BeyondStrictYAML(doc *yamldoc.Doc) []source.Span {
	spans := slices.Clone(doc.Decorated)
	doc.Root.Walk(func(node *yamldoc.Node) bool {
		if node.Style == yamldoc.Flow {
			spans = append(spans, node.Span)
		}
		return node.Style == yamldoc.Plain
	})
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	return spans
}
