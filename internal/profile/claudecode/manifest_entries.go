package claudecode

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// checkEntry checks one entry of an object whose keys are names that the author chose.
func checkEntry(r *plugin.Reader, entry yamldoc.Pair, effect plugin.Effect, keys ...plugin.Key) {
	r.Value(entry.Value, plugin.Key{Name: entry.Key.Text, Shape: plugin.Object, Keys: keys}, effect)
}

func checkCommand(r *plugin.Reader, entry yamldoc.Pair, effect plugin.Effect) {
	if entry.Value.Is(yamldoc.String) {
		r.Report(plugin.Field, entry.Value.Span, effect, source.Quote(entry.Key.Text)+" is text where an object is wanted",
			`Write "commands" as a list of paths, like this: "commands": ["./commands/book.md"]`).Subject = entry.Key.Text
		return
	}
	checkEntry(r, entry, effect, plugin.Key{Name: "source", Shape: plugin.Text, Required: entry.Value.Get("content") == nil, Fault: plugin.NeedsDot, Example: `"./commands/book.md"`})
}

// checkServer takes a server to be a program, unless it has an address or says otherwise.
func checkServer(r *plugin.Reader, entry yamldoc.Pair, effect plugin.Effect) {
	switch kind := entry.Value.Get("type").Str(); {
	case kind == "" && entry.Value.Get("url") != nil && entry.Value.Get("command") == nil:
		checkEntry(r, entry, effect, plugin.Key{Name: "type", Required: true, Example: `"http"`})
	case kind == "" || kind == "stdio":
		checkEntry(r, entry, effect, plugin.Key{Name: "command", Shape: plugin.Text, Required: true}, plugin.Key{Name: "args", Shape: plugin.Texts}, textsByName("env"))
	case slices.Contains(remoteServers, kind):
		checkEntry(r, entry, effect.Since(2), plugin.Key{Name: "url", Shape: plugin.Text, Required: true, MayBeEmpty: true}, textsByName("headers"))
	case !slices.Contains([]string{"sdk", "sse-ide", "ws-ide", "claudeai-proxy"}, kind): // Claude Code's own kinds
		checkEntry(r, entry, effect.Since(2), plugin.Key{Name: "type", Choices: append([]string{"stdio"}, remoteServers...)})
	}
}

// checkServerFile checks a file of servers, where a fault loses only its own server. With no wrapper, other keys may lie among them.
func checkServerFile(r *plugin.Reader, object *yamldoc.Node) {
	if servers := cmp.Or(object.Get("mcpServers"), object); servers != nil {
		for _, entry := range servers.Pairs {
			if cmp.Or(entry.Value.Get("command"), entry.Value.Get("url")) != nil {
				checkServer(r, entry, plugin.Loss("not start this server").Since(2))
			}
		}
	}
}

var remoteServers = []string{"http", "sse", "streamable-http", "ws"}

// textsByName returns the key of an object whose every value is text.
func textsByName(name string) plugin.Key {
	return plugin.Key{Name: name, Shape: plugin.Object, Exact: true, Revision: 2, Each: func(r *plugin.Reader, entry yamldoc.Pair, effect plugin.Effect) {
		r.Value(entry.Value, plugin.Key{Name: entry.Key.Text, Shape: plugin.Text}, effect)
	}}
}

func checkLanguageServer(r *plugin.Reader, entry yamldoc.Pair, effect plugin.Effect) {
	checkEntry(r, entry, effect,
		plugin.Key{Name: "command", Shape: plugin.Text, Required: true, Fault: programFault, FaultRevision: 2, Example: `"gopls", and put its arguments in "args"`},
		plugin.Key{Name: "extensionToLanguage", Shape: plugin.Object, Required: true, Example: `{".go": "go"}`})
}

// programFault takes a space for the start of arguments, except in a full path.
func programFault(command string) string {
	if strings.Contains(command, " ") && !strings.HasPrefix(command, "/") {
		return "has a space in it"
	}
	return ""
}

// optionKeys are all that an entry of userConfig may have.
var optionKeys = []plugin.Key{
	{Name: "type", Shape: plugin.Text, Required: true, Choices: []string{"string", "number", "boolean", "directory", "file"}},
	{Name: "title", Shape: plugin.Text, Required: true, MayBeEmpty: true},
	{Name: "description", Shape: plugin.Text, Required: true, MayBeEmpty: true},
	{Name: "required", Shape: plugin.Switch}, {Name: "sensitive", Shape: plugin.Switch}, {Name: "multiple", Shape: plugin.Switch},
	{Name: "default"}, {Name: "min"}, {Name: "max"}, {Name: "options"},
}

func checkOption(r *plugin.Reader, entry yamldoc.Pair, effect plugin.Effect) {
	if fault := plugin.Only("_")(entry.Key.Text); fault != "" {
		r.Report(plugin.Field, entry.Key.Span, effect, "the option's name "+source.Quote(entry.Key.Text)+" "+fault, "Rename the option.")
	}
	checkEntry(r, entry, effect, optionKeys...)
	for _, pair := range entry.Value.Pairs {
		if !slices.ContainsFunc(optionKeys, func(key plugin.Key) bool { return key.Name == pair.Key.Text }) {
			r.Report(plugin.Field, pair.Key.Span, effect, "an option has no key "+source.Quote(pair.Key.Text), "Remove it.")
		}
	}
}
