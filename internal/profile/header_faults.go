package profile

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// lostHeader is the effect of frontmatter that was written and is not read.
func (l *Loader) lostHeader() Effect {
	if l.Tolerates.NoHeader.Loads() {
		return Misread
	}
	return Rejected
}

// checkHeader names the cause where the runtime does not get the frontmatter as it was written.
func (l *Loader) checkHeader() {
	h := l.Skill.Header
	if strings.HasPrefix(l.Skill.File.Text, source.BOM) {
		effect := Repaired
		if !l.profile.SkipsBOM {
			effect = l.lostHeader()
		}
		mark := Problem{Cause: Encoding, Kind: ByteOrderMark, Effect: effect, Message: "SKILL.md starts with an invisible byte-order mark, which skillcheck lint --fix removes"}
		if h.Fault == skill.Absent {
			mark.Excuse = "For now there is no frontmatter for it to hide."
		}
		l.Report(mark)
	}
	hiddenByBytes := slices.ContainsFunc(l.Problems, func(p Problem) bool { return p.Cause == Encoding && p.Effect < Repaired })
	cutsElsewhere := l.HeaderLost && h.Found() && h.Err == nil && l.content != h.Content // and so loses YAML that is valid
	swallowsBody := h.Fault == skill.Unclosed && l.found && strings.HasSuffix(strings.ReplaceAll(l.content.Of(l.Text), "\r", ""), "\n\n")
	switch {
	case h.Fault == skill.Sound, hiddenByBytes && h.Fault == skill.PaddedMarker:
	case !l.found, !h.Found() && l.Description == "", cutsElsewhere:
		l.ReportMarkers(l.Tolerates.NoHeader)
	case swallowsBody:
		l.ReportMarkers(Misread)
	}
	if h.Found() && !l.endsEarly() {
		l.checkSyntax()
	}
	explainsLoss := func(p Problem) bool { return p.Cause >= Encoding && p.Cause != Invocation && p.Effect < Repaired }
	if l.HeaderLost && !slices.ContainsFunc(l.Problems, explainsLoss) {
		l.misreads(l.reading("description"), l.lostHeader(), "Put each --- on a line of its own, with a line break after it.")
	}
}

// ReportMarkers reports what is wrong with the frontmatter's place or its markers.
func (l *Loader) ReportMarkers(effect Effect) {
	h := l.Skill.Header
	span, fault := h.Opening.Span, "this frontmatter line is not exactly three dashes"
	switch h.Fault {
	case skill.Absent:
		span, fault = firstLine(l.Skill), "the file has no frontmatter (the lines between two --- at the top)"
	case skill.Misplaced:
		fault = "the frontmatter is not on line 1"
	case skill.Unclosed:
		fault = "the frontmatter is never closed"
	case skill.LeadingBlank:
		span, fault = firstLine(l.Skill), "the frontmatter is not at the very start of line 1"
	default:
		if h.Opening.Of(l.Skill.File.Text) == skill.Marker {
			span = h.Closing.Span
		}
		if h.Fault == skill.PaddedMarker {
			fault = "there is a space after this ---"
		}
	}
	result := ", so " + Runtime + " will find no name or description"
	if effect == Repaired {
		result = ", which hides the name and description from some runtimes"
	}
	if effect == Misread && !l.HeaderLost {
		result = ", so " + Runtime + " will take the start of the body for frontmatter"
	}
	l.Report(Problem{Cause: NoHeader, Effect: effect, Span: span, Subject: "frontmatter", Message: fault + result})
}

// endsEarly reports it if the runtime takes three dashes inside the frontmatter for its end.
func (l *Loader) endsEarly() bool {
	s, end := l.Skill, l.content.End
	if !l.found || end >= s.Header.Content.End || end < s.Header.Content.Start {
		return false
	}
	const help = "Remove the --- inside the frontmatter: even in a value or a comment, it is taken for the end."
	description, effect := l.reading("description"), Misread
	if l.HeaderLost {
		effect = l.lostHeader()
	}
	switch {
	case description.written && description.field.Value.Contains(end):
		l.Report(Problem{
			Cause: CutDescription, Effect: effect, Span: s.Place("description"), Subject: "description", Help: "Use a dash or a comma in its place.",
			Message: Runtime + " will end the frontmatter at the --- in the description, and lose " + source.Quote(s.File.Text[end+len(skill.Marker):description.field.Value.End]),
		})
	case description.written && !description.agrees():
		l.misreads(description, effect, help)
	default:
		root := s.Header.Root()
		if !l.HeaderLost && root.Is(yamldoc.Map) && !slices.ContainsFunc(root.Pairs, func(pair yamldoc.Pair) bool { return pair.Key.Start > end }) {
			effect = Repaired
		}
		l.Report(Problem{
			Cause: Misreading, Effect: effect, Span: source.Span{Start: end, End: end + len(skill.Marker)}, Help: help, NewlyCaught: true,
			Message: Runtime + " will end the frontmatter at these dashes, and take the rest of it for the body",
		})
	}
	l.cutShort = true
	return true
}

func (l *Loader) checkSyntax() {
	s, h := l.Skill, l.Skill.Header
	fault := h.Err
	if host := l.profile.Host; fault != nil && host != nil && host.RepairsBullets {
		_, fault = s.YAML(h.Content, true)
	}
	problem := Problem{Cause: Syntax, Effect: l.lostHeader()}
	switch {
	case fault != nil:
		problem.Span, problem.Help = fault.Span, fault.Advice
		problem.Message = "the frontmatter is not valid YAML, so " + Runtime + " will not read its name and description: " + fault.Problem
		if l.profile.Composite {
			problem.Message = "the frontmatter is not valid YAML, so its name and description can be lost: " + fault.Problem
		}
	case !h.Readable():
		problem.Span, problem.Help = h.Root().Span, `Write each line as "key: value", with a space after the colon.`
		problem.Message = "the frontmatter reads as " + h.Root().Kind.String() + `, not as "key: value" lines, so the name and description will be lost`
		fault = &yamldoc.Error{Problem: "it reads as " + h.Root().Kind.String()}
	default:
		return
	}
	if !l.HeaderLost && (h.Err != nil || l.Description != "") {
		problem.Effect = l.effectOfRepair()
		problem.Message = "the frontmatter is not valid YAML, which " + Runtime + " will forgive and other runtimes will not: " + fault.Problem
		if problem.Effect != Repaired {
			problem.Message = "the frontmatter is not valid YAML, so " + Runtime + " will read the name as " + source.Quote(l.Name) + " and the description as " + source.Quote(l.Description) + ": " + fault.Problem
		}
	} else if !l.HeaderLost {
		problem.Effect = Misread
	}
	l.Report(problem)
}

// effectOfRepair judges what the runtime made of invalid frontmatter.
func (l *Loader) effectOfRepair() Effect {
	if mended, ok := l.Skill.Repaired(); ok && mended.Header.Readable() {
		description := l.readingOf(mended, "description")
		asWritten := description.agrees()
		description.field.Text += l.Skill.DoubtfulRemark(mended, "description")
		if l.ReadsAsWritten(mended, "name") && (asWritten || description.agrees()) {
			return Repaired
		}
		return Misread
	}
	// With no mended form to go by, each key's own lines say what was meant.
	for key, read := range map[string]string{"name": l.Name, "description": l.Description} {
		if written, count := l.Skill.WrittenAlone(key); count > 1 || source.OneLine(written) != source.OneLine(read) {
			return Weakened
		}
	}
	return Repaired
}
