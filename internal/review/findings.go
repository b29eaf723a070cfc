package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// pairFinding is a finding of one side. file and wording put it in the terms of the other, across the change's renames.
type pairFinding struct {
	lint.Finding
	pair    *pair
	file    string
	wording *strings.Replacer
}

// identity gives the same text for two findings that are one fault, or "" if it cannot tell.
type identity func(pairFinding) string

// ownIdentities are tried in order on one skill's findings.
var ownIdentities = []identity{
	// The same line. This goes first, so that of two faults with one subject it is the new one that is left over.
	byWords(func(f pairFinding) string { return fmt.Sprint(f.file, f.Message, f.Excerpt) }),
	// The same subject, on a line that was edited.
	func(f pairFinding) string { return f.Fingerprint },
	// Its text has moved to another file, or its file or skill has another name.
	byWords(func(f pairFinding) string { return f.wording.Replace(f.Message + f.Excerpt.Marked) }),
	// Its text was edited, and the fault stayed.
	byWords(func(f pairFinding) string { return f.file + f.wording.Replace(f.Message) }),
}

// byWords keeps an identity from judging a credential or hidden text. Two of those read alike, since their text is not shown.
func byWords(identify identity) identity {
	return func(f pairFinding) string {
		if isUnignorable(f.Finding) {
			return ""
		}
		return identify(f)
	}
}

func isUnignorable(f lint.Finding) bool {
	rule, _ := rules.Lookup(f.Rule)
	return rule.Engine.Unignorable
}

// match returns the findings on each side that the other lacks. One that has become more severe is new.
func (c *comparison) match(before, after []pairFinding, identities []identity) (gone, fresh []pairFinding) {
	for _, identify := range identities {
		waiting, matched := map[[2]string][]int{}, make([]bool, len(before))
		for i, f := range before {
			if key := [2]string{f.Rule, identify(f)}; key[1] != "" {
				waiting[key] = append(waiting[key], i)
			}
		}
		after = slices.DeleteFunc(after, func(f pairFinding) bool {
			key := [2]string{f.Rule, identify(f)}
			if len(waiting[key]) == 0 {
				return false
			}
			old := before[waiting[key][0]]
			matched[waiting[key][0]], waiting[key] = true, waiting[key][1:]
			// More of what no skill may hold at all, such as hidden text, is a new fault. More of a size is only growth.
			if f.Severity > old.Severity || f.Size > old.Size && isUnignorable(f.Finding) {
				fresh = append(fresh, f)
			} else {
				c.noteGrowth(old, f)
				if c.hasLapsed(old, f) {
					c.lapsed++
				}
			}
			return true
		})
		var unmatched []pairFinding
		for i, f := range before {
			if !matched[i] {
				unmatched = append(unmatched, f)
			}
		}
		before = unmatched
	}
	return before, append(fresh, after...)
}

// faults returns the fingerprint of each fault that f stands for.
func (f pairFinding) faults() []string {
	all := []string{f.Fingerprint}
	for _, part := range f.Engine.Parts {
		all = append(all, part.Fingerprint(f.Rule))
	}
	return all
}

// matchOwn is match for one skill. Where a finding stands for several faults, it is new only if one of them is.
// moved gives the old finding for each fault that is now in another file.
func (c *comparison) matchOwn(before, after []pairFinding, moved map[string]string) (gone, fresh []pairFinding) {
	holders, isMatched, hasMoved := map[string]pairFinding{}, map[string]bool{}, map[string]bool{}
	for _, f := range before {
		for _, fault := range f.faults() {
			holders[fault] = f
		}
	}
	for fault, from := range moved {
		holders[fault] = holders[from]
	}
	after = slices.DeleteFunc(after, func(f pairFinding) bool {
		isFolded, isNew, hasLapsed := false, false, false
		for _, fault := range f.faults() {
			old, isOld := holders[fault]
			if isOld && len(f.Engine.Parts)+len(old.Engine.Parts) > 0 {
				isFolded, isMatched[old.Fingerprint] = true, true
			}
			if moved[fault] != "" {
				isFolded, hasMoved[old.Fingerprint], hasLapsed = true, true, hasLapsed || c.hasLapsed(old, f)
			}
			isNew = isNew || !isOld
		}
		if isFolded && (isNew || !slices.ContainsFunc(f.faults(), func(fault string) bool { return holders[fault].Severity >= f.Severity })) {
			fresh = append(fresh, f)
		} else if hasLapsed {
			c.lapsed++
		}
		return isFolded
	})
	gone, others := c.match(slices.DeleteFunc(before, func(f pairFinding) bool { return isMatched[f.Fingerprint] }), after, ownIdentities)
	return slices.DeleteFunc(gone, func(f pairFinding) bool { return hasMoved[f.Fingerprint] }), append(others, fresh...)
}

