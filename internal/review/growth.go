package review

import (
	"fmt"
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// noteGrowth tells of a size that was already over its limit, and is now clearly further over.
func (c *comparison) noteGrowth(old, now pairFinding) {
	const leastPercent = 5
	if 100*now.Size <= (100+leastPercent)*old.Size || now.Severity == rules.Info || !c.isAsked(now.Scope) {
		return
	}
	place, unit := now.Path, ""
	if workspace.IsAboutListing(now.Finding) {
		place = now.Scope
	}
	for _, size := range now.Engine.Sizes {
		if size.Amount == now.Size {
			unit = " " + size.Unit
		}
	}
	c.note(Growth, place, fmt.Sprintf("it already had a %s finding, and grows from %d to %d%s", now.Rule, old.Size, now.Size, unit))
}

// noteDoubling tells of a body that at least doubles, unless a finding already speaks of its size.
func (c *comparison) noteDoubling(p *pair) {
	const leastGrowth = 500 // tokens
	before, after := p.before.cost().Body, p.after.cost().Body
	isReported := slices.ContainsFunc(p.after.findings, func(f lint.Finding) bool { return f.Size == after })
	if p.before != nil && after >= 2*before && after-before >= leastGrowth && !isReported {
		c.note(Growth, p.after.path(), fmt.Sprintf("the body grows from %d to %d tokens, all loaded each time the skill is used", before, after))
	}
}
