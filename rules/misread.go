package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/check"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/source"
	"github.com/skillcheck-dev/skillcheck/internal/target"
	"github.com/skillcheck-dev/skillcheck/internal/yamldoc"
)

var misreadRules = []Rule{{
	ID:       "runtime-misread",
	Summary:  "The runtime reads another name or description than YAML does.",
	Severity: Error,
	Fix:      "Respells the value, or moves it to the end of the frontmatter, if every target then reads it right.",
	Doc: "Abhed and Focus read frontmatter line by line, not as YAML. Focus takes a folded description for the one character `>`, and keeps quotes. " +
		"In both, a nested `name` or `description`, such as that of a legacy workflow entry, replaces the skill's own. " +
		"Quotes that YAML needs and that Focus merely keeps are info.",
	Engine: check.Rule{Check: checkMisread, Example: check.Example{
		Flags: "--target focus",
		Bad:   withDescription(">\n  Use when the user asks to plan a trip\n  or book a hotel."), Good: withHeader(exampleName + exampleDescription),
	}},
}, {
	ID:       "description-truncated",
	Summary:  "Part of the description is lost on its way to the model.",
	Severity: Error,
	Fix:      "Respells the description so that every target reads it whole.",
	Doc: "YAML ends an unquoted value at a space and `#`. The specification's reference tool ends the frontmatter at `---`, even inside a value. " +
		"Abhed and Focus read only the first line of a wrapped value. A `#` that looks like a real comment is not reported.",
	Engine: check.Rule{Check: checkTruncated, Example: check.Example{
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

func readings(view target.View, s *skill.Skill) [2]reading {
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

func readsAsMeant(view target.View, s *skill.Skill) bool {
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

func (r reading) loss(p *check.Pass) lossCause {
	if r.key != "description" || !r.written || r.agrees() {
		return notLost
	}
	value, text := r.field.Value, p.Skill.File.Text
	switch {
	case p.Target.Has.All(target.EndsAtDashes) && strings.Contains(value.Of(text), skill.Marker):
		return atDashes
	case r.fromOwnLine() && value.Style != yamldoc.Block && r.at.Contains(value.Start) && value.End > r.at.End:
		return atWrap
	case r.field.Lost.End > r.field.Lost.Start && !r.fromOwnLine() && source.OneLine(r.read) == source.OneLine(value.Text):
		return atHash
	}
	return notLost
}

func checkTruncated(p *check.Pass) {
	r, text := readings(p.View, p.Skill)[1], p.Skill.File.Text
	d := check.Diagnostic{Span: p.Place(r.key), Subject: r.key, Fix: func() *source.Fix { return respell(p, r) }}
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
		d.Kind, d.Help = "a wrapped line", "Put the description on one line."
		d.Message = runtime + " will read only the first line of the description, " + quote(r.read) + ", and lose " + quote(text[r.at.End:r.field.Value.End])
	}
	p.Report(d)
}

func checkMisread(p *check.Pass) {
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
func explainsLostHeader(p *check.Pass) bool {
	h, text := p.Skill.Header, p.Skill.File.Text
	return h.Fault != skill.Sound || h.Err != nil || strings.HasPrefix(text, source.BOM) ||
		p.Target.Has.All(target.NeedsLF) && strings.Contains(text[:h.Closing.Next], "\r\n")
}

func reportMisread(p *check.Pass, r reading, nested bool) {
	text := p.Skill.File.Text
	read, written := "nothing", "you wrote none at the top level"
	if r.read != "" {
		read = quote(r.read)
	}
	if r.written {
		written = "you wrote " + quote(r.field.Text)
	}
	d := check.Diagnostic{
		Span: p.Place(r.key), Subject: r.key, Fix: func() *source.Fix { return respell(p, r) },
		Message: runtime + " will read the " + r.key + " as " + read + ", but " + written,
		Help:    "Write it on the same line as its key, without quotes or a comment.",
	}
	switch {
	case nested:
		d.Span = source.Span{Start: r.at.Start + source.Indent(r.at.Of(text)), End: r.at.End}
		d.Help = "It takes the last " + quote(r.key+":") + " at any depth. Put the skill's own last in the frontmatter, or rename or move this one."
	case p.Target.Has.All(target.EndsAtDashes):
		d.Help = "It ends the frontmatter at the first --- anywhere. Remove those dashes from the keys and comments."
	case p.View.HeaderLost:
		d.Help = "It wants a line end after the closing ---. Add one."
	case r.written && r.field.Value.Style == yamldoc.Quoted && len(r.read) > 1 && r.read[1:len(r.read)-1] == r.field.Text && respell(p, r) == nil:
		d.Severity, d.Help = Info, "The quotes do little harm. To be rid of them, reword the value so that YAML does not need them."
	}
	p.Report(d)
}

// respell tries other ways to write a key, and returns the first that YAML and every target read as the author meant.
func respell(p *check.Pass, r reading) *source.Fix {
	s, text := p.Skill, p.Skill.File.Text
	if !r.written || r.field.Merged || s.Header.Root().Style != yamldoc.Plain {
		return nil
	}
	meant, newline := source.OneLine(r.field.Text), source.LineEnding(text)
	lines := source.Span{Start: source.LineAt(text, r.field.Key.Start).Start, End: source.LineAt(text, max(r.field.Written.End, r.field.Key.End)).Next}
	indent := text[lines.Start:r.field.Key.Start]
	head := keptComments(s, r.field, lines, indent) + indent + r.field.Key.Of(text) + ": "
	spellings := []string{lines.Of(text)}
	for _, value := range []string{meant, yamldoc.Quote(meant), ">-" + newline + indent + "  " + meant, yamldoc.QuoteWithoutDashes(meant)} {
		spellings = append(spellings, head+value+newline)
	}
	for _, spelling := range spellings {
		for _, edits := range [][]source.Edit{{{Span: lines, Text: spelling}}, {{Span: lines}, {Span: source.At(s.Header.Content.End), Text: spelling}}} {
			edited, err := s.WithEdits(edits...)
			if err == nil && edited.File.Text != text && keepsMeaning(p, edited, r.key, meant) {
				return p.Edit("Write the "+r.key+" so that it is read whole", edits...)
			}
		}
	}
	return nil
}

// keptComments returns the comments among a field's lines, each on a line of its own.
func keptComments(s *skill.Skill, field skill.Field, lines source.Span, indent string) string {
	text := s.File.Text
	comments := s.Header.YAML.Comments(text, lines)
	if first := source.LineAt(text, field.Value.Start); field.Value.Style == yamldoc.Block && len(comments) == 0 {
		if at := strings.IndexByte(text[field.Value.Start:first.End], '#'); at >= 0 {
			comments = append(comments, source.Span{Start: field.Value.Start + at, End: first.End})
		}
	}
	var kept strings.Builder
	for _, comment := range comments {
		if !field.Lost.Contains(comment.Start) {
			kept.WriteString(indent + comment.Of(text) + source.LineEnding(text))
		}
	}
	return kept.String()
}

func keepsMeaning(p *check.Pass, edited *skill.Skill, key, meant string) bool {
	before, after := p.Skill.Header.Root(), edited.Header.Root()
	if !after.Is(yamldoc.Map) || len(after.Pairs) != len(before.Pairs) || source.OneLine(after.Get(key).Str()) != meant {
		return false
	}
	values := map[string]string{}
	for _, pair := range before.Pairs {
		values[pair.Key.Text] = pair.Value.JSON()
	}
	if slices.ContainsFunc(after.Pairs, func(pair yamldoc.Pair) bool {
		return pair.Key.Text != key && values[pair.Key.Text] != pair.Value.JSON()
	}) {
		return false
	}
	return !slices.ContainsFunc(p.Targets, func(profile *target.Profile) bool {
		both := readings(profile.Load(edited), edited)
		return key == both[0].key && !both[0].agrees() || key == both[1].key && !both[1].agrees()
	})
}
