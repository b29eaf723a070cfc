package claudecode

import (
	"path"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis/severity"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/plugin"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// checkSkillHooks holds the hooks in a skill's frontmatter to the checks of a plugin's.
func checkSkillHooks(l *profile.Loader) {
	if l.Keys.Get("hooks") == nil {
		return
	}
	written := writtenHooks(l.Skill)
	if !written.Is(yamldoc.Map) {
		return
	}
	r := &plugin.Reader{Reading: &plugin.Reading{}, Folder: l.Skill.Folder, File: l.Skill.File}
	if root := l.Place.Plugin.Root; l.Place.Plugin.Status != plugin.NotShipped && root != r.Folder.Dir { // there, unrootedScripts would say the same
		r.Folder = plugin.Open(r.Folder, root)
		followCommands(r, written, ".")
	}
	for _, event := range written.Pairs {
		if event.Key.Text == "hooks" && event.Value.Is(yamldoc.Map) {
			r.Report(plugin.Field, event.Key.Span, plugin.Loss("run none of these hooks"), innerHooks, "Remove it, and move the events up one level.")
		} else {
			checkEvent(r, event, plugin.Loss("load the skill with no hooks and no "+allowedKey))
		}
	}
	told := map[string]bool{}
	for _, found := range r.Problems {
		if ignored := l.Skill.Folder.Ignored; told[found.Cause+found.Will] || found.Target != "" && ignored != nil && ignored(path.Join(r.Folder.Dir, found.Target)) {
			continue
		}
		told[found.Cause+found.Will] = true
		// No hook was seen to run, so only the faults that show as it loads are confirmed.
		l.Report(asProblem(found, found.Kind == plugin.Path || found.Will == neverMatch || found.Level == severity.Info))
	}
}

// writtenHooks returns the hooks with their places in the file, even if another key needs repair.
func writtenHooks(s *skill.Skill) *yamldoc.Node {
	root := s.Header.Root()
	if root == nil {
		if doc, _ := yamldoc.Parse(s.File.Text, linesOfKey(s.File.Text, s.Header.Content, "hooks")); doc != nil {
			root = doc.Root
		}
	}
	return root.Get("hooks")
}

// asProblem words a fault that a plugin's checks found as one of a skill's frontmatter.
func asProblem(found plugin.Problem, isAdvice bool) profile.Problem {
	problem := profile.Problem{
		Cause: profile.BadField, Effect: profile.Weakened, Span: found.Span, Edition: 2, Revision: 3, IsNewKind: isAdvice,
		Message: found.Cause + ", so " + profile.Runtime + " will " + found.Will, Help: found.Help,
	}
	if isAdvice {
		problem.Effect = profile.Repaired
	}
	return problem
}

// unrootedScripts finds the first hook, and the first command in the body, that gives a bundled script's path from the skill's folder.
func unrootedScripts(s *skill.Skill, commands []mark) (problems []profile.Problem) {
	report := func(at source.Span, command, help string) bool {
		script := firstScript(command)
		if script == "" || source.HasAnyPrefix(script, "/", "..") || source.ContainsAny(command, "cd ", "--directory", "--cwd") || !plugin.Has(s.Folder, path.Clean(script)) {
			return false
		}
		if _, inProject := s.Folder.FindFrom(s.Folder.Repository, script); inProject {
			return false
		}
		problems = append(problems, profile.Problem{
			Effect: profile.Repaired, Span: at, IsNewKind: true, Revision: 3, Help: help,
			Message: source.Quote(script) + " is a script of the skill, but " + profile.Runtime + " will run this command in the user's project",
		})
		return true
	}
	writtenHooks(s).Walk(func(node *yamldoc.Node) bool {
		command := node.Get("command")
		return problems == nil && (command == nil || !report(command.Span, command.Str(), rootForHooks))
	})
	for _, m := range commands {
		if command, _, isRun := strings.Cut(m.after, "`"); isRun && report(source.Span{Start: m.End, End: m.End + len(command)}.Shift(s.Body().Start), command, "Start the path with "+folderVariable+".") {
			break
		}
	}
	return problems
}
