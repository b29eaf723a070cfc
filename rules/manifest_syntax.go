package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

var manifestSyntax = Rule{
	ID:       "manifest-syntax",
	Summary:  "A manifest cannot be parsed.",
	Severity: Error,
	Edition:  2,
	Doc: "The manifest of a plugin, a marketplace or an extension is not JSON, or a file of hooks or servers that it loads is not. One comma too many loses all of it. " +
		"A repeated key is a warning where the runtime keeps the last, and so is invalid YAML in a skill's `agents/openai.yaml`. " +
		"If an existing skill is lost, the finding is `skill-undiscovered`.",
	Engine: analysis.Rule{CheckManifest: checkManifest(plugin.Syntax), Example: analysis.Example{
		Beside: exampleCommand, Bad: withPluginKeys(`"version": "1.0.0",`), Good: withPluginKeys(`"version": "1.0.0"`),
	}},
}
