package profile

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// marker tests whether a line opens or closes the frontmatter.
type marker func(line string) bool

// ExactMarker takes three dashes and nothing else.
func ExactMarker(line string) bool { return line == skill.Marker }

// PaddedMarkerLine allows spaces and tabs after them.
func PaddedMarkerLine(line string) bool { return strings.TrimRight(line, " \t") == skill.Marker }

// MarginMarker allows any white space after them.
func MarginMarker(line string) bool { return MarkerPrefix(line) && TrimmedMarker(line) }

// TrimmedMarker allows white space on both sides.
func TrimmedMarker(line string) bool { return strings.TrimSpace(line) == skill.Marker }

// MarkerPrefix allows anything after them.
func MarkerPrefix(line string) bool { return strings.HasPrefix(line, skill.Marker) }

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

// Start returns the offset at which the runtime expects the first marker.
func (l *Loader) Start() int {
	if l.profile.SkipsBOM {
		return source.AfterBOM(l.Text)
	}
	return 0
}

// FindHeader looks for frontmatter between two marker lines at the top of the file.
func (l *Loader) FindHeader(opens, closes marker) bool {
	content, closing, ok := CutHeader(l.Text, l.Start(), opens, closes)
	if ok {
		l.SetHeader(content, closing.Next)
	}
	return ok
}

// FindHeaderUpToDashes takes all from the offset start to the next three dashes, wherever they are, for the frontmatter.
func (l *Loader) FindHeaderUpToDashes(start int) bool {
	length := strings.Index(l.Text[start:], skill.Marker)
	if length < 0 {
		return false
	}
	end := start + length
	if own := l.Skill.Header.Content; start < own.Start && own.Start <= end && source.IsBlank(l.Text[start:own.Start]) {
		start = own.Start // the same YAML, which may be parsed already
	}
	l.SetHeader(source.Span{Start: start, End: end}, end+len(skill.Marker))
	return true
}

// SetHeader notes where the runtime finds the frontmatter and the body.
func (l *Loader) SetHeader(content source.Span, bodyStart int) {
	l.found, l.content, l.Body = true, content, strings.TrimSpace(l.Text[bodyStart:])
}

// Header returns what the runtime takes for the frontmatter, which is empty if it finds none.
func (l *Loader) Header() source.Span { return l.content }

// ReadHosted reads the skill and its tools as the profile's Host does.
func (l *Loader) ReadHosted(opens, closes marker) {
	view := l.profile.Host.Load(l.Skill, opens, closes)
	if l.FindHeader(opens, closes) && l.Skill.Header.Err == nil && l.Skill.Header.Readable() {
		view.HeaderLost = false // it may be empty, and is not lost for that
	}
	view.Problems = l.Problems
	l.View = view
}

// Keys parses a span of SKILL.md, and returns nil unless it is a mapping.
func Keys(s *skill.Skill, span source.Span, bullets bool) *yamldoc.Node {
	if doc, err := s.YAML(span, bullets); err == nil && doc.Root.Is(yamldoc.Map) {
		return doc.Root
	}
	return nil
}

// ViewOf reads the name and description from parsed frontmatter, which is nil if it was lost.
func ViewOf(root *yamldoc.Node, body string) View {
	return View{HeaderLost: root == nil, Name: root.Get("name").Display(), Description: root.Get("description").Display(), Body: strings.TrimSpace(body)}
}
