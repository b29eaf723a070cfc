package skill

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// Countable returns text as it is counted: with LF line ends, and without a byte-order mark or white space at its ends.
func Countable(text string) string {
	return strings.Trim(strings.ReplaceAll(strings.TrimPrefix(text, source.BOM), "\r\n", "\n"), " \t\r\n")
}

// BodyText returns the body as it is counted.
func (s *Skill) BodyText() string { return Countable(s.Body().Of(s.File.Text)) }

// BodyTokens returns the size of the body in the default encoding.
func (s *Skill) BodyTokens() int {
	if s.bodyTokens == 0 {
		s.bodyTokens = tokens.Count(s.BodyText(), tokens.O200kBase)
	}
	return s.bodyTokens
}

// BodyFits reports whether the body has at most limit tokens, and counts them only if that is in doubt.
func (s *Skill) BodyFits(limit int) bool {
	const usualBytesPerToken = 4
	switch body := s.Body(); {
	case body.End-body.Start <= limit:
		return true
	case s.bodyTokens > 0 || body.End-body.Start > usualBytesPerToken*limit: // a finding will need the count
		return s.BodyTokens() <= limit
	}
	return tokens.Fits(s.BodyText(), tokens.O200kBase, limit)
}
