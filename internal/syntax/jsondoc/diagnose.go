package jsondoc

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Error says in plain words why a text is not JSON.
type Error struct {
	source.Span
	Problem, Advice string
}

func (e *Error) Error() string { return e.Problem }

// state is where the valid start of a text leaves a reader.
type state struct {
	open     []int // the offsets of the brackets not yet closed
	last     int   // the offset of the last byte that is not blank, or -1
	inString int   // the offset of the quote that is not yet closed, or -1
	afterKey bool
}

func scan(text string) state {
	s := state{last: -1, inString: -1}
	for at := source.AfterBOM(text); at < len(text); at++ {
		isKey := false
		switch text[at] {
		case ' ', '\t', '\r', '\n':
			continue
		case '{', '[':
			s.open = append(s.open, at)
		case '}', ']':
			s.open = s.open[:len(s.open)-1]
		case '"':
			isKey = s.wantsKey(text)
			end := closingQuote(text, at)
			if end == len(text) {
				s.inString = at
				return s
			}
			at = end
		}
		s.last, s.afterKey = at, isKey
	}
	return s
}

func (s state) wantsKey(text string) bool {
	return len(s.open) > 0 && text[s.open[len(s.open)-1]] == '{' && (text[s.last] == '{' || text[s.last] == ',')
}

// diagnose explains the fault at offset, which is the first byte that no JSON could have there.
func diagnose(text string, offset int) *Error {
	s := scan(text[:offset])
	found, size := utf8.DecodeRuneInString(text[offset:])
	here, rest := source.Span{Start: offset, End: offset + size}, text[offset:]
	before, previous := source.Span{Start: max(s.last, 0), End: s.last + 1}, byte(0)
	if s.last >= 0 {
		previous = text[s.last]
	}
	wantsValue := s.last < 0 || strings.IndexByte("[{,:", previous) >= 0
	switch {
	case s.inString >= 0:
		return diagnoseString(text, s.inString, here)
	case rest == "" && s.last < 0:
		return &Error{source.At(0), "the file is empty", "Write an object in braces, or delete the file."}
	case rest == "" && len(s.open) > 0:
		bracket := s.open[len(s.open)-1]
		return &Error{source.Span{Start: bracket, End: bracket + 1}, "this " + text[bracket:bracket+1] + " is never closed", "Add the bracket that closes it."}
	case strings.HasPrefix(rest, "<<<<<<<"):
		return &Error{source.LineAt(text, offset).Span, "it holds a merge conflict", "Keep one side, and delete the markers."}
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || found == '#':
		return &Error{source.Span{Start: offset, End: source.LineAt(text, offset).End}, "it may have no comments", "Delete the comment."}
	case previous == ',' && (found == '}' || found == ']' || found == ','):
		return &Error{before, "nothing follows this comma", "Delete the comma."}
	case strings.ContainsRune("'‘’“”", found):
		return &Error{here, "only straight double quotes make text", `Write " here and at the other end.`}
	case found == '，' || found == '：':
		return &Error{here, "this is a full-width sign", "Type a plain comma or colon in its place."}
	case unicode.IsSpace(found) && found > unicode.MaxASCII || unicode.Is(unicode.Cf, found):
		return &Error{here, "there is an invisible character here", "Delete it, or type a plain space."}
	case s.wantsKey(text):
		return &Error{here, "a key in double quotes must come here", "Put the key in double quotes."}
	case s.afterKey:
		return &Error{before, "a colon must follow this key", "Add the colon."}
	case len(s.open) == 0 && strings.IndexByte("]}", previous) >= 0:
		return &Error{here, "more follows the last closing bracket", "Delete it, or move it inside the brackets."}
	case !wantsValue && (found == '}' || found == ']'):
		return &Error{here, "this bracket does not match the one that is open", "Close the inner list or object first."}
	case !wantsValue && strings.ContainsRune(`"{[`, found):
		return &Error{before, "a comma must follow this value", "Add the comma."}
	case previous == '"' && !wantsValue:
		return &Error{before, "the text ends at this quote, and more follows it", `Write \" for a quote inside text, or add the comma.`}
	}
	return &Error{here, "this is not a value", "Put text in double quotes. The only bare words are true, false, null and numbers."}
}

func diagnoseString(text string, opening int, here source.Span) *Error {
	switch found := here.Of(text); {
	case found == "" || found == "\n" || found == "\r":
		return &Error{source.Span{Start: opening, End: here.Start}, "this text is not closed on its line", `Add the closing quote. Write \n for a line break.`}
	case found[0] < ' ':
		return &Error{here, "text may not hold a tab or another control character", `Write \t for a tab.`}
	}
	here.Start = opening + strings.LastIndexByte(text[opening:here.End], '\\')
	return &Error{here, "this backslash starts no escape", `Write / in a path, or \\ for a backslash.`}
}
