package scan

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// SubstitutionKind says what Claude Code takes a literal text for.
type SubstitutionKind int

// The kinds of substitution.
const (
	Argument SubstitutionKind = iota
	Command
)

// Substitution is literal text that Claude Code will replace or run.
// An Argument's span is the "$1" of "$1.50"; a Command's is the "!" and the backtick after it.
type Substitution struct {
	source.Span
	Kind SubstitutionKind
}

// Substitutions returns the literal texts that Claude Code will replace or run.
// takesArguments says that the frontmatter declares or hints at arguments.
func Substitutions(text string, takesArguments bool, inCode func(offset int) bool) []Substitution {
	found := append(literalArguments(text, takesArguments, inCode), literalCommands(text)...)
	slices.SortFunc(found, func(a, b Substitution) int { return a.Start - b.Start })
	return found
}

func literalArguments(text string, takesArguments bool, inCode func(offset int) bool) []Substitution {
	var literal, positional []Substitution
	for start := range occurrences(text, "$") {
		span, ok := argumentAt(text, start)
		if !ok {
			continue
		}
		before, after := lineBefore(text, span.Start), lineAfter(text, span.End)
		number, code := text[span.Start+1:span.End], inCode(start)
		switch {
		case isPrice(before, number, after, code), isAwkField(before):
			literal = append(literal, Substitution{span, Argument})
		case code && (!inCodeSpan(before) || containsAny(before, " WHERE ", " VALUES", ".replace(", "sed ")):
			positional = append(positional, Substitution{span, Argument})
		case !code && !takesArguments && (number > "1" || followsPriceWord(before)):
			// Nobody uses a third argument before an earlier one.
			literal = append(literal, Substitution{span, Argument})
		default:
			// Prose that uses an argument shows that the author knows of them.
			takesArguments = true
		}
	}
	if takesArguments {
		return literal
	}
	return append(literal, positional...)
}

// argumentAt matches what Claude Code replaces: a dollar sign and digits that end a word, unless
// after a single backslash. An index past the last argument is left alone, and so $100 is safe.
func argumentAt(text string, dollar int) (source.Span, bool) {
	end := digits.end(text, dollar+1)
	length := end - dollar - 1
	escaped := strings.HasSuffix(text[:dollar], `\`) && !strings.HasSuffix(text[:dollar], `\\`)
	return source.Span{Start: dollar, End: end}, (length == 1 || length == 2) && !escaped && !wordBytes.at(text, end)
}

func isPrice(before, number, after string, inCode bool) bool {
	if len(number) > 1 || hasAnyPrefix(after, ".", ",") && digits.at(after, 1) {
		return true
	}
	const longestCue = 16
	after = strings.ToLower(after[:min(len(after), longestCue)])
	unit := strings.TrimLeft(after, "+/ ")
	switch unit[:wordBytes.end(unit, 0)] {
	case "per", "each", "usd", "million", "billion", "mo", "month", "yr", "year", "hr", "hour", "day", "seat", "gb", "fee":
		return true
	}
	if inCode {
		return false
	}
	return hasAnyPrefix(after, " a month", " a day", " a year", " an hour") ||
		hasAnyPrefix(after, "-", "–") && digits.at(strings.TrimLeft(after, "-–$"), 0) ||
		hasAnySuffix(before, "costs ", "worth ", "US")
}

func followsPriceWord(before string) bool {
	before = strings.TrimRight(before, " *:~")
	return slices.Contains([]string{
		"cost", "price", "priced", "pay", "pays", "spend", "charge", "charges", "fee", "budget", "tip",
		"only", "under", "over", "than", "least", "most", "nearest",
	}, strings.ToLower(before[letters.start(before, len(before)):]))
}

// isAwkField holds even in a skill that takes arguments, since awk has its own $1.
func isAwkField(before string) bool {
	_, program, found := strings.Cut(before, "awk ")
	return found && strings.Count(program, "'")%2 == 1
}

// literalCommands finds "!`...`" after white space, which Claude Code runs, where it was not meant to.
func literalCommands(text string) []Substitution {
	var found []Substitution
	for start := range occurrences(text, "!`") {
		command, _, closed := strings.Cut(text[start+len("!`"):], "`")
		if !closed || command == "" || start > 0 && !whitespace[text[start-1]] {
			continue
		}
		if inCodeSpan(lineBefore(text, start)) || !looksLikeCommand(command) {
			found = append(found, Substitution{source.Span{Start: start, End: start + len("!`")}, Command})
		}
	}
	return found
}

func looksLikeCommand(command string) bool {
	switch command {
	case "command", "cmd", "shell command", "your command", "...", "…":
		return false
	}
	return wordBytes[command[0]] || hasAnyPrefix(command, "./", "../", "/", "~", "$", `"`, "'", "[ ", "[[ ", "(", "{ ")
}

// inCodeSpan reports whether the start of a line leaves a code span open.
func inCodeSpan(before string) bool {
	opener := 0
	for {
		start := strings.IndexByte(before, '`')
		if start < 0 {
			return opener > 0
		}
		rest := strings.TrimLeft(before[start:], "`")
		switch length := len(before) - start - len(rest); opener {
		case 0:
			opener = length
		case length:
			opener = 0
		}
		before = rest
	}
}
