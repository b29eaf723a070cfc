package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var placeholderInvalid = Rule{
	ID:       "placeholder-invalid",
	Summary:  "A placeholder will never be replaced.",
	Severity: Warning,
	FixDoc:   "Unsafe: removes the spaces, or adds the quotes.",
	Doc: "Between `{{` and `}}` go only ASCII letters, digits, `_`, `.`, `[` and `]`, and optionally `:json`. A value that starts with `{{` needs quotes, or YAML reads it as a mapping. " +
		"Helpers and filters of other template languages are not reported.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkPlaceholders, Example: workflowExample(
		strings.Replace(exampleNode, "{{city}}", "{{ city }}", 1), exampleNode)},
}

func checkPlaceholders(p *analysis.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		var order []string
		alike := map[string][]workflow.Invalid{}
		for _, node := range use.Nodes {
			for _, invalid := range node.Invalid {
				if node.Type == "script" && invalid.Kind == workflow.UnknownModifier {
					continue // {{a:1}} is code
				}
				if alike[invalid.Written] = append(alike[invalid.Written], invalid); len(alike[invalid.Written]) == 1 {
					order = append(order, invalid.Written)
				}
			}
		}
		for _, written := range order {
			report(invalidPlaceholder(use.File, alike[written]))
		}
	})
}

func invalidPlaceholder(file *source.File, places []workflow.Invalid) analysis.Diagnostic {
	first := places[0]
	tight := strings.Join(strings.Fields(first.Written), "")
	var cause, help, mended string
	switch first.Kind {
	case workflow.Spaced:
		cause, help, mended = "it has spaces inside its braces", "Write "+tight+".", tight
	case workflow.Unquoted:
		cause, help, mended = "a value that starts with {{ needs quotes", "Write "+yamldoc.Quote(tight)+", with the quotes.", yamldoc.Quote(tight)
	case workflow.OddCharacters:
		cause, help = "a name in braces can hold only the letters a to z and A to Z, digits and _", "Rename the variable, here and where it is set."
	case workflow.UnknownModifier:
		cause, help = "only :json may follow the name", "Remove the colon and the word after it."
	case workflow.DoubleIndex:
		cause, help = "it has two [ ] in a row", "Write the second with a dot instead, as in {{rows[0].1}}."
	}
	var edits []source.Edit
	done := map[source.Span]bool{} // an alias repeats a place
	for _, place := range places {
		if mended != "" && place.Exact && !done[place.Span] {
			edits, done[place.Span] = append(edits, source.Edit{Span: place.Span, Text: mended}), true
		}
	}
	d := analysis.Diagnostic{Span: first.Span, Help: help, Message: quote(first.Written) + " will never be replaced, because " + cause + repeats(len(places))}
	if len(edits) > 0 {
		d.Fix = analysis.Now(&source.Fix{Title: "Write " + mended, File: file, Unsafe: true, Edits: edits})
	}
	return d
}
