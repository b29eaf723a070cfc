package rules_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/rules"
)

var update = flag.Bool("update", false, "rewrite the manual and the rendered findings")

const manualPath = "../docs/rules.md"

const introduction = `# Rules

<!-- Generated from the rules by "go test ./rules -run TestManual -update". Edit the rules, not this page. -->

| Severity | Meaning | Fails a run by default |
|---|---|---|
| error | A runtime will not load the skill, reads something else than was written, or cannot run a workflow | yes |
| warning | The skill loads, but works worse than its author meant | yes |
| info | Advice | no |

A [target](runtimes.md) may change a rule's severity, and so may the [configuration](configuration.md).
One fault gives one finding: broken YAML is not also a missing description.

A **safe** fix loses no text, renames no tool, and switches on no workflow that the author did not declare; ´lint --fix´ makes it.
An **unsafe** fix may change what the skill does, and also needs ´--unsafe-fixes´. No fix writes prose.

No rule is about house style or folder layout. GemiHub's tips to prefer tables and to add an ´## Examples´ section are taste, and are not checked.

skillcheck is not a security scanner. ´hidden-text´, ´secret´ and ´remote-exec´ catch a few well-known patterns.
They do not read bundled scripts or judge what the instructions ask for, so a skill that passes may still be hostile.

´skillcheck rules ID´ prints one entry of this page. In the examples, ´-- path --´ starts a file inside a folder named ´skills´.

| Rule | Severity | Fix | Raised when |
|---|---|---|---|
`

func manual() string {
	var page strings.Builder
	page.WriteString(strings.ReplaceAll(introduction, "´", "`"))
	for _, rule := range rules.All() {
		fmt.Fprintf(&page, "| [%s](#%[1]s) | %s | %s | %s |\n", rule.ID, rule.Severity, promisedFixes(rule), rule.Summary)
	}
	for _, rule := range rules.All() {
		page.WriteString("\n" + report.RulePage(rule))
	}
	return page.String()
}

func TestManual(t *testing.T) {
	if *update {
		if err := os.WriteFile(manualPath, []byte(manual()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(manualPath)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(page), "\r\n", "\n") != manual() {
		t.Error("docs/rules.md is stale; run: go test ./rules -run TestManual -update")
	}
}

// A misspelt id would leave the rule at its default, and out of the manual, without a sign.
func TestTargetsChangeOnlyRulesThatExist(t *testing.T) {
	for _, target := range runtimes.All() {
		for key := range target.Severities {
			id, _, _ := strings.Cut(key, "/")
			if _, known := rules.Lookup(id); !known {
				t.Errorf("%s changes the unknown rule %s", target.Name, id)
			}
		}
	}
}
