package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var bodySubstitution = Rule{
	ID:       "body-substitution",
	Summary:  "The runtime replaces text that was meant literally, or leaves a folder variable as it is.",
	Severity: Warning,
	Doc: "Claude Code replaces `$0`, `$1` and so on with a skill's arguments, in prose and code. It spares `$1.50`, `US$1` and `awk '{print $1}'`. " +
		"This is info from `$5` on and in sample code. Edition 2 raises neither, but notes `$ARGUMENTS` in a sample skill. It warns of `dirname $0`, and of a shell command in a skill that takes arguments; with one of those two signs it is info, and with neither not raised. A shell comment or usage line is passed over. " +
		"It also runs a command in backticks after `!`. That is info in a sample of Markdown. From edition 2 it is a warning if it holds a `<placeholder>`, and info if it needs approval and `allowed-tools` has no `Bash`. " +
		"Each runtime has its own spelling of the skill's folder, or none: `${CLAUDE_SKILL_DIR}` on Claude Code, though not in a hook's command, and `$SKILL_DIR` on Abhed. " +
		"If only some of a skill's targets have one, the finding for the others is info. A plugin's root that starts a path to no file nearby is info, and from edition 2 not raised.",
	Engine: analysis.Rule{Check: checkSubstitution, Example: analysis.Example{
		Flags: "--target claude-code", Bad: withBody("Allow $1 a day for $ARGUMENTS."), Good: withBody(`Allow \$1 a day for $ARGUMENTS.`),
	}},
}

func checkSubstitution(p *analysis.Pass) {
	if p.Target.Substitutions != nil {
		for _, problem := range p.Target.Substitutions(p.Skill) {
			d := asDiagnostic(p, problem)
			d.NewlyCaught = problem.NewlyCaught || !runtimes.FirstReleaseKnew(p.Skill, p.Target)
			reportIfLoaded(p, d)
		}
	}
	if p.Target.Variables != nil {
		reportUnfilled(p, *p.Target.Variables)
	}
}

// reportIfLoaded passes over what happens only at load, in a skill that is not meant to be loaded.
func reportIfLoaded(p *analysis.Pass, d analysis.Diagnostic) {
	if p.View.IsAside {
		d.SilentFrom = 2
	}
	p.Report(d)
}

func reportUnfilled(p *analysis.Pass, filled profile.Variables) {
	body := p.Skill.Body()
	text := body.Of(p.Skill.File.Text)
	used := scan.FolderVariables(text, runtimes.VariablePrefixes()...)
	unfilled := slices.DeleteFunc(slices.Clone(used), func(span source.Span) bool {
		return filled.Has(span.Of(text)) || scan.IsOneOfSeveral(text, span, used)
	})
	if len(unfilled) == 0 {
		return
	}
	written, help := unfilled[0].Of(text), "Give the path from the skill's folder instead."
	if braced := "${" + strings.Trim(written, "${}") + "}"; filled.Has(braced) {
		help = "Write " + braced + ", with braces."
	} else if len(filled.Folder) > 0 && strings.HasPrefix(filled.Folder[0], "$") {
		help = "Write " + filled.Folder[0] + ", or give the path from the skill's folder."
	}
	// The first release reported the earliest mention, which may be spelt otherwise.
	hasMoved := strings.Contains(text[:unfilled[0].Start], strings.Trim(written, "${}"))
	d := analysis.Diagnostic{
		Span: unfilled[0].Shift(body.Start), Help: help, NewlyCaught: hasMoved || !runtimes.FirstReleaseKnew(p.Skill, p.Target),
		Message: runtime + " will not fill in " + written + ", so a path that starts with it leads nowhere" + repeats(len(unfilled)),
	}
	if len(filled.Folder) == 0 && slices.ContainsFunc(p.Targets, func(t *profile.Profile) bool { return t.Variables != nil && len(t.Variables.Folder) > 0 }) {
		d.Severity = Info // no spelling suits both, and the model is told where the skill lies
	}
	if !slices.ContainsFunc(unfilled, func(span source.Span) bool { return isForOwnFiles(p, text, span) }) {
		d.Severity, d.SilentFrom = Info, 2
	}
	p.Report(d)
}

// isForOwnFiles is false for a plugin's root that starts a path to nothing in or above the skill, as in a skill that teaches how to write plugins.
func isForOwnFiles(p *analysis.Pass, text string, variable source.Span) bool {
	if !strings.Contains(variable.Of(text), "PLUGIN_ROOT") {
		return true
	}
	rest := text[variable.End:min(len(text), variable.End+256)]
	name := strings.TrimLeft(rest, `"`)
	name = strings.Trim(name[:strings.IndexAny(name+" ", " \t\r\n`\"')*<{$")], "/.,:;")
	for dir, folder := p.Skill.Folder.Dir, p.Skill.Folder; name != ""; dir = path.Dir(dir) {
		if _, ok := folder.FindFrom(dir, name); ok {
			return true
		}
		if dir == folder.Repository || dir == path.Dir(dir) {
			return false
		}
	}
	return true
}
