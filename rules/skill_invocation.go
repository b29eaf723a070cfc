package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var skillInvocation = Rule{
	ID:       "skill-invocation",
	Summary:  "Nobody can start the skill, or the model can where it was not meant to.",
	Severity: Warning,
	Edition:  2,
	Doc: "`disable-model-invocation: true` beside `user-invocable: false` shuts out both the model and the user; that is info if an agent or a command of its plugin gives the path of its SKILL.md. " +
		"Codex ignores `disable-model-invocation`, and wants a policy in `agents/openai.yaml`; Gemini CLI and OpenCode ignore it and have nothing in its place, so there it is info. " +
		"Codex and OpenCode also offer a SKILL.md that is only a template among another skill's files.",
	Engine: analysis.Rule{Check: reports(profile.Invocation, unlessReadByPath), Example: analysis.Example{
		Flags: "--edition 2",
		Bad:   withHeader(exampleName + exampleDescription + "disable-model-invocation: true\nuser-invocable: false\n"),
		Good:  withHeader(exampleName + exampleDescription + "disable-model-invocation: true\n"),
	}},
}

// unlessReadByPath spares a skill that is kept off both lists because its plugin's agents open the file themselves.
func unlessReadByPath(p *analysis.Pass, problem profile.Problem, d *analysis.Diagnostic) bool {
	namesIt := func(text string) bool { return strings.Contains(text, p.Skill.Folder.Name()+"/SKILL.md") }
	if problem.Subject == profile.UserKey && slices.ContainsFunc(p.Targets, func(target *profile.Profile) bool {
		return slices.ContainsFunc(target.Plugins.Readers(p.Skill.Folder), namesIt)
	}) {
		d.Severity = Info
	}
	return true
}
