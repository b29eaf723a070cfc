package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
)

// mask hides credentials. Every text that this package writes goes through it, by way of Visible or a JSON list.
func mask(text string) string { return scan.Mask(text) }

// Visible makes a skill's text safe for one line of a terminal or a CI log.
// Credentials are masked, and what could move the cursor, hide text or start a runner's command is spelt out.
func Visible(text string) string {
	text = strings.ReplaceAll(mask(text), "##[", `##\[`)
	if trimmed := strings.TrimSpace(text); strings.HasPrefix(trimmed, "::") {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	if !strings.ContainsFunc(text, isUnseen) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			out.WriteByte(' ')
		case r != utf8.RuneError && isUnseen(r):
			fmt.Fprintf(&out, "<U+%04X>", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// HasRunnerCommand reports whether a GitHub runner would obey some line of text.
func HasRunnerCommand(text string) bool {
	return strings.Contains(text, "##[") || slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }),
		func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "::") })
}

// isUnseen leaves the joiners alone, which scripts and emoji need.
func isUnseen(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || r != 0x200c && r != 0x200d && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) || 0xe0100 <= r && r <= 0xe01ef
}

// VisibleLines is Visible for a text whose lines and tabs stay.
func VisibleLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(mask(text), "\r\n", "\n"), "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j, cell := range cells {
			cells[j] = Visible(cell)
		}
		lines[i] = strings.Join(cells, "\t")
	}
	return strings.Join(lines, "\n")
}

// Style says whether output is in colour.
type Style struct{ Colour bool }

func (s Style) paint(text string, attributes ...color.Attribute) string {
	if !s.Colour {
		return text
	}
	painter := color.New(attributes...)
	painter.EnableColor()
	return painter.Sprint(text)
}
