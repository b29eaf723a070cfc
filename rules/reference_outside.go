package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
)

var referenceOutside = Rule{
	ID:       "reference-outside",
	Summary:  "A path works only where the skill is now.",
	Severity: Info,
	Doc:      "A bundled file is reached by a path from the author's own machine, or a link leaves the skill's folder. Both break when the skill is installed elsewhere.",
	Engine: analysis.Rule{Check: checkOutsideReferences, Example: analysis.Example{
		Beside: file("trip/scripts/fares.sh", ""),
		Bad:    withBody("Run `/Users/ada/skills/trip/scripts/fares.sh`."), Good: withBody("Run `scripts/fares.sh`."),
	}},
}

func checkOutsideReferences(p *analysis.Pass) {
	for _, outside := range references(p).Outside {
		d := analysis.Diagnostic{
			File: outside.File, Span: outside.Span,
			Message: "this link leaves the skill's folder, so it will break when the skill is installed on its own",
			Help:    "Copy the file into the skill, or link to it by its web address.",
		}
		if outside.Bundled != "" {
			d.Message = "this path to one of the skill's own files will break when the skill is installed anywhere else"
			d.Help = "Write " + quote(outside.Bundled) + ", from the skill's folder."
		}
		d.Message += repeats(outside.Count)
		p.Report(d)
	}
}
