package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// ruleCount is how often one rule was raised at one severity.
type ruleCount struct {
	rule     string
	severity rules.Severity
	findings int
	skills   int
	fixable  int

	lastDir string
}

// countRule adds a finding in the skill dir to its rule's row.
func (t *Totals) countRule(dir string, finding lint.Finding) {
	i := slices.IndexFunc(t.byRule, func(c ruleCount) bool { return c.rule == finding.Rule && c.severity == finding.Severity })
	if i < 0 {
		i, t.byRule = len(t.byRule), append(t.byRule, ruleCount{rule: finding.Rule, severity: finding.Severity})
	}
	row := &t.byRule[i]
	if row.findings++; row.skills == 0 || row.lastDir != dir {
		row.skills, row.lastDir = row.skills+1, dir
	}
	if finding.Fix != nil && finding.Fix.Safe {
		row.fixable++
	}
}

// statistics renders a line for each rule, the gravest and commonest first.
func (t Totals) statistics(style Style) string {
	rows := slices.SortedFunc(slices.Values(t.byRule), func(a, b ruleCount) int {
		return cmp.Or(int(b.severity-a.severity), b.findings-a.findings, strings.Compare(a.rule, b.rule))
	})
	countWidth, ruleWidth := 0, 0
	for _, row := range rows {
		countWidth, ruleWidth = max(countWidth, len(strconv.Itoa(row.findings))), max(ruleWidth, len(row.rule))
	}
	var out strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&out, "  %*d  %s  %-*s  in %s", countWidth, row.findings, style.paint(fmt.Sprintf("%-7s", row.severity), severityColours[row.severity]),
			ruleWidth, row.rule, Plural(row.skills, "skill"))
		if row.fixable > 0 {
			fmt.Fprintf(&out, "; --fix mends %d", row.fixable)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// statisticsOnly writes the count for each rule, and no finding.
type statisticsOnly struct{ Settings }

// NewStatistics returns the writer of --statistics.
func NewStatistics(settings Settings) Findings { return statisticsOnly{settings} }

func (statisticsOnly) Add(lint.Result) {}

func (s statisticsOnly) Close(totals Totals) error {
	_, err := fmt.Fprintf(s.Out, "%s%s\n", totals.statistics(s.Style), totals)
	return err
}
