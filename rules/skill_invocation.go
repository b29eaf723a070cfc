package rules

import (
	"path"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/invocation"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var skillInvocation = Rule{
	ID:       "skill-invocation",
	Summary:  "Nobody can start the skill, or the model can where it was not meant to.",
	Severity: Warning,
	Edition:  2,
	Doc: "`disable-model-invocation: true` beside `user-invocable: false` shuts out both the model and the user; that is info if one of the two folders before or after it does the same, since a set of such skills is there to be opened by path. " +
		"Codex ignores `disable-model-invocation`, and wants a policy in `agents/openai.yaml`; Gemini CLI and OpenCode ignore it and have nothing in its place, so there it is info. " +
		"Codex and OpenCode also offer a SKILL.md that is only a template among another skill's files.",
	Engine: analysis.Rule{Check: reports(profile.Invocation, unlessHabit), Example: analysis.Example{
		Flags: "--edition 2",
		Bad:   withHeader(exampleName + exampleDescription + "disable-model-invocation: true\nuser-invocable: false\n"),
		Good:  withHeader(exampleName + exampleDescription + "disable-model-invocation: true\n"),
	}},
}

// unlessHabit spares a skill that is shut out like one next to it. An author would notice a whole set that never starts, so something else opens them.
func unlessHabit(p *analysis.Pass, problem profile.Problem, d *analysis.Diagnostic) bool {
	if problem.Subject != invocation.UserKey {
		return true
	}
	folder := p.Skill.Folder
	for _, entry := range folder.EntriesNear(2) {
		if entry.Name() == folder.Name() {
			continue
		}
		text, _ := source.ReadFile(folder.FS, path.Join(folder.Dir, "..", entry.Name(), skill.FileName), 1) // or it is no skill
		if model, person := invocation.Starters(text); !model && !person {
			d.Severity = Info
			break
		}
	}
	return true
}
