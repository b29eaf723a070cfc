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
	FixDoc:   "Removes blank lines before the frontmatter, and makes each marker exactly `---`, unless keys go on below it.",
	Doc: "The name and description go between two lines of exactly `---`, the first of them on line 1. Without them most runtimes skip the skill. " +
		"Where it still loads, with little to choose it by, this is a warning. A target that copes with a small slip does not report it.",
	Engine: analysis.Rule{Check: reports(profile.NoHeader, withMarkerAdvice), Example: analysis.Example{
		Bad: file("trip/SKILL.md", "# Trip\n\n"+exampleBody+"\n"), Good: file("trip/SKILL.md", exampleSkill),
	}},
}

func withMarkerAdvice(p *analysis.Pass, _ profile.Problem, d *analysis.Diagnostic) bool {
	h, text := p.Skill.Header, p.Skill.File.Text
	switch h.Fault {
	case skill.Absent:
		d.Help = adviceForNoHeader(text)
		spareCommand(p, d)
		if target := strings.TrimSpace(text); isLinkText(target) {
			d.Message = "the file holds only the path " + quote(target) + ": it is a link that was checked out or committed as text, so " + runtime + " will find no skill in it"
			d.Help = "Make it a link again (on Windows, git needs core.symlinks=true), or copy that file here."
		}
	case skill.Misplaced:
		d.Help = "Move what is above it to below its closing ---."
		if strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(text, source.BOM)), "```") {
			d.Help = "The file is inside a code fence, as when it is pasted from a chat. Delete the fence's first and last lines."
		}
	case skill.Unclosed:
		d.Help = "Add a line of --- after its last key."
		if closer, hasText := closerWithText(text, h); hasText {
			d.Span, d.Help = closer, "Put the --- on a line of its own, with nothing before or after it."
		}
	case skill.LeadingBlank:
		d.Help = "Delete the blank lines and spaces before the first ---."
	default:
		d.Help = "Write --- with nothing after it."
	}
	if h.Fault == skill.OddMarker && keysGoOn(text, h.Closing) {
		d.Help = "If the keys below this line belong to the frontmatter, delete it. Otherwise write --- with nothing after it."
	} else if h.Found() {
		edits := []source.Edit{{Span: source.Span{Start: source.AfterBOM(text), End: h.Opening.End}, Text: skill.Marker}, {Span: h.Closing.Span, Text: skill.Marker}}
		d.Fix = analysis.Now(p.Edit("Tidy the frontmatter's markers", slices.DeleteFunc(edits, func(e source.Edit) bool { return e.Of(text) == e.Text })...))
	}
	return true
}

// keysGoOn reports whether an odd marker has a key below it, and so may only divide the frontmatter. To end it there would lose that key.
func keysGoOn(text string, marker source.Line) bool {
	key, _, isKey := strings.Cut(strings.TrimLeft(text[marker.Next:], "\r\n"), ":")
	return strings.TrimSpace(marker.Of(text)) != skill.Marker && isKey && profile.IsKey(key, "-_") && key == strings.ToLower(key)
}

// isLinkText reports whether text is just the path of a Markdown file, which is what git writes where it cannot make a link.
func isLinkText(text string) bool {
	first, _, _ := strings.Cut(text, "/")
	return !strings.Contains(text, "\n") && strings.HasSuffix(strings.ToLower(text), ".md") && !strings.Contains(first, " ")
}

func adviceForNoHeader(text string) string {
	text = strings.TrimPrefix(text, source.BOM)
	first, top := strings.TrimSpace(source.LineAt(text, 0).Of(text)), strings.TrimLeft(text, " \t\r\n\ufeff\u200b\u2060")
	switch {
	case strings.Trim(first, "-–—―−ー－") == "" && strings.Trim(first, "-") != "":
		return "Line 1 has a long dash, as word processors make of hyphens. Type three plain hyphens, here and after the last key."
	case strings.HasPrefix(top, skill.Marker) && !source.IsBlank(text[:len(text)-len(top)]):
		return "There is an invisible character before the first ---. Delete everything before the dashes."
	}
	return `Start the file with a line of ---, then "name:" and "description:" lines, then another ---.`
}

// closerWithText returns the line that was meant to close the frontmatter, if it has more on it than the dashes.
func closerWithText(text string, h skill.Header) (source.Span, bool) {
	for line := range source.Lines(text, source.Span{Start: h.Opening.Next, End: len(text)}) {
		if strings.HasPrefix(strings.TrimSpace(line.Of(text)), skill.Marker) {
			return line.Span, strings.TrimRight(line.Of(text), "- \t") != ""
		}
	}
	return source.Span{}, false
}
