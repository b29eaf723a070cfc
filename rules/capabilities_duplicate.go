package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/migration"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
)

var capabilitiesDuplicate = Rule{
	ID:       "capabilities-duplicate",
	Summary:  "A second block, or a legacy list beside a block, is ignored.",
	Severity: Warning,
	FixDoc:   "Removes a legacy list whose paths are all in the block. Unsafe when the list has a description that the block lacks.",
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
	if c.YAML == nil {
		return
	}
	for _, list := range c.Legacy {
		d := analysis.Diagnostic{
			Span:    list.Key.Span,
			Message: runtime + " will ignore this " + list.Key.Text + " list, because the body has a skill-capabilities block",
			Help:    "Run skillcheck migrate --write to remove it.",
			Fix:     migrationFix(p, "Remove the ignored list"),
		}
		if remove := d.Fix; listHoldsProse(p) {
			d.Help = "Copy any description that you want to keep into the block, then run skillcheck migrate --write to remove the list."
			d.Fix = func() *source.Fix { return analysis.Unsafe(remove()) }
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

// listHoldsProse reports whether a legacy entry has a description that no entry of the block has.
func listHoldsProse(p *analysis.Pass) bool {
	for _, key := range []string{capability.Workflows, capability.Scripts} {
		kept := map[string]bool{"": true}
		for _, entry := range p.Skill.Capabilities().Entries(key) {
			kept[source.OneLine(entry.Description())] = true
		}
		for _, entry := range capability.Entries(p.Skill.Header.Root(), key) {
			if !kept[source.OneLine(entry.Description())] {
				return true
			}
		}
	}
	return false
}

// isIndentedCode reports whether Markdown shows the block's fence as text, which makes it an example.
func isIndentedCode(s *skill.Skill, block capability.Block) bool {
	indent := source.Indent(block.Opening.Of(s.File.Text))
	return indent > 0 && s.Markdown().FenceAt(block.Opening.Start+indent) == nil
}
