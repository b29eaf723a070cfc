package claudecode

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/filemode"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// wordEnds are the characters that end a path in a command.
const wordEnds = " \t\n\"';&|)<>"

// followCommands reports a command, or an argument of one, that starts a file which the plugin lacks, cannot run or will not find.
func followCommands(r *plugin.Reader, settings *yamldoc.Node, root string) {
	settings.Walk(func(node *yamldoc.Node) bool {
		for _, item := range slices.Concat(plugin.Items(node.Get("command")), plugin.Items(node.Get("args"))) {
			if source.ContainsAny(item.Str(), "||", "[ ", "test -") {
				continue // a command with alternatives may expect the file to be missing
			}
			if script := startedFile(item.Str()); script != "" {
				name := r.Follow(item.Span, root, script, plugin.FileOrFolder, plugin.Loss("fail to start it"))
				isProgram := item == node.Get("command") && strings.HasPrefix(strings.TrimPrefix(item.Text, `"`), rootVariable)
				if name != "" && isProgram && !slices.Contains([]string{".ps1", ".cmd"}, path.Ext(name)) && filemode.ExecuteBit(r.Folder, name) != filemode.None {
					r.Report(plugin.Path, item.Span, plugin.Flaw("fail to start it"), source.Quote(script)+" has no execute bit", "Set the bit and commit it, or put the script's interpreter before its path.")
				}
			} else if !setsFolder(node) {
				findUnrooted(r, item, root)
			}
		}
		return true
	})
}

// startedFile returns the first script in the plugin that a command names, or "".
func startedFile(command string) string {
	_, rest, _ := strings.Cut(command, rootVariable)
	rest, ok := strings.CutPrefix(strings.TrimPrefix(rest, `"`), "/")
	if end := strings.IndexAny(rest, wordEnds); end >= 0 {
		rest = rest[:end]
	}
	if !ok || !isScript(rest) || strings.ContainsAny(rest, "$*{\\") || strings.Contains(rest, "node_modules/") {
		return ""
	}
	return rest
}

func isScript(name string) bool {
	return slices.Contains([]string{".sh", ".bash", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".ps1", ".cmd"}, path.Ext(name))
}

// setsFolder reports whether a hook or a server may say where its paths start.
func setsFolder(node *yamldoc.Node) bool {
	return node.Get("cwd") != nil || slices.ContainsFunc(slices.Concat(plugin.Items(node.Get("command")), plugin.Items(node.Get("args"))), func(item *yamldoc.Node) bool {
		return source.ContainsAny(item.Str(), "PLUGIN_ROOT", "cd ", "--directory", "--cwd", "docker")
	})
}

// findUnrooted reports a script of the plugin whose path starts at the user's project, or at a folder of its author's machine.
func findUnrooted(r *plugin.Reader, item *yamldoc.Node, root string) {
	words := strings.FieldsFunc(item.Str(), func(c rune) bool { return strings.ContainsRune(wordEnds, c) })
	i := slices.IndexFunc(words, isScript)
	if i < 0 || source.HasAnyPrefix(words[i], "$", "~", "%") || i > 0 && strings.HasPrefix(words[i], "/") && strings.HasPrefix(words[i-1], "$") {
		return // the author has thought of where it lies
	}
	name, will := path.Clean(words[i]), "look for it in the user's project"
	if path.IsAbs(name) {
		will = "find it only on a machine that has that folder"
		for strings.Count(name, "/") > 1 && !plugin.Has(r.Folder, path.Join(root, name)) {
			_, name, _ = strings.Cut(name, "/")
		}
	}
	if strings.HasPrefix(name, ".") || !plugin.Has(r.Folder, path.Join(root, name)) {
		return
	}
	effect := plugin.Flaw(will)
	if r.File.Path == serversPath && r.Folder.Dir == r.Folder.Repository {
		effect = plugin.Remark(will) // the file is also the repository's own, and may be meant only for those who work on it
	}
	r.Report(plugin.Path, item.Span, effect, source.Quote(words[i])+" is a script of the plugin, but its path does not start at the plugin's folder",
		"Write "+source.Quote(path.Join(rootVariable, name))+".")
}
