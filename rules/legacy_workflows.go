package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
)

var legacyWorkflows = Rule{
	ID:       "legacy-workflows",
	Summary:  "The frontmatter still declares workflows or scripts.",
	Severity: Warning,
	FixDoc:   "Does what `skillcheck migrate --write` does.",
	Doc:      "The runtime reads such a list only as a fallback, and drops it as soon as the body has a `skill-capabilities` block. The list seldom names the workflows' inputs, so the model has to guess them.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkLegacy, Example: analysis.Example{
		Beside: exampleWorkflow, Good: exampleHost,
		Bad: file("trip/SKILL.md", "---\n"+exampleName+exampleDescription+"workflows:\n"+exampleEntry+"---\n\n"+exampleHostBody+"\n"),
	}},
}

func checkLegacy(p *analysis.Pass) {
	if c := p.Skill.Capabilities(); len(c.Legacy) > 0 && (c.YAML == nil || c.Block.Unseen != "") {
		key := c.Legacy[0].Key
		p.Report(analysis.Diagnostic{
			Span:    key.Span,
			Message: "listing " + key.Text + " in the frontmatter is the old way: " + runtime + " will ignore this list as soon as the body has a skill-capabilities block",
			Help:    "Run skillcheck migrate --write to move the list into a skill-capabilities block and work out the inputs.",
			Fix:     migrationFix(p, "Move the list into a skill-capabilities block"),
		})
	}
}
