package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// RuleTable renders one line for each rule.
func RuleTable(all []rules.Rule, style Style) string {
	var out strings.Builder
	for _, rule := range all {
		fix := ""
		if rule.FixDoc != "" {
			fix = "fix"
		}
		summary := rule.Summary
		if rule.Edition > 1 {
			summary += fmt.Sprintf(" (info before edition %d)", rule.Edition)
		}
		fmt.Fprintf(&out, "%s %s %-3s  %s\n", style.paint(fmt.Sprintf("%-28s", rule.ID), color.Bold),
			style.paint(fmt.Sprintf("%-7s", rule.Severity), severityColours[rule.Severity]), fix, summary)
	}
	return out.String() + "\nskillcheck rules ID explains one, with examples.\n"
}

type jsonRule struct {
	ID       string `json:"id"`
	Severity string `json:"severity"`
	Edition  int    `json:"edition"`
	Summary  string `json:"summary"`
	Doc      string `json:"doc"`
	FixDoc   string `json:"fixDoc"`
}

// RulesJSON writes the rules for a program.
func RulesJSON(out io.Writer, all []rules.Rule) error {
	items := openJSON[jsonRule](out, `"rules"`)
	for _, rule := range all {
		items.Add(jsonRule{rule.ID, rule.Severity.String(), rule.Edition, rule.Summary, rule.Doc, rule.FixDoc})
	}
	return items.Close()
}

// RulePage explains one rule in Markdown, with its examples. The manual is these pages in a row.
func RulePage(rule rules.Rule) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## %s\n\n%s\n\n%s\n\n- Severity: %s\n", rule.ID, rule.Summary, rule.Doc, severities(rule))
	if rule.Edition > 1 {
		fmt.Fprintf(&out, "- Edition: %d; info before it\n", rule.Edition)
	}
	if rule.Engine.Applies != nil {
		var names []string
		for _, target := range runtimes.All() {
			if rule.Engine.AppliesTo(target) {
				names = append(names, target.Name)
			}
		}
		fmt.Fprintf(&out, "- Targets: %s\n", strings.Join(names, ", "))
	}
	if rule.FixDoc != "" {
		fmt.Fprintf(&out, "- Fix: %s\n", rule.FixDoc)
	}
	example, with := rule.Engine.Example, ""
	if example.Flags != "" {
		with = ", with `" + example.Flags + "`"
	}
	fmt.Fprintf(&out, "\nBad%s:\n\n%s\nGood:\n\n%s", with, fenced(example.Bad), fenced(example.Good))
	return out.String()
}

// severities words a rule's default and the targets that change it.
func severities(rule rules.Rule) string {
	changes := map[string][]string{}
	for _, target := range runtimes.All() {
		for key, level := range target.Severities {
			if id, kind, _ := strings.Cut(key, "/"); id == rule.ID {
				change := level.String()
				if kind != "" {
					change += " for " + kind
				}
				changes[change] = append(changes[change], target.Name)
			}
		}
	}
	text := rule.Severity.String()
	for _, change := range slices.Sorted(maps.Keys(changes)) {
		text += "; " + change + " on " + strings.Join(changes[change], ", ")
	}
	return text
}

func fenced(files string) string {
	fence := "```"
	if strings.Contains(files, fence) {
		fence = "````"
	}
	return fence + "text\n" + VisibleLines(files) + fence + "\n"
}
