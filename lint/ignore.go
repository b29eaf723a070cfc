package lint

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// ignore is one skillcheck-ignore comment.
type ignore struct {
	place
	rule      string
	covers    source.Span
	hasReason bool
	used      bool
}

type ignores []ignore

func findIgnores(s *skill.Skill, places *placer) ignores {
	var all ignores
	for _, comment := range suppress.Find(s) {
		all = append(all, ignore{place: places.place(comment.File, comment.Span), rule: comment.Rule, covers: comment.Covers, hasReason: comment.HasReason})
	}
	return all
}

// hide reports whether a comment hides a finding, and notes that the comment was used.
func (all ignores) hide(rule *rules.Rule, file string, offset int) bool {
	hidden := false
	for i := range all {
		if c := &all[i]; c.rule == rule.ID && c.file == file && c.covers.Contains(offset) && c.hasReason && !rule.Engine.Unignorable {
			c.used, hidden = true, true
		}
	}
	return hidden
}

func (l *Linter) rule(id string) *rules.Rule {
	if i := slices.IndexFunc(l.rules, func(rule rules.Rule) bool { return rule.ID == id }); i >= 0 {
		return &l.rules[i]
	}
	return nil
}

// reportUnused adds a finding for each comment that hid nothing. Every other rule must have run.
func (l *Linter) reportUnused(o *outcome) {
	if len(o.ignores) == 0 {
		return
	}
	own := l.rule(analysis.UnusedSuppression)
	level, shown := o.settings.severity(own, o.targets[0], analysis.Diagnostic{}), 0
	for _, c := range o.ignores {
		if c.used || c.rule == own.ID || !o.settings.runs(own, o.targets[0]) || shown == mostPerRule || l.excludes(o.result.Dir, c.file) {
			continue
		}
		d := draft{place: c.place, rule: own, level: level, subject: c.rule, targets: o.targets}
		const form = `Write "skillcheck-ignore RULE: reason", with the colon after the rule's name.`
		switch rule := l.rule(c.rule); {
		case c.rule == "":
			d.message, d.help = "this comment hides nothing, because it names no rule", form
		case rule == nil:
			d.message, d.help = "this comment hides nothing, because there is no rule "+source.Quote(c.rule)+suggest.Hint(c.rule, rules.IDs()), "Run skillcheck rules to see them all."
		case rule.Engine.Unignorable:
			d.message, d.help = "this comment hides nothing, because a skill's own text cannot switch "+c.rule+" off", "Mend the finding, or switch the rule off in .skillcheck.yaml."
		case !c.hasReason:
			d.message, d.help = "this comment hides nothing, because no colon and reason follow the rule's name", form
		case !slices.ContainsFunc(o.targets, func(p *profile.Profile) bool { return o.settings.runs(rule, p) }):
			continue
		default:
			d.message, d.help = "this comment hides no "+c.rule+" finding", "Remove it, or move it to just above the line of the finding."
		}
		if !o.ignores.hide(own, c.file, c.offset) {
			o.drafts, shown = append(o.drafts, d), shown+1
		}
	}
}