// hasLapsed reports whether the baseline accepted a fault as old, and fails to recognise it as f.
func (c *comparison) hasLapsed(old, f pairFinding) bool {
	return c.isAskedPair(f.pair) && c.isAccepted(old.Finding) && !c.isAccepted(f.Finding)
}

// compareFindings gives each pair the findings that the base lacks, and counts those that have gone.
func (c *comparison) compareFindings() {
	var gone, fresh, listedBefore, listedAfter []pairFinding
	for _, p := range c.pairs {
		ownGone, ownFresh := c.matchOwn(setAside(p.findingsBefore(), &listedBefore), setAside(p.findingsAfter(), &listedAfter), p.movedDeadPaths())
		gone, fresh = append(gone, ownGone...), append(fresh, ownFresh...)
	}
	listedGone, listedFresh := c.matchListed(listedBefore, listedAfter)
	for _, f := range append(gone, listedGone...) {
		if f.pair.after != nil && c.isAskedPair(f.pair) {
			c.report.Mended++
		}
	}
	for _, f := range append(fresh, listedFresh...) {
		if c.isAskedPair(f.pair) || f.Scope != f.pair.after.Dir && c.isAsked(f.Scope) {
			f.Engine.Revision = 0 // this release sees that the base lacks it, however old the baseline is
			c.explainRemoval(f.pair, &f.Finding)
			f.pair.fresh = append(f.pair.fresh, f.Finding)
		}
	}
}

// setAside moves the findings about listings to listed, and returns the others.
func setAside(all []pairFinding, listed *[]pairFinding) (own []pairFinding) {
	for _, f := range all {
		if workspace.IsAboutListing(f.Finding) {
			*listed = append(*listed, f)
		} else {
			own = append(own, f)
		}
	}
	return own
}

func (p *pair) findingsAfter() []pairFinding {
	if p.after == nil {
		return nil
	}
	all, unchanged := make([]pairFinding, len(p.after.findings)), strings.NewReplacer()
	for i, f := range p.after.findings {
		all[i] = pairFinding{f, p, disk.Relative(p.after.Dir, f.Path), unchanged}
	}
	return all
}

func (p *pair) findingsBefore() []pairFinding {
	if p.before == nil || len(p.before.findings) == 0 {
		return nil
	}
	moved := p.movedFiles()
	var all []pairFinding
	for _, f := range p.before.findings {
		var words []string
		file := disk.Relative(p.before.Dir, f.Path)
		if to, ok := moved[file]; ok {
			words, file = []string{file, to, path.Base(file), path.Base(to)}, to
		}
		if len(moved) > 0 {
			f.Engine.Parts = slices.Clone(f.Engine.Parts)
			for i, part := range f.Engine.Parts {
				if to, ok := moved[part.File]; ok {
					f.Engine.Parts[i] = part.MovedTo(to)
				}
			}
		}
		if p.isMoved() {
			words = append(words, `"`+path.Base(p.before.Dir)+`"`, `"`+path.Base(p.after.Dir)+`"`)
		}
		all = append(all, pairFinding{f, p, file, strings.NewReplacer(words...)})
	}
	return all
}

func (c *comparison) reportFindings() {
	for _, p := range c.pairs {
		if len(p.fresh) > 0 {
			result := lint.Result{Dir: p.after.Dir, Findings: p.fresh}
			if s := p.after.read(); s != nil {
				result.Path = s.Path()
			}
			c.report.Results = append(c.report.Results, result)
		}
	}
	for i := range c.report.Results {
		result := &c.report.Results[i]
		slices.SortStableFunc(result.Findings, func(a, b lint.Finding) int {
			return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
		})
		if c.Baseline != nil {
			kept, tally := c.Baseline.Sift(result.Findings)
			result.Findings, c.report.Accepted = kept, c.report.Accepted+tally.Accepted
		}
	}
	slices.SortStableFunc(c.report.Results, func(a, b lint.Result) int { return strings.Compare(a.Dir+"/", b.Dir+"/") })
	for _, failure := range c.after.failures {
		if !slices.ContainsFunc(c.before.failures, func(old error) bool { return old.Error() == failure.Error() }) {
			c.report.Failures = append(c.report.Failures, failure)
		}
	}
}
