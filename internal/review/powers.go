package review

import (
	"io/fs"
	"path"
	"slices"
	"strings"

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
	renamed := map[string]bool{}
	for _, to := range p.movedFiles() {
		renamed[to] = true
	}
	for _, name := range p.after.changed {
		file := disk.Relative(p.after.Dir, name)
		info, err := fs.Stat(p.after.FS, name)
		if err != nil || info.IsDir() || renamed[file] || p.before != nil && exists(p.before.FS, path.Join(p.before.Dir, file)) {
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
	grant = strings.TrimSuffix(grant, "(*)")
	stem, isPattern := strings.CutSuffix(strings.TrimSuffix(grant, ")"), "*")
	if words, isCommand := strings.CutSuffix(strings.ReplaceAll(stem, ":", " "), " "); isPattern && isCommand {
		return strings.HasPrefix(strings.NewReplacer(":", " ", ")", " ").Replace(other), words+" ")
	}
	return grant == other || strings.HasPrefix(other, grant+"(") || isPattern && strings.HasPrefix(other, stem)
}
