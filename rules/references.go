package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/reference"
)

const exampleReference = "-- trip/references/fares.md --\n# Fares\n"

func references(p *analysis.Pass) reference.Result {
	return p.Skill.References(reference.Options{NeedPath: p.Target.NeedsReferencePaths()})
}
