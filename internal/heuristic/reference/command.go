package reference

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// launchers start the program that follows them, as the shell itself would.
var launchers = []string{"!", "$", "do", "elif", "else", "env", "exec", "if", "nohup", "sudo", "then", "time", "timeout", "until", "while", "xargs"}

// isCommand reports whether the path is the program of a shell command: in a block, or in a code span that the model is told to run.
func (d *document) isCommand(span source.Span) bool {
	text, written := d.file.Text, span.Of(d.file.Text)
	if !mayBeProgram(written) {
		return false
	}
	before := strings.TrimSuffix(text[max(0, span.Start-lookBehind):span.Start], `"`)
	if lead, ok := strings.CutSuffix(before, "`"); ok {
		// Told to "run `x.py`", a model adds the interpreter; given a whole command, it does not.
		isWhole := strings.HasPrefix(text[span.End:], " ") || strings.HasPrefix(written, "./") || extension(written) == "sh"
		lead = strings.TrimRight(strings.ToLower(lead), " :*")
		return isWhole && (strings.HasSuffix(lead, "run") || strings.HasSuffix(lead, "execute") || strings.HasSuffix(lead, "!"))
	}
	before = strings.TrimRight(before, " \t$")
	startsLine := strings.HasSuffix(before, "\n") && !strings.HasSuffix(strings.TrimRight(before, "\r\n"), `\`)
	if !startsLine && !strings.HasSuffix(before, "&&") && !strings.HasSuffix(before, "$(") && !strings.HasSuffix(before, " |") {
		return false
	}
	// A block with no language is as often a list of files.
	fence := d.parsed().FenceAt(span.Start)
	return fence != nil && isShell(fence) && (fence.Info != "" && fence.Info != "text" || strings.HasPrefix(written, "./"))
}

// isLaunched reports whether a shell would start the path where isCommand does not see it:
// later in a line of code, or in an indented block or a code span that holds a whole command.
func (d *document) isLaunched(span source.Span) bool {
	text, written := d.file.Text, span.Of(d.file.Text)
	before := d.lineBefore(span)
	line := strings.TrimSuffix(before, `"`)
	if !mayBeProgram(written) || len(line) >= lookBehind-1 {
		return false
	}
	isInSpan := strings.Count(line, "`")%2 == 1
	if isInSpan {
		line = line[strings.LastIndexByte(line, '`')+1:]
	}
	if !endsBeforeProgram(line) || !d.parsed().InCode(span.Start) {
		return false
	}
	isFirst := strings.Trim(line, " \t$") == ""
	if fence := d.doc.FenceAt(span.Start); fence != nil {
		isContinued := strings.HasSuffix(strings.TrimRight(text[:span.Start-len(before)], "\r\n"), `\`)
		return !isFirst && !isContinued && !isInSpan && isShell(fence) && fence.Info != "" && fence.Info != "text"
	}
	// A bare path with options is often short for the command with its interpreter.
	isSpeltOut := source.HasAnyPrefix(written, "./", "$", "{")
	rest := strings.TrimPrefix(text[span.End:], `"`)
	hasArguments := source.HasAnyPrefix(rest, " -", " <", ` "`, " $", " [") && !source.HasAnyPrefix(rest, " - ", " -- ", " ->", " <-") // else a remark follows
	said := d.senseOf(span)
	return isSpeltOut && !said.has(unmeant) && (hasArguments || isInSpan && said.has(run) && (written[0] == '.' || extension(written) == "sh"))
}

func mayBeProgram(name string) bool { return extension(name) == "" || isScript(name) }

// endsBeforeProgram reports whether the next word of a line of shell is the name of a program.
func endsBeforeProgram(line string) bool {
	start := 0
	for _, separator := range []string{"; ", "&& ", "| ", "$("} {
		if at := strings.LastIndex(line, separator); at >= 0 {
			start = max(start, at+len(separator))
		}
	}
	earlier, words := line[:start], line[start:]
	if strings.Contains(earlier, "#") || strings.Count(earlier, `"`)%2 == 1 || strings.Count(earlier, "'")%2 == 1 || words != "" && !strings.HasSuffix(words, " ") {
		return false
	}
	return !slices.ContainsFunc(strings.Fields(words), func(word string) bool {
		name, value, isSetting := strings.Cut(word, "=")
		isSetting = isSetting && name == strings.ToUpper(name) && !strings.ContainsAny(value, "('") && strings.Count(value, `"`)%2 == 0
		isDuration := strings.Contains(words, "timeout ") && '0' <= word[0] && word[0] <= '9'
		return !isSetting && !isDuration && !slices.Contains(launchers, word)
	})
}

// isGivenInterpreter is true of "run `x.sh` with bash". With a capital, Bash is the model's tool.
func (d *document) isGivenInterpreter(span source.Span) bool {
	words := wordsOf(firstSentence(d.lineAfter(span)))
	at := slices.IndexFunc(words, func(word string) bool { return IsInterpreter(word) && word != "Bash" })
	return at > 0 && oneOf([]string{"with", "using", "via", "through"}, words[at-1])
}
