package skill

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// Encoding is how a file's bytes fall short of plain UTF-8 text.
type Encoding uint8

// The encodings.
const (
	UTF8 Encoding = iota
	UTF16
	MixedUTF16 // with text added to it in another encoding, as a shell's >> does
	OtherBytes
	LoneCR // UTF-8 whose lines end in CR alone
)

// EncodingOf classifies a file's stored bytes, and gives the offset of the first bad one.
// It is for saying what is wrong with a file. To read one, use its Text.
func EncodingOf(stored string) (Encoding, int) {
	switch {
	case strings.HasPrefix(stored, "\xff\xfe") || strings.HasPrefix(stored, "\xfe\xff"):
		if hasNarrowText(stored) {
			return MixedUTF16, 0
		}
		return UTF16, 0
	case len(stored) >= 4 && (stored[1] == 0 && stored[3] == 0 || stored[0] == 0 && stored[2] == 0) && stored[0] != stored[1]:
		return UTF16, 0
	case !utf8.ValidString(stored):
		for at, r := range stored {
			if r == utf8.RuneError && !strings.HasPrefix(stored[at:], "\ufffd") {
				return OtherBytes, at
			}
		}
	case endsLinesInCR(stored):
		return LoneCR, 0
	}
	return UTF8, 0
}

// HasLines reports whether text can be read line by line, unlike a binary file or one whose lines end in CR alone.
func HasLines(text string) bool {
	return !strings.Contains(text[:min(len(text), 4)], "\x00") && !endsLinesInCR(text)
}

// endsLinesInCR looks at what comes before the first LF, since a tool may have added one at the end.
func endsLinesInCR(text string) bool {
	first, _, hasLF := strings.Cut(text, "\n")
	if hasLF {
		first = strings.TrimRight(first, "\r")
	}
	return strings.Count(first, "\r") > 1
}

// hasNarrowText reports whether marked UTF-16 holds a stretch of UTF-8, which decodes without an error as Chinese characters.
func hasNarrowText(stored string) bool {
	high := 1
	if stored[0] == 0xfe {
		high = 0
	}
	if len(stored)%2 == 1 || stored[len(stored)-1] == '\n' && stored[len(stored)-2] != 0 {
		return true
	}
	start := 2
	for at := 2; at <= len(stored); at += 2 {
		if at < len(stored) && stored[at] != 0 && stored[at+1] != 0 {
			continue
		}
		run := stored[start:at]
		if len(run) >= 4 && (at == len(stored) || strings.HasSuffix(run, "\n")) && isPlainText(run) && !isOneScript(run, high) {
			return true
		}
		start = at + 2
	}
	return false
}

func isPlainText(bytes string) bool {
	return utf8.ValidString(bytes) && !strings.ContainsFunc(bytes, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}

// isOneScript reports whether UTF-16 units share their high byte, as the letters of an alphabet or of kana do.
func isOneScript(units string, high int) bool {
	for at := high; at < len(units); at += 2 {
		if units[at] != units[high] {
			return false
		}
	}
	return true
}

// AsUTF8 returns a file's text as plain UTF-8 with LF or CRLF line ends, if that takes no guess and loses nothing.
func AsUTF8(file *source.File) (string, bool) {
	text := file.Text
	if encoding, _ := EncodingOf(file.Stored()); encoding != UTF16 && encoding != LoneCR || strings.ContainsAny(text, "\ufffd\x00") {
		return "", false
	}
	if endsLinesInCR(text) {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text, true
}
