package claudecode

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

// checkAgent reports a plugin's agent that gets other tools than it lists. Its header is read as text, since many need repair.
func checkAgent(r *plugin.Reader, header source.Span, pluginName string, servers func() map[string]bool) {
	text := r.File.Text
	if bare, found := findBareServer(text, header, "tools", pluginName, servers); found {
		r.Report(plugin.Frontmatter, bare.Span, plugin.Flaw("give the agent none of that server's tools"), bare.cause(), bare.help()).Subject = bare.written
	}
	list := linesOfKey(text, header, allowedKey)
	if list.End == 0 || linesOfKey(text, header, "tools").End > 0 {
		return
	}
	if entry, _ := r.Folder.Find(r.File.Path); !entry.Linked { // a link mostly leads to a skill, which needs the key
		r.Report(plugin.Frontmatter, source.Span{Start: list.Start, End: list.Start + len(allowedKey)}, plugin.Flaw("not limit the agent to these tools"),
			source.Quote(allowedKey)+" is a key of skills and commands, and not of agents", `Name the key "tools", or remove it if the agent is to have every tool.`)
	}
}

// linesOfKey returns the lines of a top-level key in a header, which need not be valid YAML.
func linesOfKey(text string, header source.Span, key string) (lines source.Span) {
	for line := range source.Lines(text, header) {
		written := line.Of(text)
		switch name, _, hasColon := strings.Cut(written, ":"); {
		case hasColon && strings.Trim(strings.TrimRight(name, " "), `"'`) == key:
			lines = line.Span
		case lines.End == 0:
		case written == "" || source.HasAnyPrefix(written, " ", "\t", "-", "#"):
			lines.End = line.End
		default:
			return lines
		}
	}
	return lines
}
