package report

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/tokens"
)

// GitHub drops a step's summary that passes 1 MiB. These keep it under half of that, whatever the skills hold.
const (
	summaryFindings = 100
	summarySkills   = 50
)

// jobSummary is the Markdown on a run's page. It keeps only the rows that it will show.
type jobSummary struct {
	file          string
	findings      []summaryRow
	costs         []summaryRow
	listing, body int
}

type summaryRow struct {
	rank int
	text string
}

// keepHighest adds a row if it is among the limit highest. Of equal rows, the earlier stays ahead.
func keepHighest(rows []summaryRow, limit, rank int, text func() string) []summaryRow {
	at := len(rows)
	for at > 0 && rows[at-1].rank < rank {
		at--
	}
	if at == limit {
		return rows
	}
	return slices.Insert(rows[:min(len(rows), limit-1)], at, summaryRow{rank, text()})
}

func (s *jobSummary) add(result lint.Result) {
	for _, f := range result.Findings {
		s.findings = keepHighest(s.findings, summaryFindings, int(f.Severity), func() string {
			return fmt.Sprintf("| %s | %s | %s | %s |\n", f.Severity, f.Rule, literalCell(fmt.Sprintf("%s:%d", f.Path, f.Line)), literalCell(f.Message))
		})
	}
	if result.Path == "" {
		return
	}
	s.listing, s.body = s.listing+result.ListingTokens, s.body+result.BodyTokens
	s.costs = keepHighest(s.costs, summarySkills, result.BodyTokens, func() string {
		return fmt.Sprintf("| %s | %d | %d |\n", literalCell(result.Path), result.ListingTokens, result.BodyTokens)
	})
}

func (s *jobSummary) markdown(totals Totals) string {
	var out strings.Builder
	table := func(head string, rows []summaryRow) {
		out.WriteString(head)
		for _, row := range rows {
			out.WriteString(row.text)
		}
	}
	fmt.Fprintf(&out, "\n## skillcheck\n\n%s\n", totals)
	if len(s.findings) > 0 {
		table("\n| Severity | Rule | Place | Finding |\n|---|---|---|---|\n", s.findings)
	}
	if more := totals.Errors + totals.Warnings + totals.Infos - len(s.findings); more > 0 {
		fmt.Fprintf(&out, "\nThe step's log has %d more.\n", more)
	}
	if len(s.costs) > 0 {
		fmt.Fprintf(&out, "\n### Token costs\n\nIn %s tokens. The listing is paid on every request, and a body when its skill is used.\n", tokens.O200kBase)
		table("\n| Skill | Listing | Body |\n|---|--:|--:|\n", s.costs)
		fmt.Fprintf(&out, "| **Total of %s** | **%d** | **%d** |\n", Plural(totals.Skills, "skill"), s.listing, s.body)
	}
	if totals.Skills > len(s.costs) {
		fmt.Fprintf(&out, "\nThese are the %d largest bodies; `skillcheck tokens` lists them all.\n", len(s.costs))
	}
	return out.String()
}

// stepSummary names the file whose Markdown a runner shows on the run's page.
const stepSummary = "GITHUB_STEP_SUMMARY"

// appendSummary appends, since other commands of the step write to the same file.
func appendSummary(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err == nil {
		_, err = file.WriteString(text)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot write the summary to %s, which %s names: %w", name, stepSummary, disk.Cause(err))
	}
	return nil
}
