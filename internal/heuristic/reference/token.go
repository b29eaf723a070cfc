package reference

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

const maxPathLength, maxVariableLength, maxExtension = 1024, 64, 10

// tokens yields each word that holds a slash or a file type, and that may concern the skill.
// With isPattern, a wildcard or placeholder follows, so the span is only how the path starts.
func (d *document) tokens(yield func(span source.Span, isPattern bool) bool) {
	text, next := d.file.Text, [3]int{} // where each mark comes next: three searches are quicker than one look at every byte
	if len(d.unreached)+len(d.removed) == 0 {
		next[2] = len(text) // a bare name has no file left to reach
	}
	for floor := d.start; ; {
		for i := range next {
			if next[i] <= floor {
				next[i] = d.nextMark(text, floor, `/\.`[i])
			}
		}
		at := min(next[0], next[1], next[2])
		if at == len(text) {
			return
		}
		run := source.Span{Start: runStart(text, floor, at), End: runEnd(text, at)}
		for strings.HasPrefix(run.Of(text), "//") && run.End < len(text) && strings.IndexByte("?=&#:", text[run.End]) >= 0 {
			run.End = runEnd(text, run.End+1) // a query or fragment, whose paths are not the skill's
		}
		if run.End-run.Start <= maxPathLength && d.mayConcern(text[:run.Start], run.Of(text)) {
			if span, isPattern := trim(text, floor, run); span.End-span.Start > 1 && !yield(span, isPattern) {
				return
			}
		}
		floor = run.End
	}
}

// nextMark returns the length of text when it finds nothing. A dot counts only if it may open the type of a bundled file.
func (r *reach) nextMark(text string, from int, mark byte) int {
	for i := strings.IndexByte(text[from:], mark); i >= 0; i = strings.IndexByte(text[from:], mark) {
		if from += i + 1; mark != '.' || from < len(text) && isLetter(text[from]) && r.steps[stepKey(text[from:], '.')] {
			return from - 1
		}
	}
	return len(text)
}

// mayConcern passes over most words, such as "and/or" and web addresses, by asking whether any step is a name that a skill would use.
func (d *document) mayConcern(before, word string) bool {
	if strings.HasPrefix(word, "//") && !strings.HasSuffix(before, "file:") {
		return strings.Contains(word, d.ownStep)
	}
	for ending, ok := word, true; ok; _, ending, ok = strings.Cut(ending, "/") {
		if d.steps[stepKey(ending, '/')] {
			return true
		}
	}
	hasType, hasFolder := extension(strings.TrimRight(word, ".")) != "", strings.IndexByte(word, '/') >= 0
	isAfterVariable := word[0] == '$' && hasFolder || word[0] == '/' && source.HasAnySuffix(before, "}", ">", "]", ")", `"`) || word[0] == '\\' && strings.HasSuffix(before, "}")
	isAbove := hasFolder && hasType && (climbs(word) || d.isSkillFile && (d.isOfProject || isScript(word)))
	return isAfterVariable || isAbove || strings.Contains(word, ".") && (!source.IsASCII(word) || strings.ContainsAny(word, `%\`))
}

// stepKey hashes the name that text starts with, whatever its letter case, punctuation and type. With a dot for mark, it is a type.
// Two names with one key only cost a closer look.
func stepKey(text string, mark byte) uint32 {
	key := uint32(mark)
	for i, c := range []byte(text[:min(len(text), maxVariableLength)]) {
		if isAlphanumeric(c) {
			key = key*31 + uint32(c|0x20)
		} else if mark == '.' || c == '/' || c == '.' && i > 0 {
			break
		}
	}
	return key % uint32(len(reach{}.steps))
}

func isNoLetter(r rune) bool     { return r > 'z' || !isLetter(byte(r)) }
func isLetter(c byte) bool       { return (c|0x20)-'a' < 26 }
func isAlphanumeric(c byte) bool { return isLetter(c) || c-'0' < 10 }

var pathMarks = [256]bool{'/': true, '.': true, '-': true, '_': true, '\\': true, '~': true, '$': true, '%': true, '+': true, '@': true}

func isPathRune(r rune) bool {
	return r < utf8.RuneSelf && (isAlphanumeric(byte(r)) || pathMarks[r]) || r >= utf8.RuneSelf && unicode.In(r, unicode.L, unicode.Nd, unicode.M)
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
		if r < utf8.RuneSelf && !isAlphanumeric(byte(r)) && !pathMarks[r] || r >= utf8.RuneSelf && (!isPathRune(r) || isUnspaced(r) && extension(text[at:at+i]) != "") {
			return at + i
		}
	}
	return len(text)
}

// trim drops the punctuation and words that cling to a run, and takes in the variable or scheme that opens it.
func trim(text string, floor int, run source.Span) (span source.Span, isPattern bool) {
	word, rest := run.Of(text), text[run.End:]
	if top := word[:max(strings.IndexAny(word, `/\`), 0)]; !source.IsASCII(top) {
		if lead := strings.TrimRightFunc(top, func(r rune) bool { return !isUnspaced(r) }); lead != top {
			word = word[len(lead):]
		}
	}
	if strings.HasSuffix(strings.TrimRight(word, "."), "_") {
		word = strings.TrimLeft(word, "_") // emphasis
	}
	word = strings.TrimLeft(word, "@")
	isCutAtType := strings.HasSuffix(word, ".") && source.HasAnyPrefix(rest, "<", "{", "*`") // as in plan.template.<ext>
	span, word = source.Span{Start: run.End - len(word), End: run.End}, strings.TrimRight(word, `._-\`)
	if isPattern = isCutAtType || source.HasAnyPrefix(rest, "*", "{", "<", "[") && extension(word) == ""; !isPattern {
		span.End = span.Start + len(word)
	}
	if source.HasAnyPrefix(span.Of(text), "/", `\`) && span.Start > floor {
		span.Start -= prefixLength(text[max(floor, span.Start-maxVariableLength):span.Start])
	}
	return span, isPattern
}

// prefixLength measures the scheme, drive, variable or placeholder that before ends with.
func prefixLength(before string) int {
	last, start := len(before)-1, -1
	if before[last] == ':' {
		return len(before) - len(strings.TrimRightFunc(before[:last], func(r rune) bool { return !isNoLetter(r) }))
	} else if pair := strings.IndexByte(`}>])"`, before[last]); pair >= 0 {
		start = strings.LastIndexByte(before[:last], `{<[("`[pair])
	}
	if start < 0 || strings.ContainsAny(before[start:], "\n`") || before[start] == '"' && before[start+1] != '$' {
		return 0
	}
	return len(before) - len(strings.TrimRight(before[:start], "${"))
}

// extension returns what follows the last dot of name, if that looks like a file type.
func extension(name string) string {
	for i := len(name) - 1; i > 0 && len(name)-i <= maxExtension && isAlphanumeric(name[i]); i-- {
		if name[i-1] == '.' && isLetter(name[i]) {
			return name[i:]
		}
	}
	return ""
}
