package description

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Punctuation is reduced to these tokens.
const (
	fullStop = "."
	colon    = ":"
	comma    = ","
)

// token is a word, or punctuation that divides the text.
type token struct {
	// text is as written, and starts at this byte offset.
	text   string
	offset int
	lower  string
	entry
	listed bool
	script script
}

func (t *token) is(r role) bool { return t.roles&r != 0 }

// meaningful words are those left once grammar and filler are gone.
func (t *token) meaningful() bool { return t.class <= broad }

func (t *token) capitalised() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first)
}

func opensClause(tokens []token, i int) bool {
	return i == 0 || tokens[i-1].lower == fullStop || tokens[i-1].lower == colon
}

// passage is a text cut into tokens, the last of which is always a full stop.
type passage struct {
	text   string
	tokens []token
	// unspaced is the Japanese or Chinese lexicon, if the text has such words.
	unspaced *lexicon
	japanese bool
	// titled is set when capitals are the text's style, and so mark no names.
	titled bool
}

func read(text string) *passage {
	p := &passage{text: text, tokens: make([]token, 0, len(text)/5+2)}
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch s := scriptOf(r); {
		case s == noScript:
			p.addPunctuation(at, punctuationAt(text, at, r))
			at += size
		case s.unspaced():
			at = p.addUnspaced(at)
		default:
			at = p.addWord(at, s)
		}
	}
	p.addPunctuation(len(text), fullStop)
	p.titled = p.unspaced == nil && !slices.ContainsFunc(p.tokens, func(t token) bool {
		return t.script == latin && t.class != function && !t.capitalised()
	})
	p.spareMeantFiller()
	return p
}

func (p *passage) addPunctuation(at int, sign string) {
	if sign != "" && (len(p.tokens) > 0 || at == len(p.text)) {
		p.tokens = append(p.tokens, token{offset: at, lower: sign, entry: entry{class: punctuation}})
	}
}

// punctuationAt returns the token for the sign r, or "" if it divides nothing.
func punctuationAt(text string, at int, r rune) string {
	switch r {
	case '.':
		if at+1 < len(text) && isASCIIAlphanumeric(text[at+1]) {
			return ""
		}
		return fullStop
	case '!', '?', ';', '。', '！', '？', '；':
		return fullStop
	case ':', '：', '—', '–':
		return colon
	case '-':
		if at > 0 && text[at-1] <= ' ' && strings.HasPrefix(text[at+1:], " ") {
			return colon
		}
	case '\n':
		// Prose is wrapped anywhere, but a capital after a break usually starts a statement.
		if rest := text[at+1:]; len(rest) > 1 && 'A' <= rest[0] && rest[0] <= 'Z' {
			return colon
		}
	case ',', '，', '、':
		return comma
	}
	return ""
}

// addWord adds the word of a spaced script that starts at start, and returns its end.
func (p *passage) addWord(start int, s script) int {
	end := wordEnd(p.text, start)
	t := token{text: p.text[start:end], offset: start, script: s}
	t.lower = strings.ToLower(t.text)
	t.entry, t.listed = english().lookUp(t.lower)
	if !t.listed && isFillerAdverb(t.lower) {
		t.class, t.listed = filler, true
	}
	p.tokens = append(p.tokens, t)
	return end
}

// isFillerAdverb spares the lists "seamlessly", "automatically" and "reliably".
func isFillerAdverb(word string) bool {
	base, adverb := strings.CutSuffix(word, "ly")
	return adverb && slices.ContainsFunc([]string{base, strings.TrimSuffix(base, "al"), base + "le"}, func(adjective string) bool {
		e, _ := english().lookUp(adjective)
		return e.class == filler
	})
}

// wordEnd keeps names such as "Next.js", "C++" and "C#" whole.
func wordEnd(text string, start int) int {
	for i, r := range text[start:] {
		at := start + i
		switch s := scriptOf(r); {
		case s != noScript && !s.unspaced(), r >= utf8.RuneSelf && unicode.IsMark(r):
		case r == '.' && at+1 < len(text) && isASCIIAlphanumeric(text[at+1]) && !unicode.IsUpper(rune(text[at+1])):
		case (r == '+' || r == '#') && (i == 1 || i == 2 && text[at-1] == '+'):
		default:
			return at
		}
	}
	return len(text)
}

func isASCIIAlphanumeric(b byte) bool {
	return b < utf8.RuneSelf && scriptOf(rune(b)) != noScript
}
