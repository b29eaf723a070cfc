package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/check"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/source"
	"github.com/skillcheck-dev/skillcheck/internal/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/target"
	"github.com/skillcheck-dev/skillcheck/internal/yamldoc"
)

var frontmatterRules = []Rule{{
	ID:       "frontmatter-missing",
	Summary:  "The runtime finds no frontmatter.",
	Severity: Error,
	Fix:      "Removes blank lines before the frontmatter, and makes each marker exactly `---`.",
	Doc: "The name and description go between two lines of exactly `---`, the first of them on line 1. " +
		"Without them a runtime skips the skill, or lists it with nothing to choose it by. A target that copes with a small slip does not report it.",
	Engine: check.Rule{Check: checkHeaderPlace, Example: check.Example{
		Bad: file("trip/SKILL.md", "# Trip\n\n"+exampleBody+"\n"), Good: file("trip/SKILL.md", exampleSkill),
	}},
}, {
	ID:       "frontmatter-syntax",
	Summary:  "The frontmatter is not valid YAML.",
	Severity: Error,
	Fix:      "Puts the value in quotes, and turns `* ` bullets into `- `.",
	Doc: "One fault loses the whole frontmatter, and no runtime says so. The usual one is a colon and a space in a description without quotes. " +
		"On a target whose own reader still gets the name and description right, this is info.",
	Engine: check.Rule{Check: checkHeaderSyntax, Example: check.Example{
		Bad: withDescription("Use when the user plans a trip: fares, seats or hotels."), Good: withDescription(`"Use when the user plans a trip: fares, seats or hotels."`),
	}},
}, {
	ID:       "frontmatter-field",
	Summary:  "A frontmatter key is misspelt, refused, or holds the wrong type.",
	Severity: Warning,
	Fix:      "Unsafe: renames a misspelt key, and quotes a value that should be text.",
	Doc: "A runtime ignores a key that it does not know, so a near miss such as `allowed_tools` silently does nothing. " +
		"Other keys of your own are fine, except on a target that refuses them. The configuration's `fields` allows more.",
	Engine: check.Rule{Check: checkFields, Example: check.Example{
		Flags: "--target claude-code",
		Bad:   withHeader(exampleName + exampleDescription + "allowed_tools: Read\n"), Good: withHeader(exampleName + exampleDescription + "allowed-tools: Read\n"),
	}},
}}

func checkHeaderPlace(p *check.Pass) {
	h, text := p.Skill.Header, p.Skill.File.Text
	const lost = ", so " + runtime + " will find no name or description"
	d := check.Diagnostic{Span: h.Opening.Span, Subject: "frontmatter"}
	switch h.Fault {
	case skill.Sound:
		return
	case skill.Absent:
		d.Span, d.Message = firstLine(p.Skill.File), "the file has no frontmatter"+lost
		d.Help = `Start the file with a line of ---, then "name:" and "description:" lines, then another ---.`
	case skill.Misplaced:
		d.Message, d.Help = "the frontmatter is not on line 1"+lost, "Move what is above it to below its closing ---."
	case skill.Unclosed:
		d.Message, d.Help = "the frontmatter is never closed"+lost, "Add a line of --- after its last key."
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
		start := len(text) - len(strings.TrimPrefix(text, source.BOM))
		edits := []source.Edit{{Span: source.Span{Start: start, End: h.Opening.End}, Text: skill.Marker}, {Span: h.Closing.Span, Text: skill.Marker}}
		d.Fix = check.Now(p.Edit("Tidy the frontmatter's markers", slices.DeleteFunc(edits, func(e source.Edit) bool { return e.Of(text) == e.Text })...))
		// The same markers around sound keys tell this fault apart from any other.
		probe := strings.ReplaceAll(text[start:h.Content.Start]+exampleName+text[h.Content.End:h.Closing.End]+"\n", "\r\n", "\n")
		if p.Target.Load(p.Skill.WithText(probe)).Name != "" {
			d.Kind, d.Severity = "a space after a marker", Off
			d.Message = "this frontmatter line is not exactly ---, which hides the name and description from some runtimes"
		}
	}
	p.Report(d)
}

func checkHeaderSyntax(p *check.Pass) {
	s, h := p.Skill, p.Skill.Header
	switch {
	case !h.Found():
	case h.Err != nil:
		reportInvalidHeader(p)
	case !h.Readable():
		p.Report(check.Diagnostic{
			Span:    h.Root().Span,
			Message: "the frontmatter reads as " + h.Root().Kind.String() + ", not as keys, so its name and description will be lost",
			Help:    `Write each line as "key: value", with a space after the colon.`,
		})
	case p.Target.Has.All(target.StrictYAML):
		if spans := target.BeyondStrictYAML(h.YAML); len(spans) > 0 {
			p.Report(check.Diagnostic{
				Span:    spans[0],
				Message: runtime + " will reject " + quote(spans[0].Of(s.File.Text)) + ": its YAML has no brackets, anchors or tags" + repeats(len(spans)),
				Help:    `Write a list as "- item" lines, or put the value in quotes if it is text.`,
			})
		}
	}
}

