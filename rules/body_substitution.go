package rules

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var bodySubstitution = Rule{
	ID:       "body-substitution",
	Summary:  "The runtime replaces text that was meant literally, or leaves a folder variable as it is.",
	Severity: Warning,
	Doc: "Claude Code replaces `$0`, `$1` and so on with the words that a skill is called with, in prices and code too, and runs a command in backticks after `!`. " +
		"Each runtime also has its own spelling of the skill's folder: `${CLAUDE_SKILL_DIR}` on Claude Code, `$SKILL_DIR` on Abhed, and none on Focus.",
	Engine: analysis.Rule{Check: checkSubstitution, Example: analysis.Example{
		Flags: "--target claude-code", Bad: withBody("Allow $1.50 a mile."), Good: withBody(`Allow \$1.50 a mile.`),
	}},
}

func checkSubstitution(p *analysis.Pass) {
	if p.Target.Has.All(profile.SubstitutesText) {
		reportSubstituted(p)
	}
	if p.Target.Has.All(profile.KnownFolderNames) {
		reportUnsubstituted(p)
	}
}

func reportSubstituted(p *analysis.Pass) {
	root := p.Skill.Header.Root()
	text, inCode := scanned(p.Skill)
	found := scan.Substitutions(text, root.Get("arguments") != nil || root.Get("argument-hint") != nil, inCode)
	for _, kind := range []scan.SubstitutionKind{scan.Argument, scan.Command} {
		same := slices.DeleteFunc(slices.Clone(found), func(s scan.Substitution) bool { return s.Kind != kind })
		if len(same) == 0 {
			continue
		}
		written := same[0].Of(text)
		d := analysis.Diagnostic{
			Span:    same[0].Shift(p.Skill.Body().Start),
			Message: "when the skill is called with enough words after its name, " + runtime + " will replace " + written + " with one of them" + repeats(len(same)),
			Help:    `Write \` + written + " to keep it as it is.",
		}
		if kind == scan.Command {
			d.Message = runtime + " will run the text after this ! and backtick as a command, and give up on the skill if that fails" + repeats(len(same))
			d.Help = "Put a space between the ! and the backtick, or reword it."
		}
		p.Report(d)
	}
}

func reportUnsubstituted(p *analysis.Pass) {
	text, _ := scanned(p.Skill)
	known := p.Target.FolderVariables
	unknown := slices.DeleteFunc(scan.FolderVariables(text), func(span source.Span) bool { return slices.Contains(known, span.Of(text)) })
	if len(unknown) == 0 {
		return
	}
	help := "Give the path from the skill's folder instead."
	if len(known) > 0 {
		help = "Write " + known[0] + ", or give the path from the skill's folder."
	}
	p.Report(analysis.Diagnostic{
		Span: unknown[0].Shift(p.Skill.Body().Start), Help: help,
		Message: runtime + " will not fill in " + unknown[0].Of(text) + ", so a path that starts with it leads nowhere" + repeats(len(unknown)),
	})
}
