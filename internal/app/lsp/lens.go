package lsp

import (
	"fmt"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
)

// lensesFor puts a skill's cost at the top of its SKILL.md. One that could not be parsed has no cost.
func lensesFor(skill *checkedSkill, file string) []codeLens {
	if skill == nil || skill.Path != file || skill.BodyTokens+skill.ListingTokens == 0 {
		return []codeLens{}
	}
	title := fmt.Sprintf("body: %s, listing: %s", report.Plural(skill.BodyTokens, "token"), report.Plural(skill.ListingTokens, "token"))
	return []codeLens{{Command: command{Title: title}}}
}
