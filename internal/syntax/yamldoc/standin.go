package yamldoc

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// yaml.v3 rejects some text that js-yaml reads. Each such character is swapped for one from a private-use plane,
// which keeps every column, and swapped back in the values.
const (
	standIns  = 0x10_0000
	backslash = string(rune(standIns + '\\'))
)

// needsQuotes reports whether js-yaml takes r only in a quoted value. yaml.v3 takes it nowhere.
func needsQuotes(r rune) bool {
	return 0x7f <= r && r <= 0x9f && r != 0x85 || r == 0xfffe || r == 0xffff
}

// isUnprintable adds what yaml.v3 takes for a line end, and the byte-order mark, after which it can lose a later character.
func isUnprintable(r rune) bool {
	return r >= 0x7f && (needsQuotes(r) || r == 0x85 || r == 0x2028 || r == 0x2029 || r == 0xfeff)
}

func hideUnprintable(text string) string {
	return strings.Map(func(r rune) rune {
		if isUnprintable(r) {
			return standIns + r
		}
		return r
	}, text)
}

func isControl(r rune) bool { return 0 < r && r < ' ' && !isSpace(byte(r)) }

func hideControls(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return standIns + r
		}
		return r
	}, text)
}

// hideQuirks is tried after a failure: it hides \/, surrogate escapes, ? inside a word, and tabs that indent nothing or open a line of block text.
func hideQuirks(text string) string {
	var out strings.Builder
	blockParent := -1 // the column of the key whose | or > text these lines are, where a tab is text
	for line := range source.Lines(text, source.Span{End: len(text)}) {
		rest := text[line.Start:line.Next]
		indent, spaces := source.Indent(rest), len(rest)-len(strings.TrimLeft(rest, " "))
		content := line.Of(text)[indent:]
		inBlock := blockParent >= 0 && (spaces > blockParent || content == "")
		if !inBlock {
			blockParent = blockKeyColumn(line.Of(text))
		}
		switch {
		case inBlock && content != "" && indent > spaces:
			out.WriteString(rest[:spaces] + string(rune(standIns+'\t')))
			rest = rest[spaces+1:]
		case content == "" || content[0] == '#':
			out.WriteString(strings.Repeat(" ", indent))
			rest = rest[indent:]
		case !inBlock && strings.HasPrefix(content, "-\t"):
			out.WriteString(rest[:indent] + "- ")
			rest = rest[indent+2:]
		}
		for i := 0; i < len(rest); i++ {
			switch after := rest[i+1:]; {
			case rest[i] == '\\' && strings.HasPrefix(after, `\`):
				out.WriteString(`\\`)
				i++
			case rest[i] == '\\' && (strings.HasPrefix(after, "/") || surrogate(after) != 0):
				out.WriteString(backslash)
			case rest[i] == '?' && !isKeyMark(rest[:i], after):
				out.WriteRune(standIns + '?')
			default:
				out.WriteByte(rest[i])
			}
		}
	}
	return out.String()
}

// isKeyMark reports whether a ? between before and after stands alone where a value starts, and so is no text.
func isKeyMark(before, after string) bool {
	before = strings.TrimRight(before, " \t")
	return (after == "" || isSpace(after[0])) && (before == "" || strings.ContainsAny(before[len(before)-1:], ":-[{,"))
}

// blockKeyColumn returns where the key starts in a line that ends in | or >, and -1 for any other line.
func blockKeyColumn(line string) int {
	if header := strings.TrimRight(line, " \t+-"); !strings.HasSuffix(header, ": |") && !strings.HasSuffix(header, ": >") {
		return -1
	}
	return len(line) - len(strings.TrimLeft(line, " -"))
}

// surrogate returns the half character that an escape such as ud83d names, or 0.
func surrogate(escape string) rune {
	if len(escape) < 5 || escape[0] != 'u' {
		return 0
	}
	if code, err := strconv.ParseUint(escape[1:5], 16, 16); err == nil && utf16.IsSurrogate(rune(code)) {
		return rune(code)
	}
	return 0
}

func restore(value string, escapes bool) string {
	if escapes {
		value = unescapeHidden(value)
	}
	return strings.Map(func(r rune) rune {
		if hidden := r - standIns; isUnprintable(hidden) || isControl(hidden) || hidden == '\\' || hidden == '?' || hidden == '\t' {
			return hidden
		}
		return r
	}, value)
}

func unescapeHidden(value string) string {
	var units []uint16
	for i, part := range strings.Split(value, backslash) {
		if half := surrogate(part); i > 0 && half != 0 {
			units, part = append(units, uint16(half)), part[5:]
		}
		units = append(units, utf16.Encode([]rune(part))...)
	}
	return string(utf16.Decode(units))
}
