package reference

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var (
	shellLanguages = []string{"", "bash", "bat", "cmd", "console", "fish", "powershell", "ps1", "pwsh", "sh", "shell", "terminal", "text", "zsh"}

	// What a folder's path holds when it is the skill's, and when it is some other skill's.
	ownFolderMarks   = []string{"skill_", "skill-dir", "basedir"}
	otherFolderMarks = []string{"$1", "${1", "/skills/"}
)

// readCommands notes the commands in content that change what a later path means.
func (l *layout) readCommands(text string, content source.Span, skill string) {
	hasLeft := false
	for line := range source.Lines(text, content) {
		command := strings.TrimPrefix(strings.TrimLeft(line.Of(text), " \t$>("), "export ")
		if to, ok := strings.CutPrefix(command, "cd "); ok {
			to, _, _ = strings.Cut(to, "&")
			if !hasLeft && !strings.Contains(to, skill) && !containsAny(strings.ToLower(to), ownFolderMarks) {
				l.elsewhere, hasLeft = append(l.elsewhere, source.Span{Start: line.Start, End: content.End}), true
			}
		} else if loop, ok := strings.CutPrefix(command, "for "); ok {
			name, _, _ := strings.Cut(loop, " ")
			l.movesSkillVariable = l.movesSkillVariable || isSkillVariable(name)
		} else if name, value, ok := strings.Cut(command, "="); ok && containsAny(value, otherFolderMarks) && !strings.Contains(value, skill) {
			l.movesSkillVariable = l.movesSkillVariable || isSkillVariable(name)
		}
	}
}

func isSkillVariable(name string) bool { return slices.Contains(skillVariables, variableLetters(name)) }
