package claudecode

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// escaped counts a description as it is cut, which is after < and > have become &lt; and &gt;.
var escaped = profile.Unit{Width: func(r rune) int {
	if r == '<' || r == '>' {
		return len("&lt;")
	}
	return utf16.RuneLen(r)
}}

func entry(v profile.View) string {
	line := "- " + v.Label
	if v.Alias != "" {
		line += " (" + v.Alias + ")"
	}
	if v.Summary == "" {
		return line
	}
	return line + ": " + strings.ReplaceAll(strings.ReplaceAll(v.Summary, "<", "&lt;"), ">", "&gt;")
}

// firstLine stands in for a description that is missing.
func firstLine(body string) string {
	line, _, _ := strings.Cut(strings.TrimLeft(body, " \t\r\n\ufeff"), "\n")
	line = strings.TrimSpace(line)
	if title := strings.TrimLeft(line, "#"); title != line && strings.TrimSpace(title) != title {
		line = strings.TrimSpace(title)
	}
	return cmp.Or(profile.UTF16.Cut(line, 100, "..."), "Skill")
}

// asText turns any value into text as JavaScript does.
func asText(value *yamldoc.Node) string {
	switch {
	case value.Is(yamldoc.Map):
		return "[object Object]"
	case value.Is(yamldoc.List):
		items := make([]string, len(value.Items))
		for i, item := range value.Items {
			items[i] = asText(item)
		}
		return strings.Join(items, ",")
	}
	return profile.AsJavaScript(value)
}

// printable removes terminal escapes, and puts one space for each run of other characters that do not print.
func printable(text string) string {
	if !strings.ContainsFunc(text, isUnprintable) {
		return text
	}
	var kept []string
	for i, part := range strings.Split(text, "\x1b") {
		if i > 0 {
			part = strings.TrimLeftFunc(strings.TrimPrefix(part, "["), func(r rune) bool { return ' ' <= r && r <= '?' })
			if part != "" && part[0] < unicode.MaxASCII {
				part = part[1:]
			}
		}
		kept = append(kept, part)
	}
	return strings.Join(strings.FieldsFunc(strings.Join(kept, ""), isUnprintable), " ")
}

func isUnprintable(r rune) bool {
	const zeroWidthJoiner, zeroWidthNonJoiner = '\u200d', '\u200c'
	return r < ' ' || r >= unicode.MaxASCII && r != zeroWidthJoiner && r != zeroWidthNonJoiner && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Zl, unicode.Zp)
}

// deliver gives the body as it arrives when the skill is called without arguments.
func deliver(v profile.View, dir string) string {
	pairs := []string{folderVariable, dir, "$ARGUMENTS[", "$ARGUMENTS[", "$ARGUMENTS", ""}
	for _, digit := range "0123456789" {
		pairs = append(pairs, `\$`+string(digit), "$"+string(digit))
	}
	v.Body = strings.NewReplacer(pairs...).Replace(v.Body)
	return profile.WithBaseDirectory(v, dir)
}
