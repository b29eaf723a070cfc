package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var runtimeMisread = Rule{
	ID:       "runtime-misread",
	Summary:  "The runtime reads another name or description than YAML does.",
	Severity: Error,
	FixDoc:   "Respells the value, or moves it to the end of the frontmatter, if every target then reads it right.",
	Doc: "Abhed and Focus read frontmatter line by line, not as YAML. Focus takes a folded description for the one character `>`, and keeps quotes. " +
		"In both, a nested `name` or `description`, such as that of a legacy workflow entry, replaces the skill's own. " +
		"Quotes that YAML needs and that Focus merely keeps are info.",
	Engine: analysis.Rule{Check: checkMisread, Example: analysis.Example{
		Flags: "--target focus",
		Bad:   withDescription(">\n  Use when the user wants a trip planned\n  or a hotel booked."), Good: withHeader(exampleName + exampleDescription),
	}},
}

func checkMisread(p *analysis.Pass) {
	s := p.Skill
	both := readings(p.View, s)
	if !s.Header.Readable() || p.View.HeaderLost && (explainsLostHeader(p) || both[1].loss(p) != notLost) {
		return
	}
	for _, r := range both {
		nested := r.at.End > r.at.Start && !r.fromOwnLine() && source.Indent(r.at.Of(s.File.Text)) > 0
		switch {
		case r.agrees() || r.loss(p) != notLost:
		case !r.written && !nested, r.written && !r.field.Value.IsScalar(): // frontmatter-field has these
		case r.key == "name" && (both[1].loss(p) == atDashes || p.View.HeaderLost && both[1].written):
		default:
			reportMisread(p, r, nested)
		}
	}
}

// explainsLostHeader reports whether another rule names the cause.
func explainsLostHeader(p *analysis.Pass) bool {
	h, text := p.Skill.Header, p.Skill.File.Text
	return h.Fault != skill.Sound || h.Err != nil || strings.HasPrefix(text, source.BOM) ||
		p.Target.Has.All(profile.NeedsLF) && strings.Contains(text[:h.Closing.Next], "\r\n")
}

func reportMisread(p *analysis.Pass, r reading, nested bool) {
	text := p.Skill.File.Text
	read, written := "nothing", "you wrote none at the top level"
	readPart, writtenPart := fromFirstDifference(r.read, r.field.Text)
	if r.read != "" {
		read = quote(readPart)
	}
	if r.written {
		written = "you wrote " + quote(writtenPart)
	}
	d := analysis.Diagnostic{
		Span: p.Place(r.key), Subject: r.key, Fix: func() *source.Fix { return respell(p, r) },
		Message: runtime + " will read the " + r.key + " as " + read + ", but " + written,
		Help:    "Write it on the same line as its key, without quotes or a comment.",
	}
	switch {
	case nested:
		d.Span = source.Span{Start: r.at.Start + source.Indent(r.at.Of(text)), End: r.at.End}
		d.Help = "The last " + quote(r.key+":") + " line wins, even an indented one. Move the skill's own " + r.key + " below it, or rename this key."
	case p.Target.Has.All(profile.EndsAtDashes):
		d.Help = "Remove the --- inside the frontmatter: even in a value or a comment, it is taken for the end."
	case p.View.HeaderLost:
		d.Help = "Add a line break after the closing ---."
	case r.written && r.field.Value.Style == yamldoc.Quoted && len(r.read) > 1 && r.read[1:len(r.read)-1] == r.field.Text:
		d.Message = runtime + " will take the quotation marks for part of the " + r.key + ", and read " + read + " where " + written
		d.Help = "Remove the quotation marks."
		if respell(p, r) == nil {
			d.Severity, d.Help = Info, "The marks do little harm. To be rid of them, reword the value so that YAML does not need them."
		}
	case r.read != "" && r.read == strings.Trim(r.field.Text, `"'`):
		d.Help = "A quotation mark at either end is dropped. Reword it so that it neither starts nor ends with one."
	}
	p.Report(d)
}

// fromFirstDifference drops a long start that two texts share, which would be all that a message has room for.
func fromFirstDifference(a, b string) (string, string) {
	const longestShared, context = 80, 20
	// Half a credential would no longer be recognised.
	a, b = source.OneLine(scan.Mask(a)), source.OneLine(scan.Mask(b))
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if same <= longestShared {
		return a, b
	}
	cut := strings.LastIndexFunc(a[:same-context], func(r rune) bool { return r == ' ' || r > unicode.MaxASCII && r != utf8.RuneError })
	if cut < 0 {
		return a, b
	}
	return "…" + a[cut:], "…" + b[cut:]
}
