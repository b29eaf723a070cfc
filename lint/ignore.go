package lint

import (
	"slices"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/analysis/suppress"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// ignore is one skillcheck-ignore comment.
type ignore struct {
	place
	rule      string
	covers    source.Span
	isForFile bool
	hasReason bool
	used      bool
}

type ignores []ignore

func placeIgnores(comments []suppress.Comment, places *placer) ignores {
	var all ignores
	for _, comment := range comments {
		all = append(all, ignore{place: places.place(comment.File, comment.Span), rule: comment.Rule, covers: comment.Covers, isForFile: comment.IsForFile, hasReason: comment.HasReason})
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

// hideWhole is hide for a finding that may stand for several faults.
// A comment at it keeps it from failing a run, as it did when it was written, but faults that no comment covers are still shown.
func (all ignores) hideWhole(f *finding) bool {
	if !all.hide(f.rule, f.file, f.offset) {
		return false
	}
	hidden := map[string]bool{}
	for _, part := range f.Parts {
		hidden[part.Subject] = all.hide(f.rule, part.File, part.Offset) || hidden[part.Subject]
	}
	hasOthers := slices.ContainsFunc(f.Parts, func(part analysis.Part) bool { return !hidden[part.Subject] })
	isForFile := slices.ContainsFunc(all, func(c ignore) bool { return c.used && c.isForFile && c.rule == f.rule.ID && c.file == f.file })
	if !hasOthers || isForFile || f.Severity <= rules.Info {
		return true
	}
	f.Severity, f.inNewestEdition = rules.Info, rules.Info
	f.Help += " The ignore comment here covers only some of these. To hide them all, make it " + suppress.Keyword + "-file."
	return false
}

func (l *Linter) rule(id string) *rules.Rule {
	if i := slices.IndexFunc(l.rules, func(rule rules.Rule) bool { return rule.ID == id }); i >= 0 {
		return &l.rules[i]
	}
	return nil
}

// reportUnusedComments adds a finding for each comment that hid nothing. Every other rule must have run.
func (o *outcome) reportUnusedComments() {
	if len(o.ignores) == 0 {
		return
	}
	own := o.linter.rule(analysis.UnusedSuppression)
	for _, c := range o.ignores {
		if c.used || c.rule == own.ID {
			continue
		}
		d := analysis.Diagnostic{Subject: c.rule}
		const form = `Write "skillcheck-ignore RULE: reason", with the colon after the rule's name.`
		switch rule := o.linter.rule(c.rule); {
		case c.rule == "":
			d.Message, d.Help = "this comment hides nothing, because it names no rule", form
		case rule == nil:
			d.Message, d.Help = "this comment hides nothing, because there is no rule "+source.Quote(c.rule)+suggest.Hint(c.rule, rules.IDs()), "Run skillcheck rules to see them all."
		case rule.Engine.Unignorable:
			d.Message, d.Help = "this comment hides nothing, because a skill's own text cannot switch "+c.rule+" off", "Mend the finding, or switch the rule off in .skillcheck.yaml."
		case !c.hasReason:
			d.Message, d.Help = "this comment hides nothing, because no colon and reason follow the rule's name", form
		case rule.Engine.ReadsHistory && o.lacksHistory, !slices.ContainsFunc(o.targets, func(p *profile.Profile) bool { return o.settings.runs(rule, p) }):
			continue
		default:
			// An upgrade may have ended or moved the finding, and must not fail a build for that.
			d.Message, d.Help, d.Edition = "this comment hides no "+c.rule+" finding", "Remove it, or move it to just above the line of the finding.", 2
			o.excuseMoved(c, rule.Engine.Revised)
			d.Revision = rule.Engine.Revised
		}
		for _, target := range o.targets {
			if o.settings.runs(own, target) {
				o.report(own, target, c.place, d)
			}
		}
	}
}

// excuseMoved lowers a finding that an unused comment may have been written for before the finding moved to another line or rule:
// in the first edition, and under a baseline from before the comment's rule was revised.
func (o *outcome) excuseMoved(c ignore, revised int) {
	for i := range o.list {
		f := &o.list[i]
		if f.file == c.file && f.rule.ID == c.rule {
			f.movedIn = revised
		}
		if o.settings.edition == 1 && f.NewlyCaught && !f.rule.Engine.Unignorable && f.file == c.file && (f.rule.ID == c.rule || c.covers.Contains(f.offset)) {
			f.Severity = rules.Info
		}
	}
}
