package markdown

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const (
	commentOpener = "<!--"
	commentCloser = "-->"
)

// inlineScanner finds the code spans, comments and links of one block in linear time.
// Goldmark's inline parsers give no end positions, allocate for every run of text, and are quadratic on brackets.
type inlineScanner struct {
	doc  *Doc
	text string // the file, up to the end of the block

	brackets        []int       // where each unclosed "[" or "![" starts
	lastLink        int         // where the latest link ends; a link cannot hold another
	lastRuns        map[int]int // the last run of backticks of each length, once a search has failed
	noCommentCloser bool
}

var startsInline = [256]uint8{'\\': 1, '`': 1, '<': 1, '!': 1, '[': 1, ']': 1}

func (s *inlineScanner) scan(at int) {
	for text := s.text; at < len(text); {
		if at += plainLength(text[at:]); at == len(text) {
			break
		}
		switch text[at] {
		case '\\':
			at += 2
		case '`':
			at = s.codeSpan(at)
		case '<':
			at = s.comment(at)
		case '!':
			if at++; s.has(at, '[') {
				s.brackets = append(s.brackets, at-1)
				at++
			}
		case '[':
			s.brackets = append(s.brackets, at)
			at++
		case ']':
			at = s.link(at)
		}
	}
}

// plainLength returns how far text goes before something inline may start.
func plainLength(text string) int {
	i := 0
	for ; i+4 <= len(text); i += 4 {
		if s := text[i : i+4]; startsInline[s[0]]|startsInline[s[1]]|startsInline[s[2]]|startsInline[s[3]] != 0 {
			break
		}
	}
	for i < len(text) && startsInline[text[i]] == 0 {
		i++
	}
	return i
}

func (s *inlineScanner) has(at int, c byte) bool { return at < len(s.text) && s.text[at] == c }

// backticks returns the first run of backticks from at on, which is empty when there is none.
func (s *inlineScanner) backticks(at int) (start, length int) {
	i := strings.IndexByte(s.text[at:], '`')
	if i < 0 {
		return at, 0
	}
	for start = at + i; s.has(start+length, '`'); {
		length++
	}
	return start, length
}

// codeSpan, like comment and link, records what starts at start, if anything, and returns where to go on.
func (s *inlineScanner) codeSpan(start int) int {
	_, length := s.backticks(start)
	content := start + length
	if s.lastRuns != nil && s.lastRuns[length] < content {
		return content
	}
	for at, n := s.backticks(content); n > 0; at, n = s.backticks(at + n) {
		if n == length {
			s.doc.CodeSpans = append(s.doc.CodeSpans, source.Span{Start: start, End: at + n})
			return at + n
		}
	}
	s.lastRuns = map[int]int{}
	for at, n := s.backticks(content); n > 0; at, n = s.backticks(at + n) {
		s.lastRuns[n] = at
	}
	return content
}

func (s *inlineScanner) comment(start int) int {
	if s.noCommentCloser || !strings.HasPrefix(s.text[start:], commentOpener) {
		return start + 1
	}
	dashes := start + len("<!") // "<!-->" is a whole comment
	i := strings.Index(s.text[dashes:], commentCloser)
	if i < 0 {
		s.noCommentCloser = true
		return start + 1
	}
	end := dashes + i + len(commentCloser)
	s.doc.Comments = append(s.doc.Comments, source.Span{Start: start, End: end})
	return end
}
