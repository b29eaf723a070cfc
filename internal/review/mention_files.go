package review

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/neighbour"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// mentionLevel is a warning in a file that a model reads, and info in one for people.
func (c *comparison) mentionLevel(name string, owner *item) rules.Severity {
	settings, subject := c.Workspace.Config, name
	if owner != nil {
		subject = owner.path()
	}
	chosen := settings.Options.Rules[neighbour.RuleID]
	for _, override := range settings.Options.Overrides {
		if override.Match(subject) {
			chosen = cmp.Or(override.Options.Rules[neighbour.RuleID], chosen)
		}
	}
	switch {
	case !isRegular(c.after.FS, name) || chosen == rules.Off || settings.Excludes(name) || isHistory(name) || !c.isAsked(name):
		return rules.Off
	case owner != nil && slices.ContainsFunc(owner.read().Texts(), func(f *source.File) bool { return path.Join(owner.Dir, f.Path) == name }),
		isInstructions(disk.Relative(c.repository.Root, name)):
		return cmp.Or(chosen, rules.Warning)
	case path.Ext(name) == ".md", strings.HasSuffix(name, "/.claude/settings.json"):
		return rules.Info
	}
	return rules.Off
}

// isInstructions reports whether agents read a file that belongs to no skill: a project's instructions, a command or a subagent.
func isInstructions(name string) bool {
	file, folder := path.Base(name), path.Base(path.Dir(name))
	isCommand := (folder == "commands" || folder == "agents") && path.Ext(file) == ".md" && file != "README.md" && !strings.Contains("/"+name, "/docs/")
	return isCommand || slices.ContainsFunc(runtimes.All(), func(runtime *profile.Profile) bool { return runtime.Instructions == file })
}

// isHistory reports whether a file tells of the past, where an old name belongs.
func isHistory(name string) bool {
	stem := strings.ToLower(path.Base(name))
	return slices.ContainsFunc([]string{"changelog", "changes", "history", "release", "migrat", "upgrad", "news"}, func(word string) bool { return strings.HasPrefix(stem, word) }) ||
		path.Base(path.Dir(name)) == ".changeset" || strings.HasPrefix(stem, "20") && strings.Count(stem, "-") >= 2 // dated
}
