package review

import (
	"io/fs"
	"path"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/review/git"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/jsondoc"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

func (c *comparison) noteHooks(name string, before, after []string) {
	if added := without(after, before); len(added) > 0 {
		c.note(NewHook, name, "a new or changed hook runs "+quoted(slices.Compact(added)))
	}
}

// hooks returns what each hook below node does: its command, its address or its prompt.
func hooks(node *yamldoc.Node) []string {
	var actions []string
	node.Walk(func(inner *yamldoc.Node) bool {
		for _, key := range []string{"command", "url", "prompt", "bash", "powershell"} {
			if action := inner.Get(key).Str(); action != "" {
				actions = append(actions, action)
			}
		}
		return true
	})
	return actions
}

// noteHookFiles tells of the new hooks in plugins and in agents' settings.
func (c *comparison) noteHookFiles() {
	var moved []string // the hooks of files that have gone, which a renamed plugin brings along
	for _, change := range c.changes {
		if change.Kind == git.Removed {
			moved = append(moved, hooksIn(c.before.FS, change.Path)...)
		}
	}
	for _, change := range c.changes {
		switch {
		case change.Kind == git.Removed || !c.isAsked(change.Path) || c.Workspace.Config.Excludes(change.Path):
		case change.Kind == git.Added:
			c.noteHooks(change.Path, moved, hooksIn(c.after.FS, change.Path))
		default:
			c.noteHooks(change.Path, hooksIn(c.before.FS, change.Path), hooksIn(c.after.FS, change.Path))
		}
	}
}

// hooksIn returns the hooks in a file, if it is of a kind that agents take them from. A link is not followed.
func hooksIn(fsys fs.FS, name string) []string {
	file, folder := path.Base(name), path.Base(path.Dir(name))
	mayHold := file == "hooks.json" || file == "plugin.json" || folder == "hooks" && path.Ext(file) == ".json" || folder[0] == '.' && file == "settings.json"
	if !mayHold || !isRegular(fsys, name) {
		return nil
	}
	doc, err := jsondoc.Parse(readText(fsys, name))
	if err != nil {
		return nil
	}
	return hooks(doc.Root.Get("hooks"))
}
