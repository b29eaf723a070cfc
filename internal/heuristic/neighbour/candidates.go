package neighbour

import (
	"iter"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// candidates yields the names that are written as a skill's, in order.
func candidates(text string, start int) iter.Seq2[source.Span, form] {
	return func(yield func(source.Span, form) bool) {
		listsSkills := false
		for line := range source.Lines(text, source.Span{Start: start, End: len(text)}) {
			written := line.Of(text)
			if strings.HasPrefix(written, "#") {
				listsSkills = isSkillList(written)
			}
			if !listsSkills && !strings.Contains(written, "kill") && !strings.Contains(written, "`/") && !strings.HasPrefix(written, "/") && !strings.Contains(written, "スキル") {
				continue
			}
			for at := line.Start; at < line.End; at++ {
				if c := text[at]; c < 'a' || c > 'z' || at == 0 || strings.IndexByte("`*/:$(\"", text[at-1]) < 0 {
					continue
				}
				span := wordAround(text, at)
				name := span.Of(text)
				at = span.End
				if len(name) < 3 || name != strings.ToLower(name) || strings.HasSuffix(name, "-") || strings.HasPrefix(text[span.End:], ":") {
					continue
				}
				// One word is a name only in backticks, and after a slash it is as likely a folder or a route.
				before, isCompound := text[span.Start-1:span.Start], strings.Contains(name, "-")
				isName, f := false, formOf(text, span)
				switch f {
				case labelled:
					isName = before == "`" || before == ":" || isCompound
				case command:
					isName = isCompound || before == ":"
				case inPath:
					isName = isCompound
				case marked:
					isName, f = listsSkills && opensItem(text, span), labelled
				}
				if isName && !yield(span, f) {
					return
				}
			}
		}
	}
}

func isSkillList(heading string) bool {
	if !strings.Contains(heading, "kills") {
		return false
	}
	heading = strings.ToLower(heading)
	return containsAny(heading, []string{"related", "other", "companion", "sibling", "complementary"})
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
	return containsAny(before, hedgesBefore) || containsAny(before[max(0, len(before)-20):], negations) || containsAny(before+strings.ToLower(after), hedges)
}

var (
	hedgesBefore = []string{"example", "e.g", "such as", "like ", "if you have", "former", "previous", " old ", "replaces", "supersede", "creating", "create a", "building a", "例", "旧"}
	negations    = []string{"not ", "n't ", "never", " no "}
	hedges       = []string{
		"install", "available", "optional", "if present", "exists", "upstream", "external", "third-party", "built-in", "builtin", "official",
		" plugin", "marketplace", "legacy", "retired", "renamed", "deprecated", "removed", "merged", "future", "planned", "http",
	}
)

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
