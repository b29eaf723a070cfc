package claudecode

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// literalCommands finds "!`...`" after white space, which Claude Code runs, where it was not meant to.
func literalCommands(text string) (found []source.Span) {
	for _, m := range marks(text, "!`", 0) {
		command, _, closed := strings.Cut(text[m.End:], "`")
		if !closed || command == "" || m.before != "" && !source.IsBlank(m.before[len(m.before)-1:]) {
			continue
		}
		if inCodeSpan(m.before) || !looksLikeCommand(command) {
			found = append(found, m.Span)
		}
	}
	return found
}

func looksLikeCommand(command string) bool {
	switch command {
	case "command", "cmd", "shell command", "your command", "...", "…":
		return false
	}
	return profile.IsKey(command[:1], "0123456789_") || hasAnyPrefix(command, "./", "../", "/", "~", "$", `"`, "'", "[ ", "[[ ", "(", "{ ")
}

// inCodeSpan reports whether the start of a line leaves a code span open.
func inCodeSpan(before string) bool {
	opener := 0
	for {
		start := strings.IndexByte(before, '`')
		if start < 0 {
			return opener > 0
		}
		rest := strings.TrimLeft(before[start:], "`")
		switch length := len(before) - start - len(rest); opener {
		case 0:
			opener = length
		case length:
			opener = 0
		}
		before = rest
	}
}