func reportInvalidHeader(p *check.Pass) {
	s, h := p.Skill, p.Skill.Header
	if host := p.Target.Host; host != nil && host.RepairsBullets && h.YAML != nil {
		return
	}
	fault := h.Err
	if _, afterBullets := s.YAML(h.Content, true); afterBullets != nil && p.Target.Host != nil && p.Target.Host.RepairsBullets {
		fault = afterBullets
	}
	d := check.Diagnostic{
		Span: fault.Span, Help: fault.Advice,
		Message: "the frontmatter is not valid YAML, so its name and description can be lost: " + fault.Problem,
	}
	repaired, mended := s.Repaired()
	if mended {
		d.Fix = check.Now(rewrite(s.File, "Make the frontmatter valid YAML", repaired.File.Text))
	}
	if p.Target.Has.All(target.Forgiving) && !p.View.HeaderLost && p.View.Description != "" {
		if !mended {
			d.Severity = Warning
		} else if readsAsMeant(p.View, repaired) {
			d.Severity, d.Message = Info, runtime+" will cope, but other runtimes will not, since the frontmatter is not valid YAML: "+fault.Problem
			if !readsAsMeant(p.Target.Load(repaired), repaired) {
				d.Fix = nil
			}
		}
	}
	p.Report(d)
}

func checkFields(p *check.Pass) {
	root := p.Skill.Header.Root()
	if !root.Is(yamldoc.Map) {
		return
	}
	fields := p.Target.AllFields()
	for _, pair := range root.Pairs {
		key := pair.Key.Text
		if i := slices.IndexFunc(fields, func(f target.Field) bool { return f.Key == key }); i >= 0 {
			checkFieldValue(p, fields[i], pair)
		} else if meant, ok := misspelling(p, key); ok {
			if !slices.Contains([]source.Span{p.View.NameAt, p.View.DescriptionAt}, source.LineAt(p.Skill.File.Text, pair.Key.Start).Span) {
				p.Report(check.Diagnostic{
					Span:    pair.Key.Span,
					Message: runtime + " will not read " + quote(key) + ": the key is spelt " + quote(meant),
					Help:    "Rename it to " + meant + ".",
					Fix:     check.Now(check.Unsafe(p.Edit("Rename the key to "+meant, source.Edit{Span: pair.Key.Span, Text: meant}))),
				})
			}
		}
	}
	if p.Target.Has.All(target.RefusesKeys) {
		checkRefusedKeys(p, root, fields)
	}
}

func checkRefusedKeys(p *check.Pass, root *yamldoc.Node, fields []target.Field) {
	var refused []string
	var first source.Span
	for _, pair := range root.Pairs {
		key := pair.Key.Text
		_, misspelt := misspelling(p, key)
		if !misspelt && !slices.Contains(p.Fields, key) && !slices.ContainsFunc(fields, func(f target.Field) bool { return f.Key == key }) {
			if refused = append(refused, key); len(refused) == 1 {
				first = pair.Key.Span
			}
		}
	}
	if len(refused) > 0 {
		p.Report(check.Diagnostic{
			Span: first, Subject: strings.Join(refused, " "),
			Message: runtime + " will refuse " + quoteAll(refused) + ", which the specification does not define",
			Help:    `Move your own keys under "metadata:", or allow them with "fields" in .skillcheck.yaml.`,
		})
	}
}

// misspelling returns the known key, absent from the frontmatter, that key is a near miss of.
func misspelling(p *check.Pass, key string) (string, bool) {
	if slices.Contains(p.Fields, key) {
		return "", false
	}
	var known []string
	for _, field := range p.Target.AllFields() {
		if field.Key == key {
			return "", false
		}
		if gap := len(field.Key) - len(key); -4 < gap && gap < 4 {
			known = append(known, field.Key)
		}
	}
	meant, distance := suggest.Nearest(key, known)
	if strings.EqualFold(key, "desc") {
		meant, distance = "description", 0
	}
	// Short keys lie close to other real words, so they allow fewer slips.
	near := distance == 0 || distance == 1 && len(meant) > 5 || distance == 2 && (len(meant) > 9 || sameLetters(key, meant))
	return meant, meant != "" && near && p.Skill.Header.Root().Get(meant) == nil
}

func sameLetters(a, b string) bool {
	return a[:min(1, len(a))] == b[:min(1, len(b))] && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}

func checkFieldValue(p *check.Pass, field target.Field, pair yamldoc.Pair) {
	value := pair.Value
	if length := utf8.RuneCountInString(value.Str()); field.Longest > 0 && length > field.Longest {
		p.Report(check.Diagnostic{
			Span: pair.Key.Span, Help: "Shorten it, and move the detail to the body.",
			Message: fmt.Sprintf("%s has %d characters, and %s will take %d", field.Key, length, runtime, field.Longest),
		})
	}
	wants := field.Wants(value)
	if wants == "" {
		return
	}
	d := check.Diagnostic{Span: pair.Span(), Subject: field.Key, Help: "Make it " + wants + "."}
	d.Message = field.Key + " should be " + wants + ", but is " + quote(value.Display())
	if wants == "text" {
		d.Message = field.Key + " should be text, but YAML reads it as " + value.Kind.String() + ", which a runtime may drop or garble"
		if written := value.Of(p.Skill.File.Text); (value.IsScalar() || value.Style == yamldoc.Flow) && value.Style != yamldoc.Alias && !strings.Contains(written, "\n") {
			d.Help = "Put the value in quotes."
			d.Fix = check.Now(check.Unsafe(p.Edit("Put the value in quotes", source.Edit{Span: value.Span, Text: yamldoc.Quote(written)})))
		}
	}
	p.Report(d)
}
