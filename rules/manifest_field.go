package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

var manifestField = Rule{
	ID:       "manifest-field",
	Summary:  "A manifest's key is missing, misspelt, or has a value that the runtime does not take.",
	Severity: Error,
	Edition:  2,
	Doc: "It is an error where the runtime refuses the plugin or the entry, and a warning where it drops only that key, unless the key just describes the plugin, as `author` does: that is info. " +
		"A marketplace's name that is kept for Anthropic, such as `claude-plugins`, is an error, and so is a name that cannot be a part of `plugin@marketplace`. A hook's matcher that is written as a permission rule, such as `Bash(git push:*)`, never matches, and is a warning. " +
		"On Claude Code, whose earlier versions refuse them, a file's unknown keys are one info, and so is an entry that is named unlike its plugin, or whose source is `.`. " +
		"A hook's timeout that was meant in milliseconds is info, and so is a description that miscounts the plugin's skills, agents or commands. " +
		"Every fault of a plugin that lies below a dot folder, and that no marketplace lists, is info. If an existing skill is lost, the finding is `skill-undiscovered`.",
	Engine: analysis.Rule{CheckManifest: checkManifest(plugin.Field), Example: analysis.Example{
		Beside: exampleCommand, Bad: withPluginKeys(`"commands": "commands"`), Good: withPluginKeys(`"commands": "./commands"`),
	}},
}
