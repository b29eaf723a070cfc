package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/util"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// maxParentheses is how deeply a destination's parentheses may nest, as in CommonMark's reference parser.
const maxParentheses = 32

func (s *inlineScanner) link(closer int) int {
	next := closer + 1
	if len(s.brackets) == 0 {
		return next
	}
	start := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	isImage := s.text[start] == '!'
	if !s.has(next, '(') || !isImage && start < s.lastLink {
		return next
	}
	destination, end, ok := s.destination(s.skipSpace(next + 1))
	if !ok {
		return next
	}
	if end = s.skipSpace(s.skipTitle(end)); !s.has(end, ')') {
		return next
	}
	end++
	kind := Image
	if !isImage {
		kind, s.lastLink = Inline, end
	}
	s.addLink(Link{Span: source.Span{Start: start, End: end}, Kind: kind, Destination: destination})
	return end
}

func (s *inlineScanner) addLink(link Link) {
	if link.Destination.Start < link.Destination.End {
		s.doc.Links = append(s.doc.Links, link)
	}
}

// definitions records the link definitions that open a block, and returns where its text starts.
func (s *inlineScanner) definitions(at int) int {
	for {
		start := s.skipSpace(at)
		if !s.has(start, '[') || s.has(start+1, '^') { // "[^" starts a footnote
			return at
		}
		colon, ok := s.enclosed(start, ']')
		if !ok || !s.has(colon, ':') || source.IsBlank(s.text[start+1:colon-1]) {
			return at
		}
		destination, end, ok := s.destination(s.skipSpace(colon + 1))
		if !ok || end == destination.Start {
			return at
		}
		if titled := s.skipTitle(end); s.endsLine(titled) {
			end = titled
		} else if !s.endsLine(end) {
			return at
		}
		s.addLink(Link{Span: source.Span{Start: start, End: end}, Kind: Definition, Destination: destination})
		at = end
	}
}

func (s *inlineScanner) destination(start int) (span source.Span, end int, ok bool) {
	if s.has(start, '<') {
		if end, ok = s.enclosed(start, '>'); !ok || strings.Contains(s.text[start:end], "\n") {
			return span, 0, false
		}
		return source.Span{Start: start + 1, End: end - 1}, end, true
	}
	depth := 0
	for end = start; end < len(s.text) && s.text[end] > ' ' && (s.text[end] != ')' || depth > 0); end++ {
		switch s.text[end] {
		case '\\':
			if end+1 < len(s.text) && util.IsPunct(s.text[end+1]) {
				end++
			}
		case '(':
			if depth++; depth > maxParentheses {
				return span, 0, false
			}
		case ')':
			depth--
		}
	}
	return source.Span{Start: start, End: end}, end, depth == 0
}

// skipTitle returns the end of the title that follows a destination, or at when none does.
func (s *inlineScanner) skipTitle(at int) int {
	start := s.skipSpace(at)
	if start == at || start == len(s.text) {
		return at
	}
	if i := strings.IndexByte(`"'(`, s.text[start]); i >= 0 {
		if end, ok := s.enclosed(start, `"')`[i]); ok {
			return end
		}
	}
	return at
}

// enclosed returns the offset after the closer of the opener at start. A second opener ends the search.
func (s *inlineScanner) enclosed(start int, closer byte) (end int, ok bool) {
	for at := start + 1; at < len(s.text); at++ {
		switch s.text[at] {
		case '\\':
			at++
		case closer:
			return at + 1, true
		case s.text[start]:
			return 0, false
		}
	}
	return 0, false
}

func (s *inlineScanner) skipSpace(at int) int {
	for at < len(s.text) && util.IsSpace(s.text[at]) {
		at++
	}
	return at
}

func (s *inlineScanner) endsLine(at int) bool {
	next := s.skipSpace(at)
	return next == len(s.text) || strings.Contains(s.text[at:next], "\n")
}
