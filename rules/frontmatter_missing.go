package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var frontmatterMissing = Rule{
	ID:       "frontmatter-missing",
	Summary:  "The runtime finds no frontmatter.",
	Severity: Error,
	FixDoc:   "Removes blank lines before the frontmatter, and makes each marker exactly `---`.",
	Doc: "The name and description go between two lines of exactly `---`, the first of them on line 1. " +
		"Without them a runtime skips the skill, or lists it with nothing to choose it by. A target that copes with a small slip does not report it.",
	Engine: analysis.Rule{Check: checkHeaderPlace, Example: analysis.Example{
		Bad: file("trip/SKILL.md", "# Trip\n\n"+exampleBody+"\n"), Good: file("trip/SKILL.md", exampleSkill),
	}},
}

func checkHeaderPlace(p *analysis.Pass) {
	h, text := p.Skill.Header, p.Skill.File.Text
	const lost = ", so " + runtime + " will find no name or description"
	d := analysis.Diagnostic{Span: h.Opening.Span, Subject: "frontmatter"}
	closer, hasText := closerWithText(text, h)
	if (hasText || h.Fault == skill.Absent) && !p.View.HeaderLost && p.View.Description != "" {
		return // this runtime is content with a line that only starts with the dashes
	}
	switch h.Fault {
	case skill.Sound:
		return
	case skill.Absent:
		d.Span, d.Message = firstLine(p.Skill.File), "the file has no frontmatter (the lines between two --- at the top)"+lost
		d.Help = `Start the file with a line of ---, then "name:" and "description:" lines, then another ---.`
		if first := strings.TrimSpace(strings.TrimPrefix(d.Of(text), source.BOM)); first != "" && strings.Trim(first, "-–—―−ー－") == "" && strings.Trim(first, "-") != "" {
			d.Help = "Line 1 has a long dash, as word processors make of hyphens. Type three plain hyphens, here and after the last key."
		} else if top := strings.TrimLeft(text, " \t\r\n\ufeff\u200b\u2060"); strings.HasPrefix(top, skill.Marker) && strings.ContainsAny(strings.TrimPrefix(text[:len(text)-len(top)], source.BOM), "\ufeff\u200b\u2060") {
			d.Help = "There is an invisible character before the first ---. Delete everything before the dashes."
		}
	case skill.Misplaced:
		d.Message, d.Help = "the frontmatter is not on line 1"+lost, "Move what is above it to below its closing ---."
		if strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(text, source.BOM)), "```") {
			d.Help = "The file is inside a code fence, as when it is pasted from a chat. Delete the fence's first and last lines."
		}
	case skill.Unclosed:
		d.Message, d.Help = "the frontmatter is never closed"+lost, "Add a line of --- after its last key."
		if hasText {
			d.Span, d.Help = closer, "Put the --- on a line of its own, with nothing before or after it."
		}
	case skill.LeadingBlank:
		d.Span, d.Message = firstLine(p.Skill.File), "the frontmatter is not at the very start of line 1"+lost
		d.Help = "Delete the blank lines and spaces before the first ---."
	default:
		if h.Opening.Of(text) == skill.Marker {
			d.Span = h.Closing.Span
		}
		d.Message, d.Help = "this frontmatter line is not exactly three dashes"+lost, "Write --- with nothing after it."
		if h.Fault == skill.PaddedMarker {
			d.Message = "there is a space after this ---" + lost
		}
	}
	if h.Found() {
		start := source.AfterBOM(text)
		edits := []source.Edit{{Span: source.Span{Start: start, End: h.Opening.End}, Text: skill.Marker}, {Span: h.Closing.Span, Text: skill.Marker}}
		d.Fix = analysis.Now(p.Edit("Tidy the frontmatter's markers", slices.DeleteFunc(edits, func(e source.Edit) bool { return e.Of(text) == e.Text })...))
		// The same markers around sound keys tell this fault apart from any other.
		probe := strings.ReplaceAll(text[start:h.Content.Start]+exampleName+text[h.Content.End:h.Closing.End]+"\n", "\r\n", "\n")
		if p.Target.Load(p.Skill.WithText(probe)).Name != "" {
			d.Kind, d.Severity = profile.PaddedMarker, Off
			d.Message = "this frontmatter line is not exactly ---, which hides the name and description from some runtimes"
		}
	}
	p.Report(d)
}

// closerWithText returns the line that was meant to close the frontmatter, if it has more on it than the dashes.
func closerWithText(text string, h skill.Header) (source.Span, bool) {
	if h.Fault == skill.Unclosed {
		for line := range source.Lines(text, source.Span{Start: h.Opening.Next, End: len(text)}) {
			if strings.HasPrefix(strings.TrimSpace(line.Of(text)), skill.Marker) {
				return line.Span, strings.TrimRight(line.Of(text), "- \t") != ""
			}
		}
	}
	return source.Span{}, false
}
