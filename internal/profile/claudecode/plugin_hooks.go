package claudecode

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const (
	hooksPath    = "hooks/hooks.json"
	neverMatch   = "never match that call"
	exampleHooks = `[{"hooks": [{"type": "command", "command": "…"}]}]`
)

// guardEvents can forbid an action, so a plugin is not loaded without every hook that it has for them.
var guardEvents = []string{"PreToolUse", "PermissionRequest"}

var otherEvents = []string{
	"PostToolUse", "PostToolUseFailure", "PostToolBatch", "PermissionDenied", "Notification", "UserPromptSubmit", "UserPromptExpansion",
	"SessionStart", "SessionEnd", "Stop", "StopFailure", "SubagentStart", "SubagentStop", "PreCompact", "PostCompact", "Setup",
	"TeammateIdle", "TaskCreated", "TaskCompleted", "Elicitation", "ElicitationResult", "ConfigChange", "WorktreeCreate", "WorktreeRemove",
	"InstructionsLoaded", "CwdChanged", "FileChanged", "MessageDisplay", "DirectoryAdded", "PreModelSwitch", "PostModelSwitch",
}

func isEvent(pair yamldoc.Pair) bool {
	return slices.Contains(guardEvents, pair.Key.Text) || slices.Contains(otherEvents, pair.Key.Text)
}

func hasGuard(events *yamldoc.Node) bool {
	return slices.ContainsFunc(guardEvents, func(name string) bool {
		return len(plugin.Items(events.Get(name))) > 0 && !events.Get(name).Is(yamldoc.Null)
	})
}

// hookTypes are the kinds of hook, each with its keys. A fault in an option loses as much as a missing command does.
var hookTypes = sync.OnceValue(func() map[string][]plugin.Key {
	return map[string][]plugin.Key{
		"command": hookKeys(1, []string{"command"},
			plugin.Key{Name: "args", Shape: plugin.Texts}, plugin.Key{Name: "async", Shape: plugin.Switch}, plugin.Key{Name: "asyncRewake", Shape: plugin.Switch, Revision: 2},
			plugin.Key{Name: "shell", Shape: plugin.Text, Choices: []string{"bash", "powershell"}}),
		"prompt":   hookKeys(2, []string{"prompt"}, plugin.Key{Name: "model", Shape: plugin.Text}),
		"agent":    hookKeys(2, []string{"prompt"}, plugin.Key{Name: "model", Shape: plugin.Text}),
		"mcp_tool": hookKeys(2, []string{"server", "tool"}, plugin.Key{Name: "input", Shape: plugin.Object}),
		"http": append(hookKeys(2, nil, textsByName("headers"), plugin.Key{Name: "allowedEnvVars", Shape: plugin.Texts}),
			plugin.Key{Name: "url", Shape: plugin.Text, Required: true, Fault: hookAddressFault, FaultRevision: 2, Example: `"http://localhost:8080/hook", with no variable`}),
	}
})

// hookKeys returns the texts that a kind of hook needs, its own options, and those of every kind.
func hookKeys(revision int, needed []string, options ...plugin.Key) (keys []plugin.Key) {
	for _, name := range needed {
		keys = append(keys, plugin.Key{Name: name, Shape: plugin.Text, Required: true, MayBeEmpty: true})
	}
	for _, key := range append(options, plugin.Key{Name: "if", Shape: plugin.Text}, plugin.Key{Name: "once", Shape: plugin.Switch}, plugin.Key{Name: "statusMessage", Shape: plugin.Text}) {
		key.Exact, key.Revision = true, max(key.Revision, revision)
		keys = append(keys, key)
	}
	return keys
}

// hookAddressFault finds what JavaScript's URL refuses. Go's parser is stricter about paths and hosts, and laxer about ports.
func hookAddressFault(address string) string {
	address = strings.TrimSpace(address)
	if !anyScheme().MatchString(address) || strings.HasPrefix(address, "http") && strings.Contains(address, "://") && !webHost().MatchString(address) {
		return "is not a whole address"
	}
	return ""
}

var (
	anyScheme = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`) })
	webHost   = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[^/]*/+([^/?#]*@)?(\[.*\]|[^\s/?#:<>]+)(:\d*)?([/?#\\]|$)`)
	})
)

