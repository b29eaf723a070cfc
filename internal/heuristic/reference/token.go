package reference

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const (
	maxPathLength     = 1024
	maxVariableLength = 64
	maxExtension      = 10
	maxExtensions     = 24 // that each dot in a text is checked against
)

// token is a run of text that may be a path.
type token struct {
	source.Span
	pattern bool // a wildcard or placeholder follows, so the span is only how the path starts
}

// scan takes each word that holds a slash or has the extension of a bundled file, and that may concern the skill.
func (d *document) scan(take func(token)) {
	// Where each mark comes next. Three searches are quicker than one look at every byte.
	text, slash, backslash, dot := d.file.Text, -1, -1, -1
	for floor := d.start; ; {
		if slash < floor {
			slash = nextByte(text, floor, '/')
		}
		if backslash < floor {
			backslash = nextByte(text, floor, '\\')
		}
		if dot < floor {
			dot = nextFileType(text, floor, d.extensions)
		}
		at := min(slash, backslash, dot)
		if at == len(text) {
			return
		}
		run := source.Span{Start: runStart(text, floor, at), End: runEnd(text, at)}
		for strings.HasPrefix(run.Of(text), "//") && run.End < len(text) && strings.IndexByte("?=&#:", text[run.End]) >= 0 {
			run.End = runEnd(text, run.End+1) // a query or fragment, whose paths are not the skill's
		}
		if run.End-run.Start <= maxPathLength && d.mayConcern(text[:run.Start], run.Of(text)) {
			if t := trim(text, floor, run); t.End-t.Start > 1 {
				take(t)
			}
		}
		floor = run.End
	}
}

// mayConcern passes over most words, such as "and/or" and web addresses, by asking whether any step is a name that a skill would use.
func (a *analysis) mayConcern(before, word string) bool {
	switch {
	case strings.HasPrefix(word, "//") && !strings.HasSuffix(before, "file:"):
		return strings.Contains(word, a.ownStep)
	case isSlash(word[0]) && len(word) > 1 && before != "" && strings.IndexByte(`}>])"`, before[len(before)-1]) >= 0, word[0] == '$', word[0] == '.' && len(word) > 3:
		return true // after a variable, or through a dot folder
	case word[0] == '~', strings.Contains(word, "/") && strings.Contains(word, ".") && isScript(word), a.isOfProject && strings.HasSuffix(word, ".md"):
		return true
	}
	for step := range strings.SplitSeq(word, "/") {
		key := stepKey(step)
		if a.steps[key] || len(key) >= len("assets") && isConventional(key) || key == "skills" || strings.HasPrefix(step, "SKILL") || step == a.ownStep[1:len(a.ownStep)-1] {
			return true
		}
	}
	return strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf || r == '%' || r == '\\' }) && strings.Contains(word, ".")
}

// stepKey is what stays the same of a name, whatever extension, letter case and punctuation it is written with.
func stepKey(step string) string {
	step, _, _ = strings.Cut(step, ".")
	return strings.ToLower(strings.TrimLeft(step, "_@"))
}

// nextByte, like nextFileType, returns the length of text when it finds nothing.
func nextByte(text string, from int, c byte) int {
	if i := strings.IndexByte(text[from:], c); i >= 0 {
		return from + i
	}
	return len(text)
}

func nextFileType(text string, from int, extensions []string) int {
	for dot := nextByte(text, from, '.'); len(extensions) > 0 && dot+1 < len(text); dot = nextByte(text, dot+1, '.') {
		if isLetter(text[dot+1]) && oneOf(extensions, extensionAt(text, dot)) {
			return dot
		}
	}
	return len(text)
}

func isLetter(c byte) bool       { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlphanumeric(c byte) bool { return isLetter(c) || '0' <= c && c <= '9' }

func isPathRune(r rune) bool {
	if r < utf8.RuneSelf {
		return isAlphanumeric(byte(r)) || r == '/' || r == '.' || r == '-' || r == '_' || r == '\\' || r == '~' || r == '$' || r == '%' || r == '+' || r == '@'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// isUnspaced reports whether r is of a script that puts no space between a path and the words around it.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func runStart(text string, floor, at int) int {
	return floor + len(strings.TrimRightFunc(text[floor:at], isPathRune))
}

// runEnd also stops where a sentence without spaces goes on after an extension.
func runEnd(text string, at int) int {
	for i, r := range text[at:] {
		if !isPathRune(r) || isUnspaced(r) && extension(text[max(at, at+i-maxExtension-1):at+i]) != "" {
			return at + i
		}
	}
	return len(text)
}

// trim drops the punctuation and words that cling to a run, and takes in the variable or scheme that opens it.
func trim(text string, floor int, run source.Span) token {
	t := token{Span: run}
	word := run.Of(text)
	if slash := strings.IndexAny(word, `/\`); slash > 0 {
		if i := strings.LastIndexFunc(word[:slash], isUnspaced); i >= 0 {
			if _, size := utf8.DecodeRuneInString(word[i:]); i+size < slash {
				word = word[i+size:]
			}
		}
	}
	if strings.HasSuffix(strings.TrimRight(word, "."), "_") {
		word = strings.TrimLeft(word, "_") // emphasis
	}
	word = strings.TrimLeft(word, "@")
	t.Start = run.End - len(word)
	isCutAtType := strings.HasSuffix(word, ".") && source.HasAnyPrefix(text[run.End:], "<", "{", "*`") // as in plan.template.<ext>
	if word = strings.TrimRight(word, `._-\`); (extension(word) == "" || isCutAtType) && run.End < len(text) {
		t.pattern = strings.IndexByte("*{<[", text[run.End]) >= 0
	}
	if !t.pattern {
		t.End = t.Start + len(word)
	}
	if t.Start < t.End && isSlash(text[t.Start]) {
		t.Start -= prefixLength(text[max(floor, t.Start-maxVariableLength):t.Start])
	}
	return t
}

func isSlash(c byte) bool { return c == '/' || c == '\\' }

// prefixLength measures the scheme, drive, variable or placeholder that before ends with.
func prefixLength(before string) int {
	if name, ok := strings.CutSuffix(before, ":"); ok {
		return len(before) - len(strings.TrimRightFunc(name, func(r rune) bool { return r < utf8.RuneSelf && isLetter(byte(r)) }))
	}
	start := -1
	for i, closer := range [...]string{"}", ">", "]", ")", `"`} {
		if opened, ok := strings.CutSuffix(before, closer); ok {
			start = strings.LastIndexByte(opened, `{<[("`[i])
		}
	}
	if start < 0 || strings.ContainsAny(before[start:], "\n`") || before[start] == '"' && before[start+1] != '$' {
		return 0
	}
	return len(before) - len(strings.TrimRight(before[:start], "${"))
}

// extensionAt returns the letters and digits after the dot at text[dot].
func extensionAt(text string, dot int) string {
	end := dot + 1
	for end < len(text) && end-dot <= maxExtension+1 && isAlphanumeric(text[end]) {
		end++
	}
	return text[dot+1 : end]
}

// extension returns what follows the last dot of name, if that looks like a file type.
func extension(name string) string {
	dot := strings.LastIndexByte(name, '.')
	if kind := name[dot+1:]; dot >= 0 && kind != "" && len(kind) <= maxExtension && isLetter(kind[0]) && extensionAt(name, dot) == kind {
		return kind
	}
	return ""
}
