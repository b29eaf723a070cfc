package yamldoc

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// The most that Repair takes on. Each value costs a parse.
const (
	maxRepairs     = 20
	maxRepairBytes = 32 << 10
)

// keyLine is a line of the form "key: value", perhaps after a list's dash.
type keyLine struct {
	key, value source.Span
}

func parseKeyLine(text string, line source.Line) (keyLine, bool) {
	content := strings.TrimLeft(line.Of(text), " ")
	if strings.HasPrefix(content, "- ") {
		content = strings.TrimLeft(content[2:], " ")
	}
	start := line.End - len(content)
	rest := strings.TrimLeftFunc(content, func(r rune) bool {
		return r == '_' || r == '-' || r == '.' || '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z'
	})
	if len(rest) == len(content) || !strings.HasPrefix(rest, ":") || len(rest) > 1 && !isSpace(rest[1]) {
		return keyLine{}, false
	}
	valueStart := line.End - len(strings.TrimLeft(rest[1:], " \t"))
	return keyLine{
		key:   source.Span{Start: start, End: line.End - len(rest)},
		value: source.Span{Start: valueStart, End: valueStart + len(strings.TrimRight(text[valueStart:line.End], " \t"))},
	}, true
}

// Repair puts quotes around the values that make span invalid, and returns all of text with that done.
// It gives up where the author may have meant something other than text.
func Repair(text string, span source.Span) (repaired string, ok bool) {
	if span.End-span.Start > maxRepairBytes {
		return "", false
	}
	for range maxRepairs {
		_, fault := Parse(text, span)
		if fault == nil {
			return text, true
		}
		edit, found := quoteFaultyValue(text, span, fault)
		if !found || edit.Of(text) == edit.Text {
			break
		}
		span.End += len(edit.Text) - (edit.End - edit.Start)
		text = text[:edit.Start] + edit.Text + text[edit.End:]
	}
	return "", false
}

// quoteFaultyValue finds the innermost entry around the fault that fails on its own.
func quoteFaultyValue(text string, span source.Span, fault *Error) (source.Edit, bool) {
	lines := slices.Collect(source.Lines(text, span))
	at := slices.IndexFunc(lines, func(line source.Line) bool { return fault.Start < line.Next })
	for depth := len(text); at >= 0 && fault.Limit == nil; at-- {
		content := lines[at].Of(text)
		if source.IsBlank(content) || source.Indent(content) >= depth {
			continue
		}
		depth = source.Indent(content)
		entry, ok := parseKeyLine(text, lines[at])
		if !ok {
			continue
		}
		value, isText := wholeValue(text, entry, lines[at:])
		if _, err := Parse(text, source.Span{Start: lines[at].Start, End: value.End}); err != nil {
			quoted, ok := quoteAsWritten(value.Of(text))
			return source.Edit{Span: value, Text: quoted}, ok && isText && !isAnchorPair(value.Of(text), span.Of(text))
		}
	}
	return source.Edit{}, false
}

// isAnchorPair reports whether value starts with an anchor or alias whose other half is in document.
func isAnchorPair(value, document string) bool {
	word, _, _ := strings.Cut(source.OneLine(value), " ")
	name := strings.TrimLeft(word, "&*")
	return name != "" && name != word && strings.Contains(document, "&"+name) && strings.Contains(document, "*"+name)
}

// wholeValue extends a value over the deeper lines that continue it. It is not text if one of them looks like a key.
func wholeValue(text string, entry keyLine, lines []source.Line) (value source.Span, isText bool) {
	value, isText = entry.value, true
	column := entry.key.Start - lines[0].Start
	for _, line := range lines[1:] {
		content := strings.Trim(line.Of(text), " \t")
		if content == "" {
			continue
		}
		if source.Indent(line.Of(text)) <= column {
			break
		}
		start := line.Start + source.Indent(line.Of(text))
		inner, isKey := parseKeyLine(text, line)
		if isKey && text[inner.key.Start] >= 'a' || content[0] == '#' || text[line.Start] == '\t' ||
			strings.HasPrefix(content, "- ") && strings.ContainsAny(text[value.Start:min(value.Start+1, value.End)], "[{") {
			isText = false
		}
		if value.Start == value.End {
			value.Start, isText = start, isText && !isKey && content[0] != '-' && content[0] != '*'
		}
		value.End = start + len(content)
	}
	written := value.Of(text)
	if cut := strings.LastIndex(written, " #"); cut >= 0 && !strings.Contains(written[cut:], "\n") && !HashIsText(written[:cut+1], written[cut+2:]) {
		value.End = value.Start + len(strings.TrimRight(written[:cut], " \t"))
	}
	return value, isText && value.End > value.Start
}

// quoteAsWritten quotes a value and keeps its line breaks, which fold as they did before.
func quoteAsWritten(value string) (string, bool) {
	if value == "" {
		return "", false
	}
	switch first := value[:1]; first {
	case "|", ">":
		return "", false
	case "[", "{":
		if strings.Count(value, "[") != strings.Count(value, "]") || strings.Count(value, "{") != strings.Count(value, "}") ||
			isBrokenList(value) {
			return "", false
		}
	case `"`, "'":
		inner, closed := strings.CutSuffix(value[1:], first)
		if !closed && !strings.Contains(inner, first) {
			return "", false
		}
		// In `"a" or "b"` the outer quotes are part of the text; in `"say "a" twice"` they are not.
		if next := strings.Index(inner, first); closed && (next < 0 || next+1 < len(inner) && !strings.ContainsAny(inner[next+1:next+2], " ,.;")) {
			if strings.Contains(inner, `\"`) || strings.Contains(inner, `\'`) || first == `"` && meansEscapes(inner) || strings.Contains(inner, "''") {
				return "", false
			}
			value = inner
		}
	}
	switch {
	case !strings.ContainsAny(value, `"\`):
		return `"` + value + `"`, true
	case !strings.Contains(value, "'"):
		return "'" + value + "'", true
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`, true
}

// meansEscapes reports whether some backslash in text may be a deliberate escape. In a Windows path \t is none.
func meansEscapes(text string) bool {
	return strings.Contains(text, `\n`) || strings.Contains(text, `\\`) ||
		(strings.Contains(text, `\t`) || strings.Contains(text, `\u`)) && !strings.Contains(text, `:\`)
}

// isBrokenList reports whether value is one pair of brackets with items inside, and so a broken list rather than text.
func isBrokenList(value string) bool {
	return strings.Count(value, value[:1]) == 1 && strings.ContainsAny(value[len(value)-1:], "]}") && strings.ContainsAny(value, `,"'`)
}
