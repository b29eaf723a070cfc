package rules

import (
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var placeholderInvalid = Rule{
	ID:       "placeholder-invalid",
	Summary:  "A placeholder will never be replaced.",
	Severity: Warning,
	FixDoc:   "Unsafe: removes the spaces, or adds the quotes.",
	Doc: "Between `{{` and `}}` go only ASCII letters, digits, `_`, `.`, `[` and `]`, and optionally `:json`. A value that starts with `{{` needs quotes, or YAML reads it as a mapping. " +
		"Other text in braces, such as `{city}` or `{{i + 1}}`, is reported only if it names one of the workflow's variables, since it may be for another template language.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkPlaceholders, Example: workflowExample(
		strings.Replace(exampleNode, "{{city}}", "{{ city }}", 1), exampleNode)},
}

func checkPlaceholders(p *analysis.Pass) {
	checkTopic(vet.Placeholder)(p)
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		var order []string
		alike, listed := map[string][]workflow.Invalid{}, listedInputs(use)
		for _, node := range use.Nodes {
			for _, invalid := range node.Invalid {
				if node.Action == workflow.RunScript && invalid.Kind == workflow.UnknownModifier && !use.IsSet(invalid.Name) && !use.IsRead(invalid.Name) && !listed[invalid.Name] {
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
	case workflow.OddBrackets:
		cause, help = "its [ and ] are not in pairs", "Write each index between one [ and one ], as in {{rows[0].name}}."
	case workflow.DottedName:
		cause, help = runtime+" will take the dot for a step into a value, and not for part of a name", "Rename the variable without a dot, here and where it is set."
	case workflow.Nested:
		cause, help = runtime+" will replace only the placeholder inside it", "Write the inner name without braces, as in {{rows[i]}}."
	}
	var edits []source.Edit
	done := map[source.Span]bool{} // an alias repeats a place
	for _, place := range places {
		if mended != "" && place.Exact && !done[place.Span] {
			edits, done[place.Span] = append(edits, source.Edit{Span: place.Span, Text: mended}), true
		}
	}
	d := analysis.Diagnostic{Span: first.Span, Help: help, Message: quote(first.Written) + " will never be replaced, because " + cause + repeats(len(places))}
	d.NewlyCaught = first.Kind > workflow.Unquoted || first.Kind == workflow.UnknownModifier
	if len(edits) > 0 {
		d.Fix = analysis.Now(&source.Fix{Title: "Write " + mended, File: file, Unsafe: true, Edits: edits})
	}
	return d
}
