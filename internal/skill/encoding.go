package skill

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Encoding is how a file's bytes fall short of plain UTF-8 text.
type Encoding uint8

// The encodings.
const (
	UTF8 Encoding = iota
	UTF16
	OtherBytes
	LoneCR // UTF-8 whose lines end in CR alone
)

// EncodingOf classifies text, and gives the offset of the first bad byte.
func EncodingOf(text string) (Encoding, int) {
	switch {
	case strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff"),
		len(text) >= 4 && (text[1] == 0 && text[3] == 0 || text[0] == 0 && text[2] == 0) && text[0] != text[1]:
		return UTF16, 0
	case !utf8.ValidString(text):
		for at, r := range text {
			if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\ufffd") {
				return OtherBytes, at
			}
		}
	case !strings.Contains(text, "\n") && strings.Count(text, "\r") > 1:
		return LoneCR, 0
	}
	return UTF8, 0
}

// IsUTF8 reports whether text's bytes are UTF-8, whatever its line ends.
func IsUTF8(text string) bool {
	encoding, _ := EncodingOf(text)
	return encoding == UTF8 || encoding == LoneCR
}

// AsUTF8 returns text as plain UTF-8, if that takes no guess and loses nothing.
func AsUTF8(text string) (string, bool) {
	switch encoding, _ := EncodingOf(text); encoding {
	case LoneCR:
		return strings.ReplaceAll(text, "\r", "\n"), true
	case UTF16:
		decoded, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().String(text)
		return decoded, err == nil && !strings.ContainsAny(decoded, "\ufffd\x00")
	default:
		return text, encoding == UTF8
	}
}

// HasLines reports whether text can be read line by line, unlike a binary file or one whose lines end in CR alone.
func HasLines(text string) bool {
	return !strings.Contains(text[:min(len(text), 4)], "\x00") && (strings.Contains(text, "\n") || strings.Count(text, "\r") < 2)
}
