package description

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type script uint8

const (
	noScript script = iota // spaces, signs and symbols
	digit
	latin
	otherScript
	han
	hiragana
	katakana
)

// longestListed is the length in characters of the longest Japanese or Chinese word in the lists.
const longestListed = 9

func (s script) unspaced() bool { return s >= han }

func scriptOf(r rune) script {
	switch {
	case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z':
		return latin
	case '0' <= r && r <= '9':
		return digit
	case r < utf8.RuneSelf:
		return noScript
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case r == 'ー' || unicode.Is(unicode.Katakana, r):
		return katakana
	case unicode.Is(unicode.Latin, r):
		return latin
	case unicode.IsLetter(r):
		return otherScript
	case unicode.IsDigit(r):
		return digit
	}
	return noScript
}

// addUnspaced cuts the Japanese or Chinese that starts at start into tokens, and returns its end.
// Listed words are cut out; what lies between them is one token for each script.
func (p *passage) addUnspaced(start int) int {
	if p.unspaced == "" {
		p.japanese = strings.ContainsFunc(p.text, func(r rune) bool { return scriptOf(r) > han })
		if p.japanese {
			p.unspaced = japanese
		} else {
			p.unspaced = chinese
		}
	}
	at, extendable := start, false
	for at < len(p.text) {
		r, size := utf8.DecodeRuneInString(p.text[at:])
		s := scriptOf(r)
		if !s.unspaced() {
			break
		}
		word, e := p.unspaced.longestPrefix(p.text[at:])
		t := token{text: word, lower: word, offset: at, entry: e, script: s}
		if !t.listed {
			if last := len(p.tokens) - 1; extendable && p.tokens[last].script == s {
				t.offset, p.tokens = p.tokens[last].offset, p.tokens[:last]
			}
			t.text = p.text[t.offset : at+size]
			t.lower = t.text
		}
		if s == hiragana {
			t.class = function
		}
		p.tokens = append(p.tokens, t)
		at, extendable = t.offset+len(t.text), !t.listed
	}
	return at
}

func (l lexicon) longestPrefix(text string) (word string, e entry) {
	end := 0
	for range longestListed {
		r, size := utf8.DecodeRuneInString(text[end:])
		if r < utf8.RuneSelf {
			break
		}
		end += size
		if value := l.get(exact, text[:end]); value != "" {
			word, e = text[:end], decodeEntry(value)
		}
	}
	return word, e
}