// readHookFiles checks the files of hooks of the plugin in root, whose manifest may be nil.
func readHookFiles(r *plugin.Reader, root string, manifest *yamldoc.Node) {
	for _, name := range settingsFiles(manifest.Get("hooks"), hooksPath) {
		file := r.Part(path.Join(root, name))
		if file == nil {
			continue
		}
		effect := plugin.Loss("run none of its hooks")
		if content := strings.Join(strings.Fields(file.File.Text[:min(len(file.File.Text), 16)]), ""); content == "[]" || content == "{}" {
			effect = plugin.Remark("find no hooks in it")
		}
		object := file.JSON(plugin.Parser{}, effect)
		switch events := object.Get("hooks"); {
		case events.Is(yamldoc.Null), events == nil && object != nil && len(object.Pairs) > 0 && !slices.ContainsFunc(object.Pairs, mayBeMeantAsHook):
			effect = plugin.Remark("find no hooks in it")
		case events != nil:
			effect = pluginRefusal
		case hasGuard(object):
			effect = pluginRefusal.Since(2)
		}
		file.Keys(object, []plugin.Key{{
			Name: "hooks", Shape: plugin.Object, Required: object.Get("modules") == nil, Each: checkEvent, Example: `{"Stop": ` + exampleHooks + "}",
		}}, effect)
		followCommands(file, object.Get("hooks"), root)
	}
}

func checkEvent(r *plugin.Reader, event yamldoc.Pair, effect plugin.Effect) {
	name := event.Key.Text
	switch {
	case event.Value.Is(yamldoc.Null):
		return
	case slices.Contains(guardEvents, name):
	case slices.Contains(otherEvents, name):
		effect = plugin.Loss("never run this hook")
	case hasOtherManifest(r.Folder, "."): // another agent has other events
		return
	case len(event.Value.Items) > 0:
		reportEvent(r, event.Key, plugin.Flaw("never run its hooks"))
		return
	default: // this may be a note, unless it is an event but for its spelling
		if _, distance := suggest.Nearest(name, slices.Concat(guardEvents, otherEvents)); distance == 0 && !event.Value.Is(yamldoc.List) {
			reportEvent(r, event.Key, plugin.Flaw("never run its hooks").Since(3))
		}
		return
	}
	checkMatchers(r, event, effect)
}

func reportEvent(r *plugin.Reader, name *yamldoc.Node, effect plugin.Effect) {
	r.Report(plugin.Field, name.Span, effect,
		"there is no event "+source.Quote(name.Text)+suggest.Hint(name.Text, slices.Concat(guardEvents, otherEvents)), "Use an event such as PreToolUse, SessionStart or Stop.")
}

func checkMatchers(r *plugin.Reader, event yamldoc.Pair, effect plugin.Effect) {
	name := event.Key.Text
	r.Value(event.Value, plugin.Key{Name: name, Shape: plugin.Objects, Example: exampleHooks, Keys: []plugin.Key{
		{Name: "matcher", Shape: plugin.Text}, {Name: "hooks", Shape: plugin.Objects, Required: true, Example: `[{"type": "command", "command": "…"}]`},
	}}, effect)
	for _, matcher := range event.Value.Items {
		if pattern := matcher.Get("matcher"); strings.Contains(name, "Tool") && isPermissionRule(pattern.Str()) {
			r.Report(plugin.Field, pattern.Span, plugin.Flaw(neverMatch), "the matcher "+source.Quote(pattern.Text)+" has a tool's arguments, but is compared with its name alone",
				`Write only the tool's name here, and put the rule in the hook's "if".`)
		}
		if hooks := matcher.Get("hooks"); hooks != nil {
			for _, hook := range hooks.Items {
				r.Tagged(hook, "type", hookTypes(), effect)
				checkTimeout(r, hook.Get("timeout"), effect.Since(1))
			}
		}
	}
}

// checkTimeout reports one that is no length of time, or a round number that is too long to have been meant as seconds.
func checkTimeout(r *plugin.Reader, timeout *yamldoc.Node, effect plugin.Effect) {
	if timeout == nil {
		return
	}
	if length, err := strconv.ParseFloat(timeout.Display(), 64); err != nil || length <= 0 || timeout.Is(yamldoc.String) {
		r.Report(plugin.Field, r.Opening(timeout), effect, `"timeout" is not a number above 0`, `Write the seconds without quotes, like this: "timeout": 30`)
	} else if seconds, err := strconv.Atoi(timeout.Display()); err == nil && seconds >= 2000 && seconds%1000 == 0 {
		r.Report(plugin.Field, timeout.Span, plugin.Remark("wait that long for a hook that hangs"),
			fmt.Sprintf("the timeout is read in seconds, and %d seconds is about %d minutes", seconds, seconds/60), "If milliseconds were meant, divide it by 1000.")
	}
}

// isPermissionRule knows "Bash(git push:*)" from a pattern with a group, such as "Web(Fetch|Search)".
func isPermissionRule(matcher string) bool {
	for choice := range strings.SplitSeq(matcher, "|") {
		if source.HasAnyPrefix(choice, "Bash(", "Read(", "Write(", "Edit(", "Skill(", "WebFetch(") && !source.ContainsAny(choice, ")?", ")*", "(.*)", "(?", "(Output") {
			return true
		}
	}
	return false
}

func mayBeMeantAsHook(pair yamldoc.Pair) bool {
	return !slices.Contains([]string{"$schema", "$comment", "_comment", "description", "version"}, pair.Key.Text)
}
