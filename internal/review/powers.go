package review

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/review/git"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
)

// notePowers tells of what a skill can newly do on the machine of whoever installs it.
func (c *comparison) notePowers(p *pair) {
	if scripts := p.newScripts(); len(scripts) == 1 {
		c.note(NewScript, p.after.path(), "it has a new script, "+quoted(scripts))
	} else if len(scripts) > 1 {
		c.note(NewScript, p.after.path(), "it has new scripts: "+quoted(scripts))
	}
	before := tools(p.before.field("allowed-tools"))
	if wider := slices.DeleteFunc(tools(p.after.field("allowed-tools")), func(tool string) bool {
		return slices.ContainsFunc(before, func(old string) bool { return covers(old, tool) })
	}); len(wider) > 0 {
		// A long list is cut short, so a shell, which can do all that the others can, comes first.
		slices.SortStableFunc(wider, func(a, b string) int { return strings.Count(b, "Bash") - strings.Count(a, "Bash") })
		c.note(WiderTools, p.after.path(), "allowed-tools newly lets it use "+quoted(wider)+" without asking")
	}
	c.noteHooks(p.after.path(), hooks(p.before.field("hooks")), hooks(p.after.field("hooks")))
}

var scriptExtensions = []string{".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".ps1", ".bat", ".cmd", ".exe"}

func (p *pair) newScripts() []string {
	var scripts []string
	renamed := slices.Collect(maps.Values(p.movedFiles()))
	for _, name := range p.after.changed {
		file := disk.Relative(p.after.Dir, name)
		info, err := fs.Stat(p.after.FS, name)
		if err != nil || info.IsDir() || slices.Contains(renamed, file) || p.before != nil && exists(p.before.FS, path.Join(p.before.Dir, file)) {
			continue
		}
		// Source files outside scripts/ are mostly samples, and on some disks every file can be executed.
		inScripts, isCode := strings.HasPrefix(file, "scripts/") || !strings.Contains(file, "/"), slices.Contains(scriptExtensions, strings.ToLower(path.Ext(file)))
		if isCode && (inScripts || info.Mode()&0o100 != 0) || strings.HasPrefix(readText(p.after.FS, name), "#!") {
			scripts = append(scripts, file)
		}
	}
	slices.Sort(scripts)
	return slices.Compact(scripts)
}

// tools cuts the value of allowed-tools at the commas and spaces that are outside parentheses.
func tools(value *yamldoc.Node) []string {
	if value == nil {
		return nil
	}
	var all []string
	for _, item := range value.Items {
		all = append(all, tools(item)...)
	}
	open := 0
	return append(all, strings.FieldsFunc(value.Str(), func(r rune) bool {
		switch r {
		case '(':
			open++
		case ')':
			open--
		}
		return open <= 0 && strings.ContainsRune(", \t\r\n", r)
	})...)
}

// covers reports whether a grant such as Bash or Bash(git:*) already allows all that another does.
func covers(grant, other string) bool {
	stem, isPattern := strings.CutSuffix(strings.TrimSuffix(grant, ")"), "*")
	if words, isCommand := strings.CutSuffix(strings.ReplaceAll(stem, ":", " "), " "); isPattern && isCommand {
		return strings.HasPrefix(strings.NewReplacer(":", " ", ")", " ").Replace(other), words+" ")
	}
	return grant == other || strings.HasPrefix(other, grant+"(") || isPattern && strings.HasPrefix(other, stem)
}

// hooks returns what each hook below node does: its command, its address or its prompt.
func hooks(node *yamldoc.Node) []string {
	var actions []string
	if node != nil {
		node.Walk(func(inner *yamldoc.Node) bool {
			for _, key := range []string{"command", "url", "prompt", "bash", "powershell"} {
				if action := inner.Get(key).Str(); action != "" {
					actions = append(actions, action)
				}
			}
			return true
		})
	}
	return actions
}

func (c *comparison) noteHooks(name string, before, after []string) {
	if added := without(after, before); len(added) > 0 {
		c.note(NewHook, name, "a new or changed hook runs "+quoted(slices.Compact(added)))
	}
}

// noteOtherFiles tells of changed files outside skills that run something, or that decide what is reported.
func (c *comparison) noteOtherFiles() {
	settings := c.Workspace.Config
	var moved []string // the hooks of files that have gone, which a renamed plugin brings along
	for _, change := range c.changes {
		if change.Kind == git.Removed {
			moved = append(moved, hooksIn(c.before.FS, change.Path)...)
		}
	}
	for _, change := range c.changes {
		name := path.Base(change.Path)
		switch {
		case strings.HasPrefix(name, ".skillcheck.y") && disk.Within(path.Dir(change.Path), c.Workspace.Dir):
			c.note(Silencing, change.Path, "the configuration changes; both sides were checked as it now stands, so run skillcheck lint to see what it does to older findings")
		case change.Path == settings.Baseline:
			c.note(Silencing, change.Path, "the baseline changes, and what it accepts is not shown")
		case change.Kind == git.Removed || !c.isAsked(change.Path) || settings.Excludes(change.Path):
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
	if file != "hooks.json" && file != "plugin.json" && (path.Ext(file) != ".json" || folder != "hooks") && (file != "settings.json" || folder[0] != '.') {
		return nil
	}
	if info, err := fs.Lstat(fsys, name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	var compact bytes.Buffer // on one line, JSON is YAML
	if json.Compact(&compact, []byte(readText(fsys, name))) != nil {
		return nil
	}
	if doc, fault := yamldoc.Parse(compact.String(), source.Span{End: compact.Len()}); fault == nil {
		return hooks(doc.Root.Get("hooks"))
	}
	return nil
}
