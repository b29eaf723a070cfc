package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var nameInvalid = Rule{
	ID:       "name-invalid",
	Summary:  "The name is not in the form that the runtime requires.",
	Severity: Error,
	Doc: "The agentskills.io specification wants 1 to 64 lower-case letters, digits and single inner hyphens, and an upload to Claude.ai refuses `claude` and `anthropic` too. " +
		"Gemini CLI and OpenCode want a name, Codex at most 64 characters, and Copilot CLI also wants ASCII. Elsewhere `Code Review` and `big_text` are fine, and the rule is silent.",
	Engine: analysis.Rule{Check: reports(profile.BadName, unlessMisspelt("name")), Example: analysis.Example{
		Flags: "--target agentskills", Bad: withHeader("name: Trip Planner\n" + exampleDescription), Good: withHeader(exampleName + exampleDescription),
	}},
}
