package claudecode

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// substitutions returns the first place of each kind where text is replaced, run or left unfilled against its author's wish.
func substitutions(s *skill.Skill) (problems []profile.Problem) {
	root, body := s.Header.Root(), s.Body()
	text := body.Of(s.File.Text)
	inCode := func(offset int) bool { return s.Markdown().InCode(body.Start + offset) }
	if found := literalArguments(text, declaresArguments(root), inCode); len(found) > 0 {
		// $5 takes a call of six words, which is too rare to warn of. The model runs a shell command as it stands, but mostly just learns from other code.
		var sample *markdown.Fence // the last one seen, so that it is searched once
		isLikely := func(span source.Span) bool {
			fence := s.Markdown().FenceAt(body.Start + span.Start)
			before := text[max(0, span.Start-markReach):span.Start]
			isItem := source.HasAnyPrefix(strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]), "- ", "+ ") // of a list or a diff, so no command
			if text[span.End-1] >= '5' || fence != nil && (fence == sample || isItem) {
				return false
			}
			if fence == nil || isRunAsWritten(fence.Info, fence.Content.Of(s.File.Text)) {
				return true
			}
			sample = fence
			return false
		}
		likely, effect := slices.IndexFunc(found, isLikely), profile.Weakened
		if likely < 0 {
			likely, effect = 0, profile.Repaired
		}
		written, adviceFrom, silentFrom := found[likely].Of(text), 0, 0
		isCommand := func(span source.Span) bool { return isInShellCommand(s, span.Shift(body.Start)) }
		findsOwnFolder := func(span source.Span) bool {
			return span.Of(text) == "$0" && strings.HasSuffix(strings.TrimSuffix(text[:span.Start], `"`), "dirname ") && isLikely(span)
		}
		// It takes both to do harm: words after the skill's name, and a command that they garble.
		getsWords := declaresArguments(root) || strings.Contains(text, allArguments) || slices.ContainsFunc(found, findsOwnFolder)
		switch isRun := slices.ContainsFunc(found[likely:], isCommand); {
		case effect == profile.Repaired, !getsWords && !isRun:
			silentFrom = 2
		case !getsWords, !isRun:
			adviceFrom = 2
		}
		problems = append(problems, profile.Problem{
			Effect: effect, Span: found[likely].Shift(body.Start), Help: `Write \` + written + " to keep it as it is.", NewlyCaught: true, AdviceFrom: adviceFrom, SilentFrom: silentFrom,
			Message: "when the skill is called with enough words after its name, " + profile.Runtime + " will replace " + written + " with one of them" + profile.Places(len(found)),
		})
	}
	commands := commandMarks(text)
	if found := literalCommands(text, commands); len(found) > 0 {
		problems = append(problems, profile.Problem{
			Effect: profile.Weakened, Span: found[0].Shift(body.Start), Help: "Put a space between the ! and the backtick, or reword it.",
			Message: profile.Runtime + " will run the text after this ! and backtick as a command, and give up on the skill if that fails" + profile.Places(len(found)),
		})
	} else if found := sampleCommands(s, commands); len(found) > 0 {
		problems = append(problems, profile.Problem{
			Effect: profile.Repaired, Span: found[0].Shift(body.Start), NewlyCaught: true, Help: "Put a space between the ! and the backtick, or move the example to a reference file.",
			Message: "a code block does not keep " + profile.Runtime + " from running the command after this ! and backtick when the skill loads" + profile.Places(len(found)),
		})
	} else if span, blank := unfilledCommand(commands); blank != "" {
		problems = append(problems, profile.Problem{
			Effect: profile.Weakened, Span: span.Shift(body.Start), Edition: 2, Help: "Remove the !, so that the model fills the command in and runs it.",
			Message: profile.Runtime + " will run this command when the skill loads, with the placeholder " + blank + " still in it, and give up on the skill when that fails",
		})
	} else if span, found := unapprovedCommand(s, commands); found {
		problems = append(problems, profile.Problem{
			Effect: profile.Repaired, Span: span.Shift(body.Start), Edition: 2,
			Message: "allowed-tools does not cover this command, and " + profile.Runtime + " will not ask for approval as a skill loads, so the skill fails unless the user's settings or mode allow it",
			Help:    "Add a Bash(…) rule for it to allowed-tools, with any $(…) moved into a script. Or remove the !, so that the model runs it.",
		})
	}
	if span, found := argumentsInSample(s); found {
		problems = append(problems, profile.Problem{
			Effect: profile.Repaired, Span: span, Edition: 2, Help: `Write \` + allArguments + ", or move the sample to a reference file.",
			Message: profile.Runtime + " will replace " + allArguments + " even in this sample of another skill or command, so the model will not see it",
		})
	}
	if span, found := folderInHook(root.Get("hooks"), s.File.Text); found {
		problems = append(problems, profile.Problem{
			Effect: profile.Weakened, Span: span, Edition: 2,
			Message: profile.Runtime + " will not fill in the skill's folder in a hook's command, so this path leads nowhere",
			Help:    rootForHooks,
		})
	}
	return append(problems, unrootedScripts(s, commands)...)
}

const (
	allArguments = "$ARGUMENTS"
	rootForHooks = "Start the path with " + rootVariable + " in a plugin, and otherwise with $CLAUDE_PROJECT_DIR."
)

// argumentsInSample finds the first that is in a block with the frontmatter of a skill or a command.
func argumentsInSample(s *skill.Skill) (source.Span, bool) {
	if !strings.Contains(s.File.Text, allArguments) {
		return source.Span{}, false
	}
	for _, fence := range s.Markdown().Fences {
		code := fence.Content.Of(s.File.Text)
		if !strings.HasPrefix(code, skill.Marker) || !source.ContainsAny(skill.HeaderText(code), "\ndescription:", "\nargument-hint:", "\nallowed-tools:") {
			continue
		}
		if at := strings.Index(code, allArguments); at > 0 && code[at-1] != '\\' {
			return source.Span{Start: at, End: at + len(allArguments)}.Shift(fence.Content.Start), true
		}
	}
	return source.Span{}, false
}

// isInShellCommand reports whether a span of SKILL.md is in code that a shell runs. Code that names no language must look the part.
func isInShellCommand(s *skill.Skill, span source.Span) bool {
	m := markAt(s.File.Text, span)
	if !s.Markdown().InCode(span.Start) || m.isPrice(true) {
		return false
	}
	fence := s.Markdown().FenceAt(span.Start)
	return fence != nil && fence.Info != "" && fence.Info != "text" || source.ContainsAny(m.before, "awk ", "sed ", "perl ", "$(") || strings.HasSuffix(m.before, `"`) || strings.HasSuffix(m.before, "=")
}

// isRunAsWritten is true for a fence of shell commands, and false for other languages and for the listing of a script or a function.
func isRunAsWritten(info, code string) bool {
	language, _, _ := strings.Cut(strings.ToLower(info), " ")
	return slices.Contains([]string{"", "!", "bash", "sh", "shell", "zsh", "console", "awk", "text"}, language) && !source.ContainsAny(code, "#!/", "() {", "(){")
}

func folderInHook(hooks *yamldoc.Node, text string) (span source.Span, found bool) {
	hooks.Walk(func(node *yamldoc.Node) bool {
		if command := node.Get("command"); command != nil && !found {
			for _, variable := range []string{folderVariable, "$CLAUDE_SKILL_DIR"} {
				if at := strings.Index(command.Of(text), variable); at >= 0 {
					span, found = source.Span{Start: at, End: at + len(variable)}.Shift(command.Start), true
				}
			}
		}
		return !found
	})
	return span, found
}

const markReach = 240

// mark is a piece of the body, with the text around it on its line.
type mark struct {
	source.Span
	before, after string
}

// marks returns each place where text has the needle, widened by extra bytes. The text around it is bounded, since a line may be huge.
func marks(text, needle string, extra int) (found []mark) {
	for end := 0; ; {
		at := strings.Index(text[end:], needle)
		if at < 0 || end+at+len(needle)+extra > len(text) {
			return found
		}
		start := end + at
		end = start + len(needle)
		found = append(found, markAt(text, source.Span{Start: start, End: end + extra}))
	}
}

func markAt(text string, span source.Span) mark {
	before := text[max(0, span.Start-markReach):span.Start]
	after, _, _ := strings.Cut(text[span.End:min(len(text), span.End+markReach)], "\n")
	return mark{span, before[strings.LastIndexByte(before, '\n')+1:], after}
}

// literalArguments finds $0 to $9 where they were not meant as arguments. A higher number needs a call of so many words that it is let be.
// takesArguments says that the frontmatter declares or hints at arguments.
func literalArguments(text string, takesArguments bool, inCode func(offset int) bool) []source.Span {
	var literal, positional []source.Span
	for _, m := range marks(text, "$", 1) {
		digit := text[m.End-1]
		if !isDigit(digit) || m.isSpared() {
			continue
		}
		switch code := inCode(m.Start); {
		case code && m.isRemark():
		case code && m.isAssigned():
			takesArguments = true
		case m.isPrice(code), strings.Count(m.awkProgram(), "'")%2 == 1, strings.Contains(m.awkProgram(), "{"):
			literal = append(literal, m.Span)
		case code && (!scan.InCodeSpan(m.before) || source.ContainsAny(m.before, " WHERE ", " VALUES", ".replace(", "sed ")):
			positional = append(positional, m.Span)
		case !code && !takesArguments && (digit > '1' || m.followsPriceWord()):
			literal = append(literal, m.Span) // nobody uses a third argument before an earlier one
		default:
			takesArguments = true // prose that uses an argument shows that the author knows of them
		}
	}
	if !takesArguments {
		literal = append(literal, positional...)
		slices.SortFunc(literal, func(a, b source.Span) int { return a.Start - b.Start })
	}
	return literal
}

// isSpared reports whether Claude Code leaves the dollar and digit alone, even when there is such an argument.
func (m mark) isSpared() bool {
	program := m.awkProgram()
	switch {
	case strings.HasSuffix(m.before, `\`) && !strings.HasSuffix(m.before, `\\`), m.before != "" && profile.IsKey(m.before[len(m.before)-1:], ""):
		return true
	case m.after != "" && profile.IsKey(m.after[:1], "0123456789_"), len(m.after) > 1 && strings.ContainsAny(m.after[:1], ".,") && isDigit(m.after[1]):
		return true
	}
	return strings.Count(program, "'")%2 == 1 && strings.Count(program, "{") > strings.Count(program, "}")
}

// isRemark reports whether code does the same whatever replaces the mark: it is in a comment, or names the program in a usage line.
func (m mark) isRemark() bool {
	code, _, isComment := strings.Cut(" "+m.before, " # ")
	isComment = isComment && strings.Count(code, `"`)%2 == 0 && strings.Count(code, "'")%2 == 0
	return isComment && !m.isPrice(true) || strings.HasSuffix(strings.ToLower(m.before), "usage: ") || strings.Count(m.before, `"`)%2 == 1 && source.HasAnyPrefix(m.after, " <", " [")
}

// isAssigned reports whether a line only gives the argument a name, as CITY="$1" does. It then gets the word that the skill is called with, as was meant.
func (m mark) isAssigned() bool {
	name, ok := strings.CutSuffix(strings.TrimSuffix(strings.TrimSpace(m.before), `"`), "=")
	return ok && name != "" && name == strings.ToUpper(name) && profile.IsKey(name, "_")
}

// awkProgram returns what lies between the word awk and the mark, if the program has not ended by then.
func (m mark) awkProgram() string {
	_, program, _ := strings.Cut(m.before, "awk ")
	if strings.Count(program, "'")%2 == 0 && strings.Count(program, `"`)%2 == 0 || strings.Count(program, "'") >= 2 && strings.Count(program, "'")%2 == 0 {
		return ""
	}
	return program
}

func (m mark) isPrice(inCode bool) bool {
	after := strings.ToLower(m.after)
	unit := strings.TrimLeft(after, "+/ ")
	switch unit[:len(unit)-len(strings.TrimLeft(unit, "abcdefghijklmnopqrstuvwxyz"))] {
	case "per", "each", "usd", "million", "billion", "mo", "month", "yr", "year", "hr", "hour", "day", "seat", "gb", "fee":
		return true
	}
	upTo := strings.TrimLeft(after, "-–$")
	return !inCode && (source.HasAnyPrefix(after, " a month", " a week", " a day", " a year", " an hour") ||
		source.HasAnyPrefix(after, "-", "–") && upTo != "" && isDigit(upTo[0]) ||
		strings.HasSuffix(m.before, "costs ") || strings.HasSuffix(m.before, "worth "))
}

func (m mark) followsPriceWord() bool {
	words := strings.Fields(strings.ToLower(strings.TrimRight(m.before, " *:~")))
	return len(words) > 0 && slices.Contains([]string{
		"cost", "price", "priced", "pay", "pays", "spend", "charge", "charges", "fee", "budget", "tip",
		"only", "under", "over", "than", "least", "most", "nearest",
	}, strings.TrimLeft(words[len(words)-1], `*("`))
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
