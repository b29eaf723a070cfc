package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/skill/proof"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var capabilitiesDuplicate = Rule{
	ID:       "capabilities-duplicate",
	Summary:  "A second block, or a legacy list beside a block, is ignored.",
	Severity: Warning,
	FixDoc:   "Removes a legacy list whose paths, keys and comments are all in the block. Unsafe when a value in the list differs from the block's.",
	Doc:      "Only the first block counts, and nothing is merged into it. An edit to the other one has no effect.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkDuplicates, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: exampleHost + "\n" + exampleBlock, Good: exampleHost,
	}},
}

func checkDuplicates(p *analysis.Pass) {
	c := p.Skill.Capabilities()
	if c.Block == nil || c.Block.Unseen != "" {
		return
	}
	for _, block := range c.Blocks {
		if !block.Example && block != *c.Block && !isIndentedCode(p.Skill, block) {
			p.Report(analysis.Diagnostic{
				Span:    block.Opening.Span,
				Message: runtime + " will read only one skill-capabilities block, and ignore this one",
				Help:    "Move its entries into the other block, and delete it.",
			})
		}
	}
	if c.YAML == nil || len(c.Legacy) == 0 {
		return
	}
	fix, help := removeIgnoredLists(p)
	for _, list := range c.Legacy {
		d := analysis.Diagnostic{
			Span:    list.Key.Span,
			Message: runtime + " will ignore this " + list.Key.Text + " list, because the body has a skill-capabilities block",
			Help:    help,
			Fix:     analysis.Now(fix),
		}
		var paths []string
		for _, entry := range migration.LeftOutOfBlock(p.Skill, p.Target.Host, list.Key.Text) {
			paths = append(paths, entry.Path)
		}
		if len(paths) > 0 {
			d.Message += ", so the model is never offered " + quoteAll(paths)
			d.Help = "Delete the list, or run skillcheck migrate --write --add-undeclared to move those entries into the block."
		}
		p.Report(d)
	}
}

// removeIgnoredLists is safe only if the block says all that the lists do.
func removeIgnoredLists(p *analysis.Pass) (fix *source.Fix, help string) {
	fix = migration.Make(p.Skill, p.Target, migration.Options{}).Fix(p.Skill, "Remove the ignored list")
	switch {
	case fix == nil:
		return nil, "Copy any comment or key that you want to keep into the block, then delete the list."
	case proof.For(p.Skill).Check(fix) != nil:
		return analysis.Unsafe(fix), "Copy any description that you want to keep into the block, then run skillcheck migrate --write to remove the list."
	}
	return fix, "Run skillcheck migrate --write to remove it."
}

// isIndentedCode reports whether Markdown shows the block's fence as text, which makes it an example.
func isIndentedCode(s *skill.Skill, block capability.Block) bool {
	indent := source.Indent(block.Opening.Of(s.File.Text))
	return indent > 0 && s.Markdown().FenceAt(block.Opening.Start+indent) == nil
}
