package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// hoverAt gives the findings at a position, and then the page of each rule. It returns nil if there are none.
func hoverAt(findings []placedFinding, at position) *hover {
	var quotes, pages []string
	var covered textRange
	for _, f := range findings {
		if at.before(f.diagnostic.Range.Start) || f.diagnostic.Range.End.before(at) {
			continue
		}
		// A message quotes the skill, so it goes in a fence. Each line starts with a word of ours, and so cannot close it.
		quotes = append(quotes, fmt.Sprintf("```text\n%s: %s\n```\n", f.Severity, f.diagnostic.Message))
		covered = f.diagnostic.Range
		if rule, ok := rules.Lookup(f.Rule); ok {
			if page := report.RulePage(rule); !slices.Contains(pages, page) {
				pages = append(pages, page)
			}
		}
	}
	if quotes == nil {
		return nil
	}
	return &hover{markup{"markdown", strings.Join(append(quotes, pages...), "\n")}, covered}
}
