package yamldoc

import (
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// cursor turns yaml.v3's lines and rune columns into offsets.
// Nodes come in document order, so moving on from the last place keeps one long line linear.
type cursor struct {
	text   string
	origin int

	line, column, offset, lineStart int
}

func (c *cursor) seek(line, column int) int {
	if c.line == 0 || line < c.line {
		c.line, c.column, c.offset, c.lineStart = 1, 1, c.origin, c.origin
	}
	for c.line < line && c.offset < len(c.text) {
		c.offset = nextLine(c.text, c.offset)
		c.line, c.column, c.lineStart = c.line+1, 1, c.offset
	}
	if column < c.column {
		c.column, c.offset = 1, c.lineStart
	}
	for ; c.column < column && c.offset < len(c.text); c.column++ {
		_, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset += size
	}
	return c.offset
}

// nextLine returns where the line after offset starts. To YAML a lone CR ends a line too.
func nextLine(text string, offset int) int {
	for ; offset < len(text); offset++ {
		if text[offset] == '\n' || text[offset] == '\r' && !strings.HasPrefix(text[offset:], "\r\n") {
			return offset + 1
		}
	}
	return len(text)
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// skipFiller passes white space, comments and the bytes of also.
func skipFiller(text string, at int, also string) int {
	for at < len(text) {
		switch c := text[at]; {
		case c == '#':
			at = nextLine(text, at)
		case isSpace(c) || strings.IndexByte(also, c) >= 0:
			at++
		default:
			return at
		}
	}
	return at
}

// matchEnd returns where value ends in text. Folding changes white space only, so the other characters pair off.
func matchEnd(text string, at int, value string) int {
	if strings.HasPrefix(text[at:], value) && !isSpace(value[len(value)-1]) {
		return at + len(value)
	}
	for _, r := range value {
		if r < utf8.RuneSelf && isSpace(byte(r)) {
			continue
		}
		for at < len(text) && isSpace(text[at]) {
			at++
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}

func blockEnd(text string, start int, value string) int {
	if source.IsBlank(value) {
		return len(text) - len(strings.TrimLeft(text[start:], "|>+-123456789"))
	}
	return matchEnd(text, nextLine(text, start), value)
}

func quotedEnd(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch quote := text[start]; {
		case quote == '"' && text[at] == '\\', quote == '\'' && strings.HasPrefix(text[at:], "''"):
			at++
		case text[at] == quote:
			return at + 1
		}
	}
	return len(text)
}
