package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/vet"
)

var workflowUnescaped = Rule{
	ID:       "workflow-unescaped",
	Summary:  "Text goes into code or JSON without the escaping that its place needs.",
	Severity: Warning,
	Edition:  2,
	FixDoc:   "Unsafe: adds `:json`.",
	Doc: "A placeholder is replaced before the code or JSON is read, so a quote or a line break in its value breaks it, or becomes code. Write `\"{{name:json}}\"`, with the double quotes: " +
		"`:json` escapes and adds none, so without them any text breaks the code, which is an error where the value is known to be text. " +
		"Numbers, fixed texts that need no escaping, values named as an ID, a date, an address or a count, and inputs that the workflow uses as one word are not reported.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTopic(vet.Unescaped), Example: workflowExample(
		"  - type: script\n    code: return \"{{city}}\".trim()\n    saveTo: hotels\n", "  - type: script\n    code: return \"{{city:json}}\".trim()\n    saveTo: hotels\n")},
}
