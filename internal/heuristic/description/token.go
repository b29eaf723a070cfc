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
	script script
	// These are set by weigh. first marks the first use of a word.
	fromName, first bool
}

func (t *token) is(r role) bool { return t.roles&r != 0 }

// meaningful words are those left once grammar and filler are gone.
func (t *token) meaningful() bool { return t.class <= broad }

func (t *token) end() int { return t.offset + len(t.text) }

func (t *token) capitalised() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first)
}

func opensClause(tokens []token, i int) bool {
	return i == 0 || tokens[i-1].lower == fullStop || tokens[i-1].lower == colon
}

// passage is a text cut into tokens, the last of which is always a full stop.
type passage struct {
	text string
	// lower is the text in lower case if it is ASCII, where that moves no byte.
	lower  string
	tokens []token
	// unspaced is the Japanese or Chinese lexicon, if the text has such words.
	unspaced lexicon
	japanese bool
	// foreign is set once the words have been classified as those of another language.
	foreign bool
	// titled is set when capitals are the text's style, and so mark no names.
	titled bool
}

func read(text string) *passage { return readInto(nil, text) }

// readInto is read with the tokens of a passage that is done with, which it reuses.
func readInto(spare []token, text string) *passage {
	p := &passage{text: text, tokens: slices.Grow(spare[:0], len(text)/5+2)}
	if utf8.RuneCountInString(text) == len(text) && utf8.ValidString(text) {
		p.lower = strings.ToLower(text)
	}
	for at := 0; at < len(text); {
		if text[at] == ' ' {
			at++
			continue
		}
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
	p.titled = p.unspaced == "" && !slices.ContainsFunc(p.tokens, func(t token) bool {
		return t.script == latin && t.class != function && !t.capitalised()
	})
	p.spareObjects()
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
	if p.lower != "" {
		t.lower = p.lower[start:end]
	} else {
		t.lower = strings.ToLower(t.text)
	}
	if len(t.lower) > 1 && t.lower[0] == 'v' && scriptOf(rune(t.lower[1])) == digit {
		t.script = digit // a version
	}
	t.entry = english.lookUp(t.lower)
	// No list holds every word of praise, and most long adjectives and adverbs are that.
	if !t.listed && len(t.lower) >= 8 && cutSuffix(t.lower, "ly", "ful", "ous", "ive", "able", "ible", "ness") != t.lower {
		t.class = broad
	}
	p.tokens = append(p.tokens, t)
	return end
}

// spareObjects makes specific the filler that is a real thing where it stands, as in "delete a user", "a new skill" and "Google Tasks".
func (p *passage) spareObjects() {
	for i := 1; i < len(p.tokens); i++ {
		t := &p.tokens[i]
		if !t.is(object) {
			continue
		}
		if before := &p.tokens[i-1]; before.class == specific && before.capitalised() && p.isProperName(i) && stem(t.lower) != "skill" {
			t.class = specific
		}
		countable := strings.HasSuffix(t.lower, "s")
		for at := i - 1; at >= max(0, i-3) && p.tokens[at].class != punctuation; at-- {
			before := &p.tokens[at]
			countable = countable || before.lower == "a" || before.lower == "an"
			if before.lower == "new" && at > 1 || countable && before.is(verb) && before.meaningful() && p.mayBeVerb(at) {
				t.class = specific
			}
		}
	}
}

// isProperName reports whether a word is written as the name of a product or a place is.
func (p *passage) isProperName(i int) bool {
	t := &p.tokens[i]
	if t.script != latin || p.titled {
		return false
	}
	if t.capitalised() && !opensClause(p.tokens, i) {
		return true
	}
	return strings.ContainsFunc(t.text[1:], func(r rune) bool { return unicode.IsUpper(r) || unicode.IsDigit(r) || r == '.' })
}

// wordEnd keeps names such as "Next.js", "C++" and "C#" whole.
func wordEnd(text string, start int) int {
	plain := start
	for plain < len(text) && 'a' <= text[plain]|0x20 && text[plain]|0x20 <= 'z' {
		plain++
	}
	for i, r := range text[plain:] {
		at := plain + i
		switch s := scriptOf(r); {
		case s != noScript && !s.unspaced(), r >= utf8.RuneSelf && unicode.IsMark(r):
		case r == '.' && at+1 < len(text) && isASCIIAlphanumeric(text[at+1]) && !unicode.IsUpper(rune(text[at+1])):
		case (r == '+' || r == '#') && (at == start+1 || at == start+2 && text[at-1] == '+'):
		default:
			return at
		}
	}
	return len(text)
}

func isASCIIAlphanumeric(b byte) bool {
	return b < utf8.RuneSelf && scriptOf(rune(b)) != noScript
}
