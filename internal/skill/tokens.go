package skill

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// counted is how far the body's tokens have been counted.
type counted struct {
	started bool
	tokens  int
	rest    string
}

// Countable returns text as it is counted: with LF line ends, and without a byte-order mark or white space at its ends.
func Countable(text string) string {
	return strings.Trim(strings.ReplaceAll(strings.TrimPrefix(text, source.BOM), "\r\n", "\n"), " \t\r\n")
}

// BodyText returns the body as it is counted.
func (s *Skill) BodyText() string { return Countable(s.Body().Of(s.File.Text)) }

// BodyTokens returns the size of the body in the default encoding.
func (s *Skill) BodyTokens() int {
	c := s.count()
	c.tokens, c.rest = c.tokens+tokens.Count(c.rest, tokens.O200kBase), ""
	return c.tokens
}

// BodyFits reports whether the body has at most limit tokens. A token is at least a byte,
// so it stops counting once the bytes that are left cannot pass the limit.
func (s *Skill) BodyFits(limit int) bool {
	c := s.count()
	for c.tokens <= limit && c.tokens+len(c.rest) > limit {
		end := nextTokenBoundary(c.rest, c.tokens+len(c.rest)-limit)
		c.tokens, c.rest = c.tokens+tokens.Count(c.rest[:end], tokens.O200kBase), c.rest[end:]
	}
	return c.tokens <= limit
}

func (s *Skill) count() *counted {
	if !s.body.started {
		s.body = counted{started: true, rest: s.BodyText()}
	}
	return &s.body
}

// nextTokenBoundary returns a place after from where text can be cut without changing its count, or its end.
// No token runs on from a line end into a visible ASCII character, unless that is a slash.
func nextTokenBoundary(text string, from int) int {
	for {
		length := strings.IndexByte(text[from:], '\n')
		if from += length + 1; length < 0 || from == len(text) {
			return len(text)
		}
		if next := text[from]; ' ' < next && next < 0x7f && next != '/' {
			return from
		}
	}
}
