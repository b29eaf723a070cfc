package lint

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// replacer is a rule whose fix turns the first old into replacement.
func replacer(old, replacement string) rules.Rule {
	return rules.Rule{ID: old, Severity: rules.Warning, Engine: analysis.Rule{Check: func(p *analysis.Pass) {
		if at := strings.Index(p.Skill.File.Text, old); at >= 0 {
			span := source.Span{Start: at, End: at + len(old)}
			p.Report(analysis.Diagnostic{Span: span, Fix: analysis.Now(p.Edit("", source.Edit{Span: span, Text: replacement}))})
		}
	}}}
}

func TestFixLoop(t *testing.T) {
	const text = "---\nname: trip\n---\n\nred blue\n"
	for name, test := range map[string]struct {
		rules     []rules.Rule
		want, err string
	}{
		"one fix uncovers another":   {rules: []rules.Rule{replacer("Red", "RED"), replacer("red", "Red")}, want: "RED blue"},
		"an overlapping fix waits":   {rules: []rules.Rule{replacer("red b", "RED b"), replacer(" blue", " BLUE")}, want: "RED BLUE"},
		"fixes that undo each other": {rules: []rules.Rule{replacer("red", "RED"), replacer("RED", "red")}, err: "do not settle"},
		"a fix that breaks the YAML": {rules: []rules.Rule{replacer("red", "RED"), replacer("trip", "a: b")}, want: "RED blue"},
		"a fix that changes a value": {rules: []rules.Rule{replacer("red", "RED"), replacer("trip", "tour")}, want: "RED blue"},
		"a fix that changes a word":  {rules: []rules.Rule{replacer("red", "RED"), replacer("blue", "teal")}, want: "RED blue"},
	} {
		t.Run(name, func(t *testing.T) {
			linter := Linter{rules: test.rules}
			changes, err := linter.Fix(t.Context(), Input{FS: fstest.MapFS{"a/SKILL.md": {Data: []byte(text)}}, Dir: "a"}, FixOptions{})
			if test.err != "" {
				if err == nil || !strings.Contains(err.Error(), test.err) || changes != nil {
					t.Errorf("got %q and %v, want no change and an error with %q", changes, err, test.err)
				}
				return
			}
			if want := (Change{"a/SKILL.md", text, strings.Replace(text, "red blue", test.want, 1)}); err != nil || len(changes) != 1 || changes[0] != want {
				t.Errorf("got %q and %v, want %q", changes, err, want)
			}
		})
	}
}
