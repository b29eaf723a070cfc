package claudecode

import (
	"cmp"
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill/bundle"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// serverToolPrefix starts the name of every tool of an MCP server. The server's name follows, and in a plugin the plugin's comes between.
const serverToolPrefix = "mcp__"

const allowedKey = "allowed-tools"

// bareServer is a plugin's own server, named in a list of tools as it would be outside a plugin.
type bareServer struct {
	source.Span
	written, meant string
}

func (b bareServer) cause() string {
	return source.Quote(b.written) + " is not the name of the plugin's own server"
}

func (b bareServer) help() string {
	return "Write " + b.meant + " in its place, in every tool of that server."
}

const stillAsk = "still ask before it uses that server's tools"

// checkCommandTools is checkAllowedTools for a plugin's command.
func checkCommandTools(r *plugin.Reader, header source.Span, pluginName string, servers func() map[string]bool) {
	if bare, found := findBareServer(r.File.Text, header, allowedKey, pluginName, servers); found {
		problem := r.Report(plugin.Frontmatter, bare.Span, plugin.Remark(stillAsk), bare.cause(), bare.help())
		problem.Subject, problem.IsNewKind = bare.written, true
	}
}

// checkAllowedTools reports a plugin's skill that allows tools which the plugin's server does not have.
func checkAllowedTools(l *profile.Loader) {
	if l.Keys.Get(allowedKey) == nil {
		return
	}
	shipment := l.Place.Plugin
	servers := func() map[string]bool {
		type serversKey struct{ root string }
		return bundle.Once(l.Skill.Folder.Shared, serversKey{shipment.Root}, func() map[string]bool {
			r := &plugin.Reader{Folder: plugin.Open(l.Skill.Folder, shipment.Root)}
			return serverNames(r, ".", r.Peek(pluginPath))
		})
	}
	if bare, found := findBareServer(l.Skill.File.Text, l.Skill.Header.Content, allowedKey, shipment.Name, servers); found {
		l.Report(profile.Problem{
			Cause: profile.BadField, Effect: profile.Repaired, Span: bare.Span, Subject: allowedKey, Edition: 2,
			Message: bare.cause() + ", so " + profile.Runtime + " will " + stillAsk, Help: bare.help(),
		})
	}
}

// findBareServer finds the first in a header's list of tools. A list that also has the right name is meant to work with and without the plugin.
func findBareServer(text string, header source.Span, key, pluginName string, servers func() map[string]bool) (bareServer, bool) {
	if pluginName == "" || !strings.Contains(header.Of(text), serverToolPrefix) {
		return bareServer{}, false
	}
	list := linesOfKey(text, header, key)
	tools, seen := list.Of(text), map[string]bool{}
	for _, m := range marks(tools, serverToolPrefix, 0) {
		server, _, _ := strings.Cut(m.after[:len(m.after)-len(strings.TrimLeftFunc(m.after, bundle.IsNameRune))], "__")
		if seen[server] || strings.HasSuffix(m.before, "(") || strings.Contains(m.before, "#") || !servers()[server] {
			continue
		}
		meant := serverToolPrefix + "plugin_" + asToolName(pluginName) + "_" + server
		if !strings.Contains(tools, meant) {
			return bareServer{source.Span{Start: m.Start, End: m.End + len(server)}.Shift(list.Start), serverToolPrefix + server, meant}, true
		}
		seen[server] = true
	}
	return bareServer{}, false
}

// serverNames returns the servers of the plugin in root as its tools spell them. Its manifest may be nil.
func serverNames(r *plugin.Reader, root string, manifest *yamldoc.Node) map[string]bool {
	names := map[string]bool{}
	add := func(servers *yamldoc.Node) {
		if servers != nil {
			for _, server := range servers.Pairs {
				names[asToolName(server.Key.Text)] = true
			}
		}
	}
	add(manifest.Get("mcpServers"))
	for _, name := range settingsFiles(manifest.Get("mcpServers"), serversPath) {
		file := r.Peek(path.Join(root, name))
		add(cmp.Or(file.Get("mcpServers"), file))
	}
	return names
}

func asToolName(name string) string {
	return strings.Map(func(c rune) rune {
		if bundle.IsNameRune(c) {
			return c
		}
		return '_'
	}, name)
}
