package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var frontmatterField = Rule{
	ID:       "frontmatter-field",
	Summary:  "A frontmatter key is misspelt, refused, or holds the wrong type.",
	Severity: Warning,
	FixDoc:   "Unsafe: renames a misspelt key, and quotes a value that should be text.",
	Doc: "A runtime ignores a key that it does not know, so a near miss such as `allowed_tools` silently does nothing. " +
		"Other keys of your own are fine, except on a target that refuses them. The configuration's `fields` allows more.",
	Engine: analysis.Rule{Check: checkFields, Example: analysis.Example{
		Flags: "--target claude-code",
		Bad:   withHeader(exampleName + exampleDescription + "allowed_tools: Read\n"), Good: withHeader(exampleName + exampleDescription + "allowed-tools: Read\n"),
	}},
}

func checkFields(p *analysis.Pass) {
	root := p.Skill.Header.Root()
	if !root.Is(yamldoc.Map) {
		return
	}
	fields := p.Target.AllFields()
	for _, pair := range root.Pairs {
		key := pair.Key.Text
		if d, odd := oddIndent(pair); odd {
			p.Report(d)
			return
		} else if i := slices.IndexFunc(fields, func(f profile.Field) bool { return f.Key == key }); i >= 0 {
			checkFieldValue(p, fields[i], pair)
		} else if key == p.Target.FolderKey && key != "" && pair.Value.Display() != p.Skill.Folder.Name() {
			p.Report(analysis.Diagnostic{
				Span:    pair.Key.Span,
				Message: runtime + " will take " + quote(key) + " for the skill's folder, and send the model to " + quote(p.View.Location),
				Help:    "Give this key another name, or remove it.",
			})
		} else if meant, ok := misspelling(p, key); ok {
			if !slices.Contains([]source.Span{p.View.NameAt, p.View.DescriptionAt}, source.LineAt(p.Skill.File.Text, pair.Key.Start).Span) {
				effect := ""
				if meant == "description" && p.View.Rejected != "" {
					effect = ", and will skip a skill that has none"
				}
				p.Report(analysis.Diagnostic{
					Span:    pair.Key.Span,
					Message: runtime + " will not read " + quote(key) + ", which looks like a slip for " + quote(meant) + effect,
					Help:    "Rename it to " + meant + ".",
					Fix:     analysis.Now(analysis.Unsafe(p.Edit("Rename the key to "+meant, source.Edit{Span: pair.Key.Span, Text: meant}))),
				})
			}
		}
	}
	if p.Target.Has.All(profile.RefusesKeys) {
		checkRefusedKeys(p, root, fields)
	}
}

func checkRefusedKeys(p *analysis.Pass, root *yamldoc.Node, fields []profile.Field) {
	var refused []string
	var first source.Span
	for _, pair := range root.Pairs {
		key := pair.Key.Text
		_, misspelt := misspelling(p, key)
		if !misspelt && !slices.Contains(p.Fields, key) && !slices.ContainsFunc(fields, func(f profile.Field) bool { return f.Key == key }) {
			if refused = append(refused, key); len(refused) == 1 {
				first = pair.Key.Span
			}
		}
	}
	if len(refused) > 0 {
		p.Report(analysis.Diagnostic{
			Span: first, Subject: strings.Join(refused, " "),
			Message: runtime + " will refuse " + quoteAll(refused) + ", which the specification does not define",
			Help:    `Move your own keys under "metadata:", or allow them with "fields" in .skillcheck.yaml.`,
		})
	}
}

func checkFieldValue(p *analysis.Pass, field profile.Field, pair yamldoc.Pair) {
	value := pair.Value
	if length := utf8.RuneCountInString(value.Str()); field.Longest > 0 && length > field.Longest {
		p.Report(analysis.Diagnostic{
			Span: pair.Key.Span, Help: "Shorten it, and move the detail to the body.",
			Message: fmt.Sprintf("%s has %d characters, and %s will take at most %d", field.Key, length, runtime, field.Longest),
		})
	}
	wants := field.Wants(value)
	isText := wants == "text" && value.IsScalar() && p.Target.Has.All(profile.OnlyText)
	isSyntaxFault := value.Style == yamldoc.Flow && p.Target.Has.All(profile.StrictYAML)
	if wants == "" || isText || isSyntaxFault {
		return
	}
	d := analysis.Diagnostic{Span: pair.Span(), Subject: field.Key, Help: "Make it " + wants + "."}
	d.Message = field.Key + " should be " + wants + ", but is " + quote(value.Display())
	if wants == "text" {
		d.Message = field.Key + " should be text, but YAML reads it as " + value.Kind.String() + ", which a runtime may drop or garble"
		if written := value.Of(p.Skill.File.Text); (value.IsScalar() || value.Style == yamldoc.Flow) && value.Style != yamldoc.Alias && !strings.Contains(written, "\n") {
			d.Help = "Put the value in quotes."
			d.Fix = analysis.Now(analysis.Unsafe(p.Edit("Put the value in quotes", source.Edit{Span: value.Span, Text: yamldoc.Quote(written)})))
		}
	}
	p.Report(d)
}
