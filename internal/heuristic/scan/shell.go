package scan

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// shellCommand is one simple command, read loosely from Markdown that may run on into prose.
type shellCommand struct {
	words     []string // without their quotes
	end       int      // of the last word
	separator string   // "|", `\|`, "&&", ";", a line end, or "" when nothing can follow
	next      int      // where the following command, or other text, starts
}

func readCommand(text string, i int) shellCommand {
	command := shellCommand{end: i}
	for {
		i = blanks.end(text, i)
		rest := text[i:]
		if source.HasAnyPrefix(rest, "\\\n", "\\\r\n") {
			i = whitespace.end(text, i+1)
			continue
		}
		for _, separator := range []string{"||", "|", `\|`, "&&", ";", "\n", "\r\n"} {
			if strings.HasPrefix(rest, separator) {
				command.separator, command.next = separator, commandStart(text, i+len(separator))
				return command
			}
		}
		end := shellWordEnd(text, i)
		// A word that starts with no space before it is the quote that closes the whole command.
		if end == i || text[i] == '#' || i == command.end && len(command.words) > 0 {
			command.next = i
			return command
		}
		command.words = append(command.words, strings.Trim(text[i:end], `"'`))
		command.end, i = end, end
	}
}

func commandStart(text string, i int) int {
	i = whitespace.end(text, i)
	if source.HasAnyPrefix(text[i:], "\\\n", "\\\r\n") {
		return whitespace.end(text, i+1)
	}
	return i
}

var afterString = setOf(" \t\r\n,)]`")

// shellWordEnd never passes a line end or a backtick, so that a stray quote does little harm.
func shellWordEnd(text string, start int) int {
	var quote byte
	depth := 0
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n', c == '\r', c == '`':
			return i
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"', c == '\'':
			if i > start && text[i-1] != '=' && (i+1 == len(text) || afterString[text[i+1]]) {
				return i // closes a string that holds the whole command
			}
			quote = c
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case depth > 0:
		case c == ')', c == ' ', c == '\t', c == '|', c == ';', source.HasAnyPrefix(text[i:], "&&", `\|`, "\\\n", "\\\r"), c >= utf8.RuneSelf && EndsClause(text[i:]):
			return i
		}
	}
	return len(text)
}

// EndsClause reports whether text starts with Chinese or Japanese punctuation, which has no space around it.
func EndsClause(text string) bool {
	return source.HasAnyPrefix(text, "，", "。", "；", "、", "（", "）")
}

// program returns the command's name and arguments, past sudo, env and assignments.
func (c shellCommand) program() (name string, arguments []string) {
	for i, word := range c.words {
		isUser := i > 0 && c.words[i-1] == "-u"
		if name = programName(word); name != "sudo" && name != "env" && !isUser &&
			!strings.HasPrefix(word, "-") && !strings.Contains(word, "=") {
			return name, c.words[i+1:]
		}
	}
	return "", nil
}

// programName turns "/usr/bin/python3.12" into "python".
func programName(word string) string {
	name := strings.TrimSuffix(strings.ToLower(path.Base(word)), ".exe")
	return strings.TrimRight(name, digitChars+".,:\"'*")
}

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh", "ash", "fish", "$shell"}, name)
}

func isInterpreter(name string) bool {
	return isShell(name) || slices.Contains([]string{
		"python", "node", "ruby", "perl", "php", "pwsh", "powershell", "iex", "invoke-expression",
	}, name)
}

// runsInput reports whether the command runs its standard input as a program.
func (c shellCommand) runsInput() bool {
	name, arguments := c.program()
	if !isInterpreter(name) || slices.ContainsFunc(arguments, func(word string) bool { return strings.HasPrefix(word, "<<") }) {
		return false
	}
	for i, argument := range arguments {
		isFlag := strings.HasPrefix(argument, "-")
		switch {
		case argument == "-", argument == "--", argument == "/dev/stdin", isFlag && isShell(name) && strings.HasSuffix(argument, "s"):
			return true
		case isFlag && isShell(name):
			if !strings.HasPrefix(argument, "--") && strings.ContainsAny(argument, "cn") {
				return false
			}
		case isFlag:
			// Most options name other code to run: -c, -m, -e, -pe.
			return slices.Contains(arguments[i:], "-") && !slices.Contains(arguments, "-m")
		default:
			// A script's name, or else a redirection or the rest of a sentence.
			return strings.Contains(argument, ">") || !strings.ContainsAny(strings.TrimRight(argument, "."), "./$")
		}
	}
	return true
}
