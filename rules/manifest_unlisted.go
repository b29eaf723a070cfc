package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

var manifestUnlisted = Rule{
	ID:       "manifest-unlisted",
	Summary:  "A plugin, an agent or a command is left off the list that has its neighbours.",
	Severity: Warning,
	Edition:  2,
	Doc: "Nobody can install a plugin that its marketplace does not list, and a manifest's list of agents or commands replaces the folder of that name. " +
		"What is named as a draft, a template or an example is not reported, nor is a plugin that another marketplace of the repository lists, or whose description, or the start of whose README, calls it retired. More than three plugins that are left off together look like a choice, and are one info. A skill that is left off is `skill-undiscovered`.",
	Engine: analysis.Rule{CheckManifest: checkManifest(plugin.Unlisted), Example: analysis.Example{
		Beside: exampleCommand + file("travel/commands/cancel.md", "---\ndescription: Cancel a booking\n---\n\nAsk which one.\n"),
		Bad:    withPluginKeys(`"commands": ["./commands/book.md"]`), Good: withPluginKeys(`"commands": ["./commands/book.md", "./commands/cancel.md"]`),
	}},
}
