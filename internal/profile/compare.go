package profile

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/scan"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

// reading is the name or the description, as the author wrote it and as a runtime reads it.
type reading struct {
	key     string
	field   skill.Field
	written bool
	read    string
	at      source.Span // the line that a line-based loader took it from
}

func (v *View) readingOf(s *skill.Skill, key string) reading {
	r := reading{key: key, read: v.Description, at: v.DescriptionAt}
	if key == "name" {
		r.read, r.at = v.Name, v.NameAt
	}
	r.field, r.written = s.Field(key)
	return r
}

func (l *Loader) reading(key string) reading { return l.readingOf(l.Skill, key) }

// ReadsAsWritten reports whether the view has the name or description that s gives it.
func (v *View) ReadsAsWritten(s *skill.Skill, key string) bool { return v.readingOf(s, key).agrees() }

func (r reading) agrees() bool {
	return r.read == r.field.Text || source.OneLine(r.read) == source.OneLine(r.field.Text)
}

// compare reports a name or description that the runtime reads otherwise than YAML does, though the frontmatter is sound.
func (l *Loader) compare() {
	s, text := l.Skill, l.Skill.File.Text
	if !s.Header.Readable() || l.HeaderLost || l.cutShort {
		return
	}
	for _, key := range []string{"name", "description"} {
		r := l.reading(key)
		if r.agrees() {
			continue
		}
		value, lost := r.field.Value, r.field.Lost
		fromOwnLine := r.written && r.at.Contains(r.field.Key.Start)
		switch nested := r.at.End > r.at.Start && !fromOwnLine && source.Indent(r.at.Of(text)) > 0; {
		case key == "description" && fromOwnLine && value.Style != yamldoc.Block && r.at.Contains(value.Start) && value.End > r.at.End && value.IsScalar():
			l.Report(Problem{
				Cause: CutDescription, Effect: Misread, Span: s.Place(key), Subject: key, Kind: WrappedLine, Help: "Put the description on one line.",
				Message: Runtime + " will read only the first line of the description, " + source.Quote(r.read) + ", and lose " + source.Quote(text[r.at.End:value.End]),
			})
		case key == "description" && lost.End > lost.Start && !fromOwnLine && source.OneLine(r.read) == source.OneLine(value.Text):
			l.Report(Problem{Cause: CutDescription, Effect: Misread, Span: lost, Subject: key, Message: CutAtHash(lost.Of(text)), Help: "Put the whole description in quotes."})
		case !r.written && !nested, r.written && !value.IsScalar(): // the key or its type is at fault
		case nested:
			l.misreads(r, Misread, "The last "+source.Quote(key+":")+" line wins, even an indented one. Move the skill's own "+key+" below it, or rename this key.")
			l.Problems[len(l.Problems)-1].Span = source.Span{Start: r.at.Start + source.Indent(r.at.Of(text)), End: r.at.End}
		case value.Style == yamldoc.Quoted && Unquoted(r.read) == r.field.Text:
			l.keepsQuotes(r)
		case r.read != "" && r.read == strings.Trim(r.field.Text, `"'`):
			l.misreads(r, Misread, "A quotation mark at either end is dropped. Reword it so that it neither starts nor ends with one.")
		case lost.End > lost.Start && !fromOwnLine:
			l.misreads(r, Misread, "Put the whole "+key+" in quotes.")
		default:
			l.misreads(r, Misread, "Write it on the same line as its key, without quotes or a comment.")
		}
	}
}

// CutAtHash words the loss of the text after a # in a plain value.
func CutAtHash(lost string) string {
	return "YAML takes a space and # for the start of a comment, so the model will not see " + source.Quote(lost)
}

func (l *Loader) misreads(r reading, effect Effect, help string) {
	if r.key == "name" && l.listsByFolder() {
		effect = Repaired
	}
	read, written := "nothing", "you wrote none at the top level"
	readPart, writtenPart := fromFirstDifference(r.read, r.field.Text)
	if r.read != "" {
		read = source.Quote(readPart)
	}
	if r.written {
		written = "you wrote " + source.Quote(writtenPart)
	}
	l.Report(Problem{
		Cause: Misreading, Effect: effect, Span: l.Skill.Place(r.key), Subject: r.key, Help: help,
		Message: Runtime + " will read the " + r.key + " as " + read + ", but " + written,
	})
}

// keepsQuotes is harmless where YAML needs the quotes, since the author has no better way to write the value.
func (l *Loader) keepsQuotes(r reading) {
	effect, help := Misread, "Remove the quotation marks."
	bare := r.key + ": " + r.field.Text
	if doc, _ := yamldoc.Parse(bare, source.Span{End: len(bare)}); doc == nil || doc.Root.Get(r.key).Str() != r.field.Text {
		effect, help = Repaired, "The marks do little harm. To be rid of them, reword the value so that YAML does not need them."
	}
	read, written := fromFirstDifference(r.read, r.field.Text)
	l.Report(Problem{
		Cause: Misreading, Effect: effect, Span: l.Skill.Place(r.key), Subject: r.key, Help: help,
		Message: Runtime + " will take the quotation marks for part of the " + r.key + ", and read " + source.Quote(read) + " where you wrote " + source.Quote(written),
	})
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
