package neighbour

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

// written returns the name with its prefix.
func (m mention) written(text string) string {
	return text[m.Start-len(m.prefix)-min(len(m.prefix), 1) : m.End]
}

// isShortCommand is true of `/word`, which is as often a folder or a route.
func (m mention) isShortCommand() bool {
	return m.form == command && m.prefix == "" && !strings.ContainsAny(m.name, "-_")
}

// candidates yields the mentions in order.
func candidates(text string, withAgents bool) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for line, item := range linesWithSigns(text, withAgents) {
			for at := line.Start; at < line.End; at++ {
				// A name has a hyphen or an underscore in it, or a backtick or a colon before it.
				if c := text[at]; c == '`' || c == ':' {
					if at++; c == '`' && strings.HasPrefix(text[at:], "/") {
						at++
					}
				} else if c != '-' && c != '_' {
					continue
				}
				span := wordAround(text, at)
				if at = max(at, span.End) - 1; span.Start == span.End || span.Start == 0 || !isSmall(text[span.Start]) {
					continue
				}
				if f, ok := nameForm(text, span, item); ok {
					prefix := strings.TrimSuffix(namespaceBefore(justBefore(text, span.Start)), ":")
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
	{text: "kill"}, {text: "スキル"}, {text: "스킬"}, {text: "技能"}, {text: "Related"},
	{"/", func(before, after string) bool {
		return source.HasAnySuffix(before, "`", "\n") || source.HasAnySuffix(before, " ", "(") && after != "" && isLowerNameByte(after[0])
	}},
	{"$", func(before, after string) bool { // as Codex calls a skill
		return source.HasAnySuffix(before, "`", " ") && !strings.HasSuffix(before, ": ") && after != "" && isSmall(after[0]) && strings.Contains(wordAround(after, 0).Of(after), "-")
	}},
	{":", func(before, after string) bool {
		return after != "" && isSmall(after[0]) && before != "" && isNameByte(before[len(before)-1]) || strings.HasSuffix(before, "SKILL")
	}},
	{"gent", func(before, after string) bool {
		return source.HasAnyPrefix(after, ":", "**:") || source.HasAnySuffix(before, " A", "` a", "* a", "suba", "sub-a")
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
func linesWithSigns(text string, withAgents bool) iter.Seq2[source.Line, form] {
	return func(yield func(source.Line, form) bool) {
		var next [len(signs)]int
		if !withAgents {
			next[len(signs)-1] = len(text)
		}
		for at := 0; at < len(text); {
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
	isCompound := strings.Contains(name, "-") || before == '/' && strings.Contains(name, "_") && !strings.HasSuffix(text[:span.Start], " /") // not a program's switch
	if strings.HasSuffix(text[:span.Start], "](/") {
		return plainWord, false // a link
	}
	if after, _ := utf8.DecodeRuneInString(text[span.End:]); unicode.Is(unicode.Latin, after) || after == '+' {
		return plainWord, false // the word goes on in characters that few names have
	}
	isSpeltAsName := len(name) >= 3 && name == strings.ToLower(name) && !strings.HasSuffix(name, "-")
	standsAlone := strings.IndexByte(" `*/:$(\"'", before) >= 0 && !source.HasAnyPrefix(text[span.End:], ":", "(", "*`", "[", "=")
	if !isSpeltAsName || !standsAlone || !isCompound && !source.HasAnySuffix(text[:span.Start], "`", ":", "`/") {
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
	return strings.Trim(lineBefore(text, span.Start, longestName), " -+*`|") == ""
}

// opensHeading is true of "## /name", where a skill defines a command of its own.
func opensHeading(text string, span source.Span) bool {
	return strings.HasSuffix(strings.TrimRight(justBefore(text, span.Start), "/$"+markup), "## ")
}
