package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var skillInvocation = Rule{
	ID:       "skill-invocation",
	Summary:  "Nobody can start the skill, or the model can where it was not meant to.",
	Severity: Warning,
	Edition:  2,
	Doc: "`disable-model-invocation: true` beside `user-invocable: false` shuts out both the model and the user. " +
		"Codex ignores `disable-model-invocation`, and wants a policy in `agents/openai.yaml`; Gemini CLI and OpenCode ignore it and have nothing in its place, so there it is info. " +
		"Codex and OpenCode also offer a SKILL.md that is only a template among another skill's files.",
	Engine: analysis.Rule{Check: reports(profile.Invocation, nil), Example: analysis.Example{
		Flags: "--edition 2",
		Bad:   withHeader(exampleName + exampleDescription + "disable-model-invocation: true\nuser-invocable: false\n"),
		Good:  withHeader(exampleName + exampleDescription + "disable-model-invocation: true\n"),
	}},
}
