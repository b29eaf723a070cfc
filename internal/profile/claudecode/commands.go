package claudecode

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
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
		if scan.InCodeSpan(m.before) || !looksLikeCommand(command) {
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
	return profile.IsKey(command[:1], "0123456789_") || source.HasAnyPrefix(command, "./", "../", "/", ".claude/", "~", "$", `"`, "'", "[ ", "[[ ", "(", "{ ")
}
