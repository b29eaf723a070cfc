package claudecode

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const (
	hooksPath    = "hooks/hooks.json"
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

// hookTypes are the kinds of hook, each with the keys that it needs.
var hookTypes = map[string][]string{
	"command": {"command"}, "prompt": {"prompt"}, "agent": {"prompt"}, "http": {"url"}, "mcp_tool": {"server", "tool"},
}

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
		if object.Get("hooks") != nil {
			effect = pluginRefusal
		} else if object != nil && len(object.Pairs) > 0 && !slices.ContainsFunc(object.Pairs, mayBeMeantAsHook) {
			effect = plugin.Remark("find no hooks in it")
		}
		file.Keys(object, []plugin.Key{{
			Name: "hooks", Shape: plugin.Object, Required: object.Get("modules") == nil, Each: checkEvent, Example: `{"Stop": ` + exampleHooks + "}",
		}}, effect)
		followCommands(file, object.Get("hooks"), root)
	}
}

// checkInlineEvent is for hooks written in a manifest, where a wrapper like that of a file may be around the events.
func checkInlineEvent(r *plugin.Reader, event yamldoc.Pair, effect plugin.Effect) {
	if event.Key.Text != "hooks" && event.Key.Text != "description" {
		checkEvent(r, event, effect)
	}
}

func checkEvent(r *plugin.Reader, event yamldoc.Pair, effect plugin.Effect) {
	name := event.Key.Text
	switch {
	case slices.Contains(guardEvents, name):
	case slices.Contains(otherEvents, name):
		effect = plugin.Loss("never run this hook")
	case !event.Value.Is(yamldoc.List) || len(event.Value.Items) == 0 || hasOtherManifest(r.Folder, "."): // another agent has other events
		return
	default:
		r.Report(plugin.Field, event.Key.Span, plugin.Flaw("never run its hooks"),
			"there is no event "+source.Quote(name)+suggest.Hint(name, slices.Concat(guardEvents, otherEvents)), "Use an event such as PreToolUse, SessionStart or Stop.")
		return
	}
	r.Value(event.Value, plugin.Key{Name: name, Shape: plugin.Objects, Example: exampleHooks, Keys: []plugin.Key{
		{Name: "matcher", Shape: plugin.Text}, {Name: "hooks", Shape: plugin.Objects, Required: true, Example: `[{"type": "command", "command": "…"}]`},
	}}, effect)
	for _, matcher := range event.Value.Items {
		if pattern := matcher.Get("matcher"); strings.Contains(name, "Tool") && isPermissionRule(pattern.Str()) {
			r.Report(plugin.Field, pattern.Span, plugin.Flaw("never match that call"), "the matcher "+source.Quote(pattern.Text)+" has a tool's arguments, but is compared with its name alone",
				`Write only the tool's name here, and put the rule in the hook's "if".`)
		}
		if hooks := matcher.Get("hooks"); hooks != nil {
			for _, hook := range hooks.Items {
				r.Tagged(hook, "type", hookTypes, effect)
				checkHookOptions(r, hook, effect)
			}
		}
	}
}

// checkHookOptions checks the keys that a command's hook may have. A fault in one loses as much as a missing command does.
func checkHookOptions(r *plugin.Reader, hook *yamldoc.Node, effect plugin.Effect) {
	effect.Revision = 1
	checkTimeout(r, hook.Get("timeout"), effect)
	for _, key := range []plugin.Key{
		{Name: "args", Shape: plugin.Texts}, {Name: "async", Shape: plugin.Switch}, {Name: "if", Shape: plugin.Text}, {Name: "once", Shape: plugin.Switch},
		{Name: "shell", Shape: plugin.Text, Choices: []string{"bash", "powershell"}}, {Name: "statusMessage", Shape: plugin.Text},
	} {
		if value := hook.Get(key.Name); value != nil && hook.Get("type").Str() == "command" {
			r.Value(value, key, effect)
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
