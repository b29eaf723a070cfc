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

var misreadRules = []Rule{{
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
}, {
	ID:       "description-truncated",
	Summary:  "Part of the description is lost on its way to the model.",
	Severity: Error,
	FixDoc:   "Respells the description so that every target reads it whole.",
	Doc: "YAML ends an unquoted value at a space and `#`. The specification's reference tool ends the frontmatter at `---`, even inside a value. " +
		"Abhed and Focus read only the first line of a wrapped value. A `#` that looks like a real comment is not reported. In a workflow's description this is a warning.",
	Engine: analysis.Rule{Check: checkTruncated, Example: analysis.Example{
		Bad:  withDescription("Use when the user asks in #travel about fares or hotels."),
		Good: withDescription(`"Use when the user asks in #travel about fares or hotels."`),
	}},
}}

// reading is one key as the author wrote it and as a runtime reads it.
type reading struct {
	key     string
	field   skill.Field
	written bool
	read    string
	at      source.Span // the line that a line-based loader took it from
}

func readings(view profile.View, s *skill.Skill) [2]reading {
	both := [2]reading{{key: "name", read: view.Name, at: view.NameAt}, {key: "description", read: view.Description, at: view.DescriptionAt}}
	for i := range both {
		both[i].field, both[i].written = s.Field(both[i].key)
	}
	return both
}

func (r reading) agrees() bool {
	return r.read == r.field.Text || source.OneLine(r.read) == source.OneLine(r.field.Text)
}

// fromOwnLine reports whether the loader took the value from the line of the top-level key.
func (r reading) fromOwnLine() bool { return r.written && r.at.Contains(r.field.Key.Start) }

func readsAsWritten(view profile.View, s *skill.Skill) bool {
	both := readings(view, s)
	return both[0].agrees() && both[1].agrees()
}

// lossCause is how the end of a description is lost.
type lossCause uint8

const (
	notLost lossCause = iota
	atHash
	atDashes
	atWrap
)

func (r reading) loss(p *analysis.Pass) lossCause {
	if r.key != "description" || !r.written || r.agrees() {
		return notLost
	}
	value, text := r.field.Value, p.Skill.File.Text
	switch {
	case p.Target.Has.All(profile.EndsAtDashes) && strings.Contains(value.Of(text), skill.Marker):
		return atDashes
	case r.fromOwnLine() && value.Style != yamldoc.Block && r.at.Contains(value.Start) && value.End > r.at.End:
		return atWrap
	case r.field.Lost.End > r.field.Lost.Start && !r.fromOwnLine() && source.OneLine(r.read) == source.OneLine(value.Text):
		return atHash
	}
	return notLost
}

// reportCutEntries covers the descriptions of workflows, which reach the model too.
func reportCutEntries(p *analysis.Pass) {
	for _, entry := range entries(p) {
		pair, ok := entry.YAML.Pair("description")
		if !ok {
			continue
		}
		if field := p.Skill.FieldOf(pair); field.Lost.End > field.Lost.Start && entry.YAML.Style == yamldoc.Plain {
			p.Report(analysis.Diagnostic{
				Span: field.Lost, Severity: Warning, Help: "Put the whole description in quotes.",
				Message: "YAML takes a space and # for the start of a comment, so the model will not see " + quote(field.Lost.Of(p.Skill.File.Text)),
				Fix:     analysis.Now(p.Edit("Put the description in quotes", source.Edit{Span: field.Written, Text: yamldoc.Quote(field.Text)})),
			})
		}
	}
}

func checkTruncated(p *analysis.Pass) {
	if p.Target.Host != nil {
		reportCutEntries(p)
	}
	r, text := readings(p.View, p.Skill)[1], p.Skill.File.Text
	d := analysis.Diagnostic{Span: p.Place(r.key), Subject: r.key, Fix: func() *source.Fix { return respell(p, r) }}
	switch r.loss(p) {
	case notLost:
		return
	case atHash:
		d.Span, d.Help = r.field.Lost, "Put the whole description in quotes."
		d.Message = "YAML takes a space and # for the start of a comment, so the model will not see " + quote(r.field.Lost.Of(text))
	case atDashes:
		_, rest, _ := strings.Cut(r.field.Text, skill.Marker)
		d.Message = runtime + " will end the frontmatter at the --- in the description, and lose " + quote(rest)
		d.Help = "Use a dash or a comma in its place."
	case atWrap:
		d.Kind, d.Help = profile.WrappedLine, "Put the description on one line."
		d.Message = runtime + " will read only the first line of the description, " + quote(r.read) + ", and lose " + quote(text[r.at.End:r.field.Value.End])
	}
	p.Report(d)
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
