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

// taskRunners take names with a colon too.
var taskRunners = []string{"bun run ", "deno task ", "mise ", "mise run ", "npm run ", "pnpm ", "pnpm run ", "rake ", "artisan ", "yarn ", "yarn run "}

func formOf(text string, name source.Span) form {
	before, after := justBefore(text, name.Start), text[name.End:min(len(text), name.End+longestName)]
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
		if before = before[:len(before)-1]; !mayOpenCommand(before) {
			return plainWord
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
	case isMarked && source.HasAnyPrefix(tail, " agent", " subagent", " sub-agent"), endsWithAgentKey(lead, isMarked):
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

// mayOpenCommand is false before a slash that is part of a path, or that divides two choices as in "`ferry`/`train`".
func mayOpenCommand(before string) bool {
	n := len(before)
	if n > 1 && before[n-1] == '`' {
		return strings.IndexByte(markup+" \n([|", before[n-2]) >= 0 || before[n-2] >= utf8.RuneSelf
	}
	return n == 0 || strings.IndexByte(markup+" \n(", before[n-1]) >= 0
}

// endsWithAgentKey is true before the name in "subagent_type: deck-hand" and, if the name is marked, in "**Agent:** `deck-hand`".
func endsWithAgentKey(lead string, isMarked bool) bool {
	return endsWithAgentType(lead) || source.HasAnySuffix(lead, "subagent: ", "\nagent: ") ||
		isMarked && strings.HasSuffix(strings.TrimRight(lead, "* "), ":") && endsWithWord(strings.TrimRight(lead, "*: "), "agent")
}

func endsWithAgentType(before string) bool {
	return strings.HasSuffix(strings.TrimRight(before, markup+" :="), "subagent_type")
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
