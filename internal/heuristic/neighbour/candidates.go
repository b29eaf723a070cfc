package neighbour

import (
	"iter"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// mention is a name that is written as a skill's, a command's or an agent's.
type mention struct {
	source.Span
	name, prefix string
	form         form
}

func (m mention) noun() string {
	switch m.form {
	case command:
		return "command"
	case agent:
		return "agent"
	}
	return "skill"
}

// candidates yields the mentions in order.
func candidates(text string, start int, withAgents bool) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for line, item := range linesWithSigns(text, start, withAgents) {
			for at := line.Start; at < line.End; at++ {
				// A name has a hyphen or an underscore in it, or a backtick or a colon before it.
				if c := text[at]; c == '`' || c == ':' {
					at++
				} else if c != '-' && c != '_' {
					continue
				}
				span := wordAround(text, at)
				if at = max(at, span.End) - 1; span.Start == span.End || span.Start == 0 || text[span.Start] < 'a' || text[span.Start] > 'z' {
					continue
				}
				if f, ok := nameForm(text, span, item); ok {
					prefix := strings.TrimSuffix(namespaceBefore(text[max(0, span.Start-longestName):span.Start]), ":")
					if !yield(mention{span, span.Of(text), prefix, f}) {
						return
					}
				}
			}
		}
	}
}

// sign is a string by which a line shows that it may hold a mention, if the text around it fits.
type sign struct {
	text string
	fits func(before, after string) bool
}

// signs has the one for agents last, so that it can be left off.
var signs = [...]sign{
	{text: "kill"}, {text: "スキル"}, {text: "Related"},
	{"/", func(before, _ string) bool { return strings.HasSuffix(before, "`") || strings.HasSuffix(before, "\n") }},
	{":", func(before, after string) bool {
		return after != "" && 'a' <= after[0] && after[0] <= 'z' && before != "" && isNameByte(before[len(before)-1]) || strings.HasSuffix(before, "SKILL")
	}},
	{"gent", func(before, after string) bool {
		return source.HasAnyPrefix(after, ":", "**:") || strings.HasSuffix(before, " A") || strings.HasSuffix(before, "` a") || strings.HasSuffix(before, "suba") || strings.HasSuffix(before, "sub-a")
	}},
}

// next returns the first place from at on where the sign stands, or the length of text.
func (s sign) next(text string, at int) int {
	for {
		i := strings.Index(text[at:], s.text)
		if i < 0 {
			return len(text)
		}
		if at += i; s.fits == nil || s.fits(text[:at], text[at+len(s.text):]) {
			return at
		}
		at += len(s.text)
	}
}

// linesWithSigns yields the lines that may name a skill, each with the form of a name that opens it as an item of a list.
// Searching the whole text for each sign is several times quicker than searching each line.
func linesWithSigns(text string, start int, withAgents bool) iter.Seq2[source.Line, form] {
	return func(yield func(source.Line, form) bool) {
		var next [len(signs)]int
		if !withAgents {
			next[len(signs)-1] = len(text)
		}
		for at := start; at < len(text); {
			for i := range signs {
				if next[i] <= at {
					next[i] = signs[i].next(text, at)
				}
			}
			first := slices.Min(next[:])
			if first == len(text) {
				return
			}
			line := source.LineAt(text, first)
			if at = max(line.End, first+1); !yield(line, plainWord) {
				return
			}
			if f := itemsUnder(line.Of(text)); f != plainWord {
				section, _, _ := strings.Cut(text[at:], "\n#")
				for item := range source.Lines(text, source.Span{Start: at, End: at + len(section)}) {
					if !yield(item, f) {
						return
					}
				}
				at += len(section)
			}
		}
	}
}

// nameForm asks more of a single word, which is a name only in backticks, and after a slash is as likely a folder or a route.
func nameForm(text string, span source.Span, item form) (form, bool) {
	name, before := span.Of(text), text[span.Start-1]
	isCompound := strings.Contains(name, "-") || before == '/' && strings.Contains(name, "_")
	if !isCompound && before != '`' && before != ':' || len(name) < 3 || name != strings.ToLower(name) || strings.HasSuffix(name, "-") ||
		source.HasAnyPrefix(text[span.End:], ":", "(", "*`", "[", "=") || strings.IndexByte(" `*/:$(\"'", before) < 0 {
		return plainWord, false
	}
	f := formOf(text, span)
	if f == marked {
		return item, item != plainWord && opensItem(text, span)
	}
	return f, f != plainWord && (f != prefixed || isCompound) // plugin:some_name is a server's tool
}

// itemsUnder returns the form of the names that are listed under a line, if it is the heading of such a list.
func itemsUnder(line string) form {
	if !strings.HasPrefix(line, "##") {
		return plainWord
	}
	switch heading := strings.ToLower(strings.TrimSpace(line)); {
	case strings.HasSuffix(heading, "related"), strings.Contains(heading, "skills"):
		return listed
	case strings.HasSuffix(heading, "agents"):
		return agent
	}
	return plainWord
}

func opensItem(text string, span source.Span) bool {
	before := text[max(0, span.Start-longestName):span.Start]
	return strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], " -+*`|") == ""
}

