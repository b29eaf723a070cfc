package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

var manifestMisplaced = Rule{
	ID:       "manifest-misplaced",
	Summary:  "A manifest is not where the runtime looks for it.",
	Severity: Error,
	Edition:  2,
	Doc: "It is an error where nothing can be installed, and a warning where only the file's settings are lost. Settings that only say how a skill is shown are info. " +
		"A `plugin.json` at a plugin's root is info, since some agents read it there, unless the plugin is meant for Claude Code and the file adds hooks, servers or folders. A marketplace one folder below its repository's root is info. A file of the same name that belongs to another tool is not reported.",
	Engine: analysis.Rule{CheckManifest: checkManifest(plugin.Misplaced), Example: analysis.Example{
		Beside: exampleCommand,
		Bad:    file("claude-plugin/marketplace.json", marketplaceOf(`{"name": "travel", "source": "./travel"}`)),
		Good:   file(exampleMarketPath, marketplaceOf(`{"name": "travel", "source": "./travel"}`)),
	}},
}
