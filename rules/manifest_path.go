package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

var manifestPath = Rule{
	ID:       "manifest-path",
	Summary:  "A path in a manifest leads nowhere.",
	Severity: Error,
	Edition:  2,
	Doc: "A plugin's source, one of its parts, or the script that a hook or a server starts does not exist, differs in letter case, or lies outside what is installed. " +
		"Hooks and servers start in the user's project, so a script of the plugin that is named without `${CLAUDE_PLUGIN_ROOT}` is a warning. " +
		"A path that git ignores may be built later, and is not reported. A missing picture is a warning at most. " +
		"It is info where nothing is lost: a usual folder that is named and absent, or the SKILL.md of a skill that is found anyway. If an existing skill is lost, the finding is `skill-undiscovered`.",
	Engine: analysis.Rule{CheckManifest: checkManifest(plugin.Path), Example: analysis.Example{
		Beside: exampleCommand, Bad: withPluginKeys(`"commands": ["./commands/book.md", "./commands/cancel.md"]`), Good: withPluginKeys(`"commands": ["./commands/book.md"]`),
	}},
}
