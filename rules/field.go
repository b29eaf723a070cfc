package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
)

var fieldRules = []Rule{{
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
}}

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

// oddIndent reports a top-level key that only looks indented. That is valid YAML, and empties the key above.
func oddIndent(pair yamldoc.Pair) (analysis.Diagnostic, bool) {
	return analysis.Diagnostic{
		Span:    pair.Key.Span,
		Message: "this line is indented with no-break or wide spaces, so YAML will not read it as part of the key above",
		Help:    "Indent this line, and those like it, with ordinary spaces.",
	}, strings.HasPrefix(pair.Key.Text, "\u00a0") || strings.HasPrefix(pair.Key.Text, "\u3000")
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

// misspelling returns the known key, absent from the frontmatter, that key is a near miss of.
func misspelling(p *analysis.Pass, key string) (string, bool) {
	if slices.Contains(p.Fields, key) || key == "content" { // a word of its own, one letter from "context"
		return "", false
	}
	root := p.Skill.Header.Root()
	var known []string
	for _, field := range p.Target.AllFields() {
		if field.Key == key {
			return "", false
		}
		// Of a key that may hold anything we know too little to claim a slip, unless the value is a list of entries.
		if gap := len(field.Key) - len(key); -4 < gap && gap < 4 && (field.Type != profile.Anything || field.Choices != nil || len(capability.Entries(root, key)) > 0) {
			known = append(known, field.Key)
		}
	}
	meant, distance := suggest.Nearest(key, known)
	if strings.EqualFold(key, "desc") {
		meant, distance = "description", 0
	}
	// Short keys lie close to other real words, so they allow fewer slips.
	near := distance == 0 || distance == 1 && len(meant) > 5 || distance == 2 && (len(meant) > 9 || sameLetters(key, meant))
	return meant, meant != "" && near && root.Get(meant) == nil
}

func sameLetters(a, b string) bool {
	return a[:min(1, len(a))] == b[:min(1, len(b))] && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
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

// hasMisspelt reports whether some key is a near miss of key, which frontmatter-field reports.
func hasMisspelt(p *analysis.Pass, key string) bool {
	if root := p.Skill.Header.Root(); root != nil {
		for _, pair := range root.Pairs {
			if meant, ok := misspelling(p, pair.Key.Text); ok && meant == key {
				return true
			}
		}
	}
	return false
}
