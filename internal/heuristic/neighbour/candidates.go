package neighbour

import (
	"iter"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// candidates yields the names that are written as a skill's, in order.
func candidates(text string, start int) iter.Seq2[source.Span, form] {
	return func(yield func(source.Span, form) bool) {
		for line, listsSkills := range linesWithSigns(text, start) {
			for at := max(line.Start, 1); at < line.End; at++ {
				if c := text[at]; c < 'a' || c > 'z' || isNameByte(text[at-1]) {
					continue
				}
				span := wordAround(text, at)
				at = span.End
				if f, ok := nameForm(text, span, listsSkills); ok && !yield(span, f) {
					return
				}
			}
		}
	}
}

// linesWithSigns yields the lines that may name a skill, and whether each is in a list of skills.
// Searching the whole text for each sign is several times quicker than searching each line.
func linesWithSigns(text string, start int) iter.Seq2[source.Line, bool] {
	return func(yield func(source.Line, bool) bool) {
		next := [...]int{-1, -1, -1, -1}
		for at := start; at < len(text); {
			for i, sign := range [...]string{"kill", "KILL:", "スキル"} {
				if next[i] < at {
					before, _, _ := strings.Cut(text[at:], sign)
					next[i] = at + len(before)
				}
			}
			if next[3] < at {
				next[3] = nextSlashCommand(text, at)
			}
			sign := slices.Min(next[:])
			if sign == len(text) {
				return
			}
			line := source.LineAt(text, sign+1)
			if at = max(line.End, sign+1); !yield(line, false) {
				return
			}
			if text[line.Start] == '#' && isSkillList(line.Of(text)) {
				section, _, _ := strings.Cut(text[at:], "\n#")
				for item := range source.Lines(text, source.Span{Start: at, End: at + len(section)}) {
					if !yield(item, true) {
						return
					}
				}
				at += len(section)
			}
		}
	}
}

// nextSlashCommand returns the first backtick or line end from at on that a slash follows, or the length of text.
func nextSlashCommand(text string, at int) int {
	for at < len(text) {
		i := strings.IndexByte(text[at+1:], '/')
		if i < 0 {
			break
		}
		if at += i; text[at] == '`' || text[at] == '\n' {
			return at
		}
		at++
	}
	return len(text)
}

// nameForm asks more of a single word, which is a name only in backticks, and after a slash is as likely a folder or a route.
func nameForm(text string, span source.Span, listsSkills bool) (form, bool) {
	name, before := span.Of(text), text[span.Start-1]
	isCompound := strings.Contains(name, "-")
	if !isCompound && before != '`' && before != ':' || len(name) < 3 || name != strings.ToLower(name) || strings.HasSuffix(name, "-") ||
		strings.HasPrefix(text[span.End:], ":") || strings.IndexByte(" `*/:$(\"", before) < 0 {
		return plainWord, false
	}
	f := formOf(text, span)
	if f == marked {
		return labelled, listsSkills && opensItem(text, span)
	}
	return f, f != plainWord
}

func isSkillList(heading string) bool {
	if !strings.Contains(heading, "kills") {
		return false
	}
	heading = strings.ToLower(heading)
	return source.ContainsAny(heading, "related", "other", "companion", "sibling", "complementary")
}

func opensItem(text string, span source.Span) bool {
	before := text[max(0, span.Start-longestName):span.Start]
	return strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], " -+*`|") == ""
}

// isHedged reports whether the name's sentence does not count on the skill's being there.
func isHedged(text string, span source.Span) bool {
	before, after := text[max(0, span.Start-longestName):span.Start], text[span.End:min(len(text), span.End+longestName/2)]
	before = before[max(strings.LastIndexByte(before, '\n'), strings.LastIndex(strings.ReplaceAll(before, "e.g. ", "e.g, "), ". "))+1:]
	after, _, _ = strings.Cut(after, "\n")
	after, _, _ = strings.Cut(after, ". ")
	before = strings.ToLower(before)
	return source.ContainsAny(before, hedgesBefore...) || source.ContainsAny(before[max(0, len(before)-20):], negations...) || source.ContainsAny(before+strings.ToLower(after), hedges...) || offersOtherMeans(after)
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
	hedgesBefore = []string{"example", "e.g", "such as", "like ", "if you have", "former", "previous", " old ", "replaces", "supersede", "creating", "create a", "building a", "例", "旧"}
	negations    = []string{"not ", "n't ", "never", " no "}
	hedges       = []string{
		"install", "available", "optional", "if present", "exists", "upstream", "external", "third-party", "built-in", "builtin", "official",
		" plugin", "marketplace", "legacy", "retired", "renamed", "deprecated", "removed", "merged", "future", "planned", "http",
		"fall back", "falls back", "fallback", "failing that",
	}
)
