// Package neighbour finds where a skill sends the model to another skill, and whether that one exists.
package neighbour

import (
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// RuleID is the rule that reports a mention of a skill that is not there.
const RuleID = "skill-unknown"

// form is how a name is written, which says how surely it is a skill's.
type form uint8

const (
	plainWord form = iota
	marked         // in backticks or bold, and of several words
	command        // /name or $name
	prefixed       // plugin:name
	agent          // next to the word "agent", or as the type of one
	inPath         // skills/name/ or ../name/SKILL.md
	inProse        // next to the word "skill" but unmarked, like an adjective
	listed         // at the start of an item in a list of skills
	labelled       // next to the word "skill"
)

const markup = "`*\"'"

// Mentions returns where text, from start on, names this skill as a skill, and not as an ordinary word.
func Mentions(text string, start int, name string) []source.Span {
	var spans []source.Span
	for at := start; name != ""; {
		i := strings.Index(text[at:], name)
		if i < 0 {
			break
		}
		span := source.Span{Start: at + i, End: at + i + len(name)}
		if at = span.End; wordAround(text, span.Start) == span && formOf(text, span) != plainWord {
			spans = append(spans, span)
		}
	}
	return spans
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '_'
}

// longestName bounds every look around a name, which keeps the work linear on one huge word.
const longestName = 80

func wordAround(text string, at int) source.Span {
	span := source.At(at)
	for span.Start > max(0, at-longestName) && isNameByte(text[span.Start-1]) {
		span.Start--
	}
	for span.End < min(len(text), at+longestName) && isNameByte(text[span.End]) {
		span.End++
	}
	return span
}

// taskRunners take names with a colon too.
var taskRunners = []string{"bun run ", "deno task ", "mise ", "mise run ", "npm run ", "pnpm ", "pnpm run ", "rake ", "artisan ", "yarn ", "yarn run "}

func formOf(text string, name source.Span) form {
	before, after := text[max(0, name.Start-longestName):name.Start], text[name.End:min(len(text), name.End+longestName)]
	if strings.HasPrefix(after, "/") {
		if strings.HasSuffix(before, "skills/") || strings.HasSuffix(before, "../") && strings.HasPrefix(after, "/SKILL.md") {
			return inPath
		}
		return plainWord
	}
	if len(after) > 1 && after[0] == '.' && isNameByte(after[1]) {
		return plainWord // a file
	}
	namespace := namespaceBefore(before)
	before = before[:len(before)-len(namespace)]
	if n := len(before); namespace != "" && n > 1 && before[n-1] == '.' && isNameByte(before[n-2]) {
		return plainWord // a package, as in com.acme:sdk
	}
	if strings.HasSuffix(strings.TrimRight(before, " /"), "<!--") {
		return plainWord // a marker that the skill writes or looks for
	}
	isCommand := strings.HasSuffix(before, "/") || strings.HasSuffix(before, "$")
	if isCommand {
		if before = before[:len(before)-1]; before != "" && !strings.ContainsAny(before[len(before)-1:], markup+" \n(") ||
			len(before) > 1 && before[len(before)-1] == '`' && !strings.ContainsAny(before[len(before)-2:len(before)-1], markup+" \n([|") && before[len(before)-2] < utf8.RuneSelf {
			return plainWord // the end of a path, or the second of two choices
		}
	}
	lead, tail := strings.TrimRight(before, markup), strings.TrimLeft(after, markup)
	isMarked, isCompound := len(lead) < len(before) && len(tail) < len(after), strings.ContainsAny(name.Of(text), "-_")
	switch {
	case startsWithSkill(tail) && !isMarked && !isCommand && namespace == "" && !strings.HasSuffix(before, "*"):
		if isCompound || endsWithWord(lead, "the ") {
			return inProse
		}
	case startsWithSkill(tail),
		isMarked && endsWithWord(lead, "skill ", "skill: ", "skill="),
		endsWithWord(lead, "skill("):
		return labelled
	case isMarked && source.HasAnyPrefix(tail, " agent", " subagent", " sub-agent"), strings.HasSuffix(strings.TrimRight(lead, markup+" :="), "subagent_type"), strings.HasSuffix(lead, "subagent: "), strings.HasSuffix(lead, "\nagent: "),
		isMarked && endsWithWord(strings.TrimRight(lead, "*: "), "agent") && strings.HasSuffix(strings.TrimRight(lead, "* "), ":"):
		return agent
	case isCommand && (isMarked || isCompound || namespace != ""):
		return command
	case namespace != "" && isCompound && !endsWithWord(before, taskRunners...):
		return prefixed
	case isMarked && isCompound:
		return marked
	}
	return plainWord
}

// namespaceBefore returns the "plugin:" that before ends with, or "".
func namespaceBefore(before string) string {
	if n := len(before); n > 1 && before[n-1] == ':' && isNameByte(before[n-2]) {
		return before[wordAround(before, n-2).Start:]
	}
	return ""
}

func startsWithSkill(text string) bool {
	const word = " skill"
	return len(text) >= len(word) && strings.EqualFold(text[:len(word)], word) && (len(text) == len(word) || !isNameByte(text[len(word)]) && text[len(word)] != '=') ||
		source.HasAnyPrefix(strings.TrimPrefix(text, " "), "スキル", "技能", "스킬")
}

// endsWithWord reports whether text ends in one of the words, in any letter case.
func endsWithWord(text string, words ...string) bool {
	for _, word := range words {
		if start := len(text) - len(word); start >= 0 && strings.EqualFold(text[start:], word) && (start == 0 || !isNameByte(text[start-1])) {
			return true
		}
	}
	return false
}
