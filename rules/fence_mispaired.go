package rules

import (
	"fmt"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/body"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/markdown"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var fenceMispaired = Rule{
	ID:       "fence-mispaired",
	Summary:  "Code fences pair up wrongly, so instructions and code change places.",
	Severity: Warning,
	Edition:  2,
	Doc: "A block ends at the first bare fence that is as long as its own, even one that was meant for a block inside it or after it. " +
		"The finding is at the block that causes this, and only if a heading, a list or a sentence ends up as code. Where the last fence is left open, `fence-unclosed` reports it instead.",
	Engine: analysis.Rule{Check: checkFencePairs, Revised: 2, Example: analysis.Example{
		Bad:  withBody("```sh\nfares --all\n\nThen book the cheapest.\n\n```sh\nbook --cheapest\n```"),
		Good: withBody("```sh\nfares --all\n```\n\nThen book the cheapest.\n\n```sh\nbook --cheapest\n```"),
	}},
}

func checkFencePairs(p *analysis.Pass) {
	file, doc := p.Skill.File, p.Skill.Markdown()
	causes := body.Mispairings(file.Text, doc.Fences)
	if unclosedFence(p) != nil {
		if told, ok := body.CauseOfOpen(file.Text, doc.Fences, causes); ok {
			causes = slices.DeleteFunc(causes, func(m body.Mispairing) bool { return m.Outer.Start >= told.Outer.Start })
		}
	}
	hidesText := func(m body.Mispairing) bool { return m.HidesText(file.Text, doc) }
	causes = slices.DeleteFunc(causes, func(m body.Mispairing) bool { return !hidesText(m) && !m.EndsWithTag(file.Text) })
	if len(causes) == 0 {
		return
	}
	var others []source.Span
	for _, cause := range causes[1:] {
		others = append(others, cause.Outer.Opening)
	}
	m := causes[0]
	d := analysis.Diagnostic{
		Span: m.Outer.Opening, Subject: "body",
		Message: "the code block that starts here is still open when the next starts on " + lineOf(file, m.Inner) + ", so the text between them reads as code",
		Help:    "Close this block before " + lineOf(file, m.Inner) + ", or remove this fence if it is a stray one. If one block is meant to hold the other, give the outer one four backticks.",
	}
	if !slices.ContainsFunc(causes, hidesText) {
		d.Revision = 2
	}
	switch {
	case m.EndsWithTag(file.Text):
		d.Message = "the code block that starts here does not end on " + lineOf(file, m.Inner) + ", so the text after that reads as code"
		d.Help = untagHelp(file, m.Inner)
	case m.Meant.End > 0:
		d.Message = fmt.Sprintf("the code block that starts here holds another on %s and ends with it on %s, so the instructions after %s read as code",
			lineOf(file, m.Inner), lineOf(file, source.At(m.Outer.End)), lineOf(file, source.At(m.Meant.End)))
		d.Help = lengthenHelp(file, m)
	case m.Cut != nil:
		d.Span, d.Help = m.Cut.Opening, indentHelp(file, m.Cut)
		d.Message = "the code block that starts here ends at " + lineOf(file, source.At(m.Cut.End)) + ", which is indented less than its list item, so its closing fence opens a block and instructions read as code"
	case m.Sample != nil:
		d.Help = "The sample that starts on " + lineOf(file, m.Sample.Opening) + " ends early, at a fence inside it on " + lineOf(file, source.At(m.Sample.End)) + ". Give the sample four backticks at both ends."
	}
	d.Help += alsoOn(file, others)
	p.Report(d)
}

func lengthenHelp(file *source.File, m body.Mispairing) string {
	return "Make the outer fences, on " + lineOf(file, m.Outer.Opening) + " and " + lineOf(file, source.At(m.Meant.End)) + ", longer than the inner ones: four backticks around three."
}

func indentHelp(file *source.File, cut *markdown.Fence) string {
	return "Indent " + lineOf(file, source.At(cut.End)) + " as far as the block's fences."
}

func untagHelp(file *source.File, fence source.Span) string {
	return "The fence on " + lineOf(file, fence) + " has a word after it, so it closes nothing. Remove the word, there and from any other closing fence."
}
