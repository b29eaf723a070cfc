package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var referenceImport = Rule{
	ID:       "reference-import",
	Summary:  "A bundled document is written as @path, which does not include it.",
	Severity: Info,
	Edition:  2,
	Doc: "Some agents' own instruction files include another with `@path`. In a skill nothing includes a bundled file that way, " +
		"so the model gets the path alone, and reads the file only if it is told to.",
	Engine: analysis.Rule{Check: checkImports, SameOnEveryTarget: true, Example: analysis.Example{
		Beside: exampleReference,
		Bad:    withBody("Fares: @references/fares.md"), Good: withBody("For fares, read references/fares.md."),
	}},
}

func checkImports(p *analysis.Pass) {
	imported := p.Skill.References(reference.Options{}).Imported
	if len(imported) == 0 {
		return
	}
	var others []source.Span
	for _, mention := range imported[1:] {
		others = append(others, mention.Span)
	}
	first := imported[0]
	p.Report(analysis.Diagnostic{
		Span: source.Span{Start: first.Span.Start - len("@"), End: first.Span.End}, Subject: "body",
		Message: quote("@"+written(first)) + " does not include the file in a skill, so the model gets only its path",
		Help:    "Drop the @, and say when to read the file." + alsoOn(first.File, others),
	})
}
