package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var fenceUnclosed = Rule{
	ID:       "fence-unclosed",
	Summary:  "A code fence swallows the rest of the file.",
	Severity: Warning,
	Doc:      "What follows reads as code and not as instructions. The cause is often an example that holds a fence of its own, inside a fence that is no longer than that one; the message then gives that line. From edition 2 it is info if only code or a footer follows.",
	Engine: analysis.Rule{Check: checkFences, Example: analysis.Example{
		Bad: withBody("```sh\nfares --all\n\nThen book the cheapest."), Good: withBody("```sh\nfares --all\n```\n\nThen book the cheapest."),
	}},
}

func checkFences(p *analysis.Pass) {
	open := unclosedFence(p)
	if open == nil {
		return
	}
	file, fences := p.Skill.File, p.Skill.Markdown().Fences
	earlier := body.Mispairings(file.Text, fences)
	d := analysis.Diagnostic{
		Span:    open.Opening,
		Message: "the code block that starts here is never closed, so the rest of the file reads as code and not as instructions",
		Help:    "End the code block with a line of the same backticks or tildes that start it.",
	}
	if cause, ok := body.CauseOfOpen(file.Text, fences, earlier); ok {
		d.Message = "the code block on " + lineOf(file, cause.Outer.Opening) + " ends early, with the one inside it on " + lineOf(file, cause.Inner) +
			", so this fence opens a block that is never closed and the rest of the file reads as code"
		d.Help = lengthenHelp(file, cause)
	} else if open.Info == "" && len(earlier) > 0 {
		d.Help = "Mend the code block on " + lineOf(file, earlier[0].Outer.Opening) + " first, which throws the fences after it out of step. If this one is then still open, close or remove it."
	} else if tagged, ok := body.TaggedEnd(file.Text, open); ok {
		d.Help = untagHelp(file, tagged)
	} else if cut := body.CutBefore(file.Text, fences); cut != nil {
		d.Help = "The block on " + lineOf(file, cut.Opening) + " ends early, with its list item. " + indentHelp(file, cut)
	} else if open.Info == "" {
		d.Help += " If this fence is a stray one, remove it."
	}
	if !body.HoldsProse(open.Content.Of(file.Text)) {
		d.AdviceFrom = 2
	}
	p.Report(d)
}

// unclosedFence returns the block that swallows the rest of the body, or nil.
func unclosedFence(p *analysis.Pass) *markdown.Fence {
	s, fences := p.Skill, p.Skill.Markdown().Fences
	if len(fences) == 0 {
		return nil
	}
	last := &fences[len(fences)-1]
	if last.Closed || last.End < s.Body().End || source.IsBlank(last.Content.Of(s.File.Text)) || p.Target.Host != nil && last.Info == capability.Tag {
		return nil
	}
	return last
}
