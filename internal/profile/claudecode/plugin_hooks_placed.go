package claudecode

import (
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

const innerHooks = `this inner "hooks" stands where an event is wanted`

const inlineHooksHelp = `Put the events straight under the manifest's key, like this: "hooks": {"Stop": ` + exampleHooks + "}"

// checkInlineEvent is for hooks written in plugin.json, which has no wrapper round its events as a file of hooks does.
func checkInlineEvent(r *plugin.Reader, event yamldoc.Pair, effect plugin.Effect) {
	switch inner := event.Value; {
	case event.Key.Text == "description":
	case event.Key.Text != "hooks":
		checkEvent(r, event, effect)
	case hasGuard(inner) || slices.ContainsFunc(inner.Items, func(hook *yamldoc.Node) bool { return hook.Get("type") != nil }):
		reportWrapper(r, event.Key, effect)
	case slices.ContainsFunc(inner.Pairs, isEvent):
		reportWrapper(r, event.Key, plugin.Loss("run none of these hooks"))
	}
}

func reportWrapper(r *plugin.Reader, key *yamldoc.Node, effect plugin.Effect) {
	r.Report(plugin.Field, key.Span, effect.Since(2), innerHooks, inlineHooksHelp)
}

// findEventless reports hooks in plugin.json that have a form of their author's own, such as {"event": "Stop", "script": "log.sh"}.
func findEventless(r *plugin.Reader) {
	for _, object := range plugin.Items(r.Root.Get("hooks")) {
		namesHook := func(pair yamldoc.Pair) bool { return pair.Key.Text == "event" || firstScript(pair.Value.Str()) != "" }
		isReported := func(problem plugin.Problem) bool {
			return problem.File == r.File.Path && object.Contains(problem.Start)
		}
		if slices.ContainsFunc(object.Pairs, namesHook) && !slices.ContainsFunc(object.Pairs, isEvent) && !slices.ContainsFunc(r.Problems, isReported) {
			r.Report(plugin.Field, r.Opening(object), plugin.Flaw("run no hook for it").Since(2), "no key of this object is an event", inlineHooksHelp).Subject = "hooks"
			return
		}
	}
}

// checkEntryEvent is for hooks written in a marketplace's entry, which any fault in them loses.
func checkEntryEvent(r *plugin.Reader, event yamldoc.Pair, effect plugin.Effect) {
	switch name := event.Key.Text; {
	case slices.Contains(guardEvents, name):
		checkMatchers(r, event, effect)
	case isEvent(event):
		checkMatchers(r, event, effect.Since(2))
	case name == "hooks":
		reportWrapper(r, event.Key, effect)
	default:
		reportEvent(r, event.Key, effect.Since(2))
	}
}

// findUnreadEntryHooks reports a file of hooks that only an entry names, since an entry's hooks are read only as one object.
func findUnreadEntryHooks(r *plugin.Reader, entry *yamldoc.Node, root string) {
	for _, item := range plugin.Items(entry.Get("hooks")) {
		name := path.Clean(item.Str())
		if item.Str() != "" && plugin.Has(r.Folder, path.Join(root, name)) && !slices.Contains(settingsFiles(r.Peek(path.Join(root, pluginPath)).Get("hooks"), hooksPath), name) {
			r.Report(plugin.Field, item.Span, plugin.Loss("run none of its hooks").Since(2), "a file of hooks such as "+source.Quote(item.Text)+" is not read from an entry",
				"Move the file to "+hooksPath+", or name it in the plugin's own plugin.json.")
		}
	}
}

// findStrayHooks reports a hooks.json at the root of a plugin that has no other hooks. Copilot, for one, does read it there.
func findStrayHooks(r *plugin.Reader, root string, manifest *yamldoc.Node) {
	const stray = "hooks.json"
	has := func(name string) bool { return plugin.Has(r.Folder, path.Join(root, name)) }
	if !has(stray) || manifest.Get("hooks") != nil || slices.ContainsFunc([]string{hooksPath, "plugin.json", ".plugin", ".github/plugin"}, has) ||
		hasOtherManifest(r.Folder, root) || isAlsoForOthers(r) {
		return
	}
	name := path.Join(root, stray)
	if events := r.Peek(name).Get("hooks"); events != nil && slices.ContainsFunc(events.Pairs, isEvent) {
		file := r.Other(name)
		file.Report(plugin.Misplaced, source.LineAt(file.File.Text, 0).Span, plugin.Flaw("run none of its hooks").Since(2),
			"this file is read only as "+hooksPath, "Move it there.").Subject = hooksPath
	}
}