// opensHeading is true of "## /name", where a skill defines a command of its own.
func opensHeading(text string, span source.Span) bool {
	before := text[max(0, span.Start-longestName):span.Start]
	return strings.HasSuffix(strings.TrimRight(before, "/$"+markup), "## ")
}

// isHedged reports whether the name's sentence does not count on the skill's being there.
func isHedged(text string, span source.Span) bool {
	before, after := text[max(0, span.Start-longestName):span.Start], text[span.End:min(len(text), span.End+longestName/2)]
	before = before[max(strings.LastIndexByte(before, '\n'), strings.LastIndex(strings.ReplaceAll(before, "e.g. ", "e.g, "), ". "))+1:]
	after, _, _ = strings.Cut(after, "\n")
	after, _, _ = strings.Cut(after, ". ")
	before = strings.ToLower(before)
	return isHistory(text, span) || source.ContainsAny(before, hedgesBefore...) || source.ContainsAny(before[max(0, len(before)-20):], negations...) || source.ContainsAny(before+strings.ToLower(after), hedges...) || offersOtherMeans(after)
}

// isHistory reports whether the name's sentence, however long, tells of what once was or never came to be.
func isHistory(text string, span source.Span) bool {
	const reach = 300
	before, after := text[max(0, span.Start-reach):span.Start], text[span.End:min(len(text), span.End+reach)]
	before = strings.ToLower(before[max(strings.LastIndexByte(before, '\n'), strings.LastIndex(before, ". "))+1:])
	after, _, _ = strings.Cut(after, "\n")
	after, _, _ = strings.Cut(after, ". ")
	lead := strings.TrimSuffix(before[:strings.LastIndexByte(before, ' ')+1], "the ")
	return endsWithWord(lead, "was ") || source.ContainsAny(before, "formerly", "rejected:", "deferred:", "planned:", "proposed:") ||
		source.ContainsAny(strings.ToLower(strings.ReplaceAll(after, "*", "")), "is deferred", "was rejected", "is planned", "is proposed", "not yet", "no longer")
}

// isOrdered reports whether the words before a name on its line tell someone to call it.
func isOrdered(text string, m mention) bool {
	before := text[max(0, m.Start-longestName):m.Start]
	before = strings.ToLower(before[strings.LastIndexByte(before, '\n')+1:])
	return m.form == agent || source.ContainsAny(before, "run ", "use ", "invoke ", "call ")
}

// isPointedAt is true of "see the `ferry-booking` skill" and "Skill: `ferry-booking`".
func isPointedAt(text string, m mention) bool {
	before := strings.TrimSuffix(strings.TrimRight(strings.ToLower(text[max(0, m.Start-longestName):m.Start]), markup), "the ")
	return slices.ContainsFunc([]string{"see ", "load ", "to ", "skill: ", "skill("}, func(word string) bool { return endsWithWord(before, word) })
}

// isRun is true of "run `/book-ferry`" and "the `/book-ferry` slash command", which are no routes.
func isRun(text string, m mention) bool {
	before, isCommand := strings.CutSuffix(strings.ToLower(text[max(0, m.Start-longestName):m.Start]), "`/")
	before = strings.TrimSuffix(before, "the ")
	return isCommand && (endsWithWord(before, "run ") || endsWithWord(before, "invoke ") || source.HasAnyPrefix(text[m.End:], "` slash command", "` command"))
}

// isInvoked is true of "invoke the ferry-booking skill", where an unmarked word is plainly a name, and not of "the task-specific skill".
func isInvoked(text string, m mention) bool {
	before := strings.TrimSuffix(strings.ToLower(text[max(0, m.Start-longestName):m.Start]), "the ")
	isAdjective := source.ContainsAny(m.name, "-specific", "-related", "-appropriate")
	return !isAdjective && (endsWithWord(before, "invoke ") || endsWithWord(before, "use ") || endsWithWord(before, "load "))
}

// offersOtherMeans reports whether the words after a name go on as in "skill or a web search", and not to another skill.
func offersOtherMeans(after string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(after, markup), " skill"), " ,("), "or ")
	return ok && !source.ContainsAny(rest, "`", "/", "*", "skill")
}

// isSample reports whether the line that leads to a block calls it something to say or print.
func isSample(text string, fence *markdown.Fence) bool {
	lead := strings.TrimSpace(text[max(0, fence.Start-longestName):fence.Start])
	return source.ContainsAny(strings.ToLower(lead[strings.LastIndexByte(lead, '\n')+1:]), "example", "sample", "response", "reply", "output")
}

var (
	hedgesBefore = []string{"example", "e.g", "ex:", "ej.", "z.b.", "such as", "like ", "if you have", "former", "previous", " old ", "replaces", "supersede", "creating", "create a", "building a", "例", "旧"}
	negations    = []string{"not ", "n't ", "never", " no "}
	hedges       = []string{
		"install", "available", "optional", "if present", "exists", "upstream", "external", "third-party", "built-in", "builtin", "official",
		" plugin", "marketplace", "legacy", "retired", "renamed", "deprecated", "removed", "merged", "future", "planned", "http",
		"fall back", "falls back", "fallback", "failing that",
	}
)
