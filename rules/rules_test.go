package rules_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

const casesDir = "../testdata/rules"

func TestCases(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			for _, name := range archivesOf(t, rule) {
				t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
					unasked := readCase(t, name)
					c := unasked.asking(rule)
					if c.options.Only != nil {
						unasked.wants = slices.DeleteFunc(slices.Clone(c.wants), func(w want) bool { return w.isAsked })
						unasked.checkFindings(t)
					}
					c.check(t)
					checkRendered(t, name, rule.ID, c.run(t, c.files))
					if !c.onlyLF && !t.Failed() {
						t.Run("CRLF", c.withCRLF().check)
					}
				})
			}
		})
	}
}

func TestEveryRuleHasAHitAndANearMiss(t *testing.T) {
	for _, rule := range rules.All() {
		seen := map[bool]bool{}
		for _, name := range archivesOf(t, rule) {
			seen[slices.ContainsFunc(readCase(t, name).wants, func(w want) bool { return strings.HasPrefix(w.finding, rule.ID+" ") })] = true
		}
		if !seen[true] || !seen[false] {
			t.Errorf("%s: has a case that raises it: %t; has one that does not: %t", rule.ID, seen[true], seen[false])
		}
	}
}

func TestEveryCaseBelongsToARule(t *testing.T) {
	entries, err := os.ReadDir(casesDir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if _, known := rules.Lookup(entry.Name()); entry.IsDir() && !known {
			t.Errorf("there is no rule %s, so its cases never run", entry.Name())
		}
	}
}

// fixKinds says which kinds of fix a rule has.
type fixKinds struct{ safe, unsafe bool }

func (k fixKinds) String() string {
	return map[fixKinds]string{{safe: true}: "safe", {unsafe: true}: "unsafe", {true, true}: "safe, unsafe"}[k]
}

// promisedFixes reads a rule's Fix text, which starts with "Unsafe:" if it has only such fixes, and has the word later if it has both kinds.
func promisedFixes(rule rules.Rule) fixKinds {
	return fixKinds{rule.FixDoc != "" && !strings.HasPrefix(rule.FixDoc, "Unsafe:"), strings.Contains(rule.FixDoc, "Unsafe")}
}

func TestFixTextSaysWhatTheRuleDoes(t *testing.T) {
	offered := map[string]fixKinds{}
	for _, rule := range rules.All() {
		for _, name := range archivesOf(t, rule) {
			c := readCase(t, name)
			for _, finding := range c.run(t, c.files) {
				if seen := offered[finding.Rule]; finding.Fix != nil {
					offered[finding.Rule] = fixKinds{seen.safe || finding.Fix.Safe, seen.unsafe || !finding.Fix.Safe}
				}
			}
		}
	}
	for _, rule := range rules.All() {
		if offered[rule.ID] != promisedFixes(rule) {
			t.Errorf("%s: its cases offer the fixes %q, but its Fix text is %q", rule.ID, offered[rule.ID], rule.FixDoc)
		}
	}
}

func archivesOf(t *testing.T, rule rules.Rule) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(casesDir, rule.ID, "*.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func (c ruleCase) linter(t *testing.T) *lint.Linter {
	t.Helper()
	linter, err := lint.New(c.options)
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

func (c ruleCase) run(t *testing.T, files fstest.MapFS) (findings []lint.Finding) {
	t.Helper()
	for result, err := range c.linter(t).Run(t.Context(), slices.Values(inputs(files))) {
		if err != nil {
			t.Fatal(err)
		}
		findings = append(findings, result.Findings...)
	}
	return findings
}

func describe(finding lint.Finding) string {
	name, _ := filepath.Rel(skillsDir, finding.Path)
	return fmt.Sprintf("%s %s %s:%d", finding.Rule, finding.Severity, filepath.ToSlash(name), finding.Line)
}

func (c ruleCase) check(t *testing.T) {
	c.checkFindings(t)
	c.checkFixes(t, lint.FixOptions{}, c.fixed)
	if !t.Failed() {
		c.checkFixes(t, lint.FixOptions{Unsafe: true}, c.unsafelyFixed)
	}
}

func (c ruleCase) checkFindings(t *testing.T) {
	left := slices.Clone(c.wants)
	for _, finding := range c.run(t, c.files) {
		said := finding.Message + " / " + finding.Help
		t.Logf("%s: %s", describe(finding), said)
		if finding.Message == "" || finding.Help == "" || strings.Contains(said+finding.Excerpt.Before+finding.Excerpt.Marked+finding.Excerpt.After, expand(t, "«token»")) {
			t.Errorf("%s lacks a message or help, or shows a credential", describe(finding))
		}
		i := slices.IndexFunc(left, func(w want) bool {
			return w.finding == describe(finding) && !slices.ContainsFunc(w.words, func(word string) bool { return !strings.Contains(said, word) })
		})
		if i < 0 {
			t.Errorf("unwanted: %s", describe(finding))
		} else {
			left = slices.Delete(left, i, i+1)
		}
	}
	for _, w := range left {
		t.Errorf("missing: %s %q", w.finding, w.words)
	}
}

func (c ruleCase) checkFixes(t *testing.T, options lint.FixOptions, wanted map[string]string) {
	t.Helper()
	after, changed := maps.Clone(c.files), map[string]string{}
	for _, input := range inputs(c.files) {
		changes, err := c.linter(t).Fix(t.Context(), input, options)
		if err != nil {
			t.Fatal(err)
		}
		for _, change := range changes {
			after[change.Path], changed[change.Path] = &fstest.MapFile{Data: []byte(change.After)}, change.After
		}
	}
	if !maps.Equal(changed, wanted) {
		t.Errorf("fixes with %+v give\n%q\nwant\n%q", options, changed, wanted)
	}
	for _, finding := range c.run(t, after) {
		if finding.Fix != nil && (finding.Fix.Safe || options.Unsafe) {
			t.Errorf("fixes with %+v do not settle: %s still offers %q", options, describe(finding), finding.Fix.Title)
		}
	}
}
