package neighbour

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// isHedged reports whether the name's sentence does not count on the skill's being there.
func isHedged(text string, span source.Span) bool {
	return mayBeAbsent(text, span) || isExample(text, span)
}

// sentenceAround returns the nearest words of a name's sentence on either side, in lower case.
func sentenceAround(text string, span source.Span) (before, after string) {
	before, after = lineBefore(text, span.Start, longestName), lineAfter(text, span.End, longestName/2)
	before = before[strings.LastIndex(strings.ReplaceAll(before, "e.g. ", "e.g, "), ". ")+1:]
	after, _, _ = strings.Cut(after, ". ")
	return strings.ToLower(before), strings.ToLower(after)
}

// mayBeAbsent reports whether the name's sentence says where the skill comes from, or allows for its absence. That holds for the whole text.
func mayBeAbsent(text string, span source.Span) bool {
	before, after := sentenceAround(text, span)
	return isHistory(text, span) || source.ContainsAny(before, hedgesBefore...) || source.ContainsAny(before+after, hedges...) || offersOtherMeans(after)
}

// isExample reports whether a name is only an instance or something to avoid here, which says nothing of its other places.
func isExample(text string, span source.Span) bool {
	before, _ := sentenceAround(text, span)
	return source.ContainsAny(before, instances...) || source.ContainsAny(before[max(0, len(before)-20):], negations...)
}

// isHistory reports whether the name's sentence, however long, tells of what once was or never came to be.
func isHistory(text string, span source.Span) bool {
	const reach = 300
	before, after := lineBefore(text, span.Start, reach), lineAfter(text, span.End, reach)
	before = strings.ToLower(before[strings.LastIndex(before, ". ")+1:])
	after, _, _ = strings.Cut(after, ". ")
	lead := strings.TrimSuffix(before[:strings.LastIndexByte(before, ' ')+1], "the ")
	return endsWithWord(lead, "was ") || source.ContainsAny(before, "formerly", "rejected:", "deferred:", "planned:", "proposed:") ||
		source.ContainsAny(strings.ToLower(strings.ReplaceAll(after, "*", "")), "is deferred", "is gone", "was rejected", "is planned", "is proposed", "not yet", "no longer")
}

// isOrdered reports whether the words before a name on its line tell someone to call it.
func isOrdered(text string, m mention) bool {
	before := strings.ToLower(lineBefore(text, m.Start, longestName))
	return m.form == agent || source.ContainsAny(before, "run ", "use ", "invoke ", "call ")
}

// isPointedAt is true of "see the `ferry-booking` skill" and "Skill: `ferry-booking`".
func isPointedAt(text string, m mention) bool {
	before := strings.TrimSuffix(strings.TrimRight(strings.ToLower(justBefore(text, m.Start)), markup), "the ")
	return endsWithWord(before, "see ", "load ", "to ", "skill: ", "skill(")
}

// isRun is true of "run `/book-ferry`" and "the `/book-ferry` slash command", which are no routes.
func isRun(text string, m mention) bool {
	before, isCommand := strings.CutSuffix(strings.ToLower(justBefore(text, m.Start)), "`/")
	before = strings.TrimSuffix(before, "the ")
	return isCommand && (endsWithWord(before, "run ", "invoke ") || source.HasAnyPrefix(text[m.End:], "` slash command", "` command"))
}

// isLoosePath is true of a name after a slash in the middle of a sentence, which is too often a path to count against anything.
func isLoosePath(text string, name source.Span) bool {
	return source.HasAnySuffix(text[:name.Start], " /", "(/")
}

// isRoute reports whether the line of a name after a slash speaks of the web.
func isRoute(text string, m source.Span) bool {
	around := lineBefore(text, m.Start, longestName) + lineAfter(text, m.End, longestName/2)
	return source.ContainsAny(around, "GET ", "POST ", "PUT ", "PATCH ", "DELETE ", "URL", ".json", "页面", "路径") ||
		source.ContainsAny(strings.ToLower(around), "endpoint", " route", " page", "redirect")
}

// isTyped reports whether a name after a slash is written as something to type.
func isTyped(text string, name source.Span) bool {
	before, isMarked := strings.CutSuffix(justBefore(text, name.Start), "`/")
	hasVerb := endsWithWord(before, "run ", "use ", "invoke ", "via ", "suggest ", "then ", "with ", "see ")
	return isMarked && (hasVerb || strings.HasPrefix(text[name.End:], " ")) && !slices.Contains(systemFolders, name.Of(text)) &&
		!isRoute(text, name)
}

// endsWithArticle is true before the name in "a **read-only** skill", which says what kind of skill it is.
func endsWithArticle(before string) bool {
	before = strings.TrimRight(before, markup)
	return endsWithWord(before, "a ", "an ")
}

// isInvoked is true of "invoke the ferry-booking skill", where an unmarked word is plainly a name, and not of "the task-specific skill".
func isInvoked(text string, m mention) bool {
	before := strings.TrimSuffix(strings.ToLower(justBefore(text, m.Start)), "the ")
	isAdjective := source.ContainsAny(m.name, "-specific", "-related", "-appropriate")
	return !isAdjective && endsWithWord(before, "invoke ", "use ", "load ")
}

// offersOtherMeans reports whether the words after a name go on as in "skill or a web search", and not to another skill.
func offersOtherMeans(after string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(after, markup), " skill"), " ,("), "or ")
	return ok && !source.ContainsAny(rest, "`", "/", "*", "skill")
}

// isSample reports whether the line that leads to a block calls it something to say or print.
func isSample(text string, fence *markdown.Fence) bool {
	lead := strings.TrimSpace(justBefore(text, fence.Start))
	return source.ContainsAny(strings.ToLower(lead[strings.LastIndexByte(lead, '\n')+1:]), "example", "sample", "response", "reply", "output")
}

var (
	instances     = []string{"e.g", "ex:", "ej.", "z.b.", "such as", "like "}
	hedgesBefore  = []string{"example", "if you have", "source:", "adapted from", "inspired by", "former", "previous", " old ", "replaces", "supersede", "creating", "create a", "building a", "例", "旧"}
	systemFolders = []string{"tmp", "etc", "var", "usr", "opt", "home", "dev", "proc", "mnt", "app", "src", "data", "workspace", "root"}
	negations     = []string{"not ", "n't ", "never", " no "}
	hedges        = []string{
		"install", "available", "optional", "if present", "exists", "upstream", "external", "third-party", "built-in", "builtin", "official",
		" plugin", "marketplace", "legacy", "retired", "renamed", "deprecated", "removed", "merged", "future", "planned", "http",
		"fall back", "falls back", "fallback", "failing that",
	}
)
