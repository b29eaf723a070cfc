package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
)

var pluginFrontmatter = Rule{
	ID:       "plugin-frontmatter",
	Summary:  "The frontmatter of a plugin's agent or command is not read as it was meant.",
	Severity: Error,
	Edition:  2,
	Doc: "With invalid YAML, or frontmatter below line 1, the runtime loads the file without its description, its model and its limits on tools. A fault that the runtime repairs is not reported. " +
		"It is info in a command whose keys only describe it, since a command is called by its name and then runs as written. " +
		"It is a warning when an agent's `tools` names one of the plugin's own MCP servers as `mcp__SERVER`, and not also as `mcp__plugin_PLUGIN_SERVER`: the agent gets none of that server's tools. " +
		"So is `allowed-tools` in place of `tools`, which limits nothing in an agent. Such a server in a command's `allowed-tools` is info. " +
		"These are warnings too: a setting in another spelling, such as a command's `allowed_tools` or an agent's `disallowed-tools`; a `model` that is a near miss of an alias; and an agent's `skills` that names one of the plugin's with `disable-model-invocation: true`, which it is not given.",
	Engine: analysis.Rule{CheckManifest: checkManifest(plugin.Frontmatter), Example: analysis.Example{
		Beside: withPluginKeys(`"version": "1.0.0"`),
		Bad:    file("travel/agents/guide.md", "---\nname: guide\ndescription: \"Plans a \"slow\" trip\"\ntools: Read\n---\n\n"+exampleBody+"\n"),
		Good:   file("travel/agents/guide.md", "---\nname: guide\ndescription: Plans a \"slow\" trip\ntools: Read\n---\n\n"+exampleBody+"\n"),
	}},
}
