package cli

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/app/catalog"
	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// survey is what init finds.
type survey struct {
	totals    report.Totals
	targets   []string
	skillsFor map[string]int
	hasError  map[string]bool // by the folder of a skill or a manifest
}

func (v *survey) add(result workspace.Result) {
	if slices.ContainsFunc(result.Findings, func(f lint.Finding) bool { return f.Severity == rules.Error }) {
		v.hasError[result.Dir] = true
	}
	if v.totals.Count(result.Result); result.Path == "" {
		return
	}
	for _, target := range result.Targets {
		if v.skillsFor[target]++; v.skillsFor[target] == 1 {
			v.targets = append(v.targets, target)
		}
	}
}

// runtimes lists the targets, those with the most skills first.
func (v *survey) runtimes() string {
	var all []string
	for _, target := range slices.SortedStableFunc(slices.Values(v.targets), func(a, b string) int { return v.skillsFor[b] - v.skillsFor[a] }) {
		all = append(all, fmt.Sprintf("%s (%d)", target, v.skillsFor[target]))
	}
	if all == nil {
		return "none"
	}
	return strings.Join(all, ", ")
}

// configuration names targets only if the user did, since a list would hold for every skill, wherever it lies.
func (v *survey) configuration(named []string, withBaseline bool) string {
	text := fmt.Sprintf("# The rules up to this edition can fail a run. Later ones arrive as advice.\nedition: %d\n\n", rules.NewestEdition)
	if len(named) > 0 {
		text += "# Every skill is read as these runtimes read it.\ntargets: [" + strings.Join(named, ", ") + "]\n"
	} else {
		text += "# Each skill is read for the agents that it ships to, by its folder and its plugin.\n# Found: " + v.runtimes() + ".\n" +
			"# To check every skill for the same ones, name them:\n# targets: [claude-code, codex]\n"
	}
	if withBaseline {
		text += "\n# Findings that are accepted for now. Once some are mended, shorten it with\n" +
			"#   skillcheck lint --write-baseline " + baselineName + "\nbaseline: " + baselineName + "\n"
	}
	return text + "\n# exclude: [tools/skillcheck/]\n# rules:\n#   body-too-long: info\n"
}

func (v *survey) welcome(withBaseline bool) string {
	text := fmt.Sprintf("Found %s. Runtimes: %s.\nWrote %s.\n", report.Plural(v.totals.Skills, "skill"), v.runtimes(), configName)
	if withBaseline {
		text += fmt.Sprintf("Wrote %s, which accepts %s and %s for now. To see them: skillcheck lint --no-baseline\n",
			baselineName, report.Plural(v.totals.Errors, "error"), report.Plural(v.totals.Warnings, "warning"))
	}
	return text + "skillcheck lint now passes, and will fail on a new finding.\n"
}

// unloaded names the skills that an accepted error, their own or their plugin's, keeps from loading. A baseline should not bury those.
func (v *survey) unloaded(entries []catalog.Entry) string {
	const mostShown = 10
	var lines []string
	for _, e := range slices.CompactFunc(slices.DeleteFunc(entries, catalog.Entry.Loaded), func(a, b catalog.Entry) bool { return a.Dir == b.Dir }) {
		dir := e.Dir
		for !v.hasError[dir] && dir != path.Dir(dir) {
			dir = path.Dir(dir)
		}
		if v.hasError[dir] {
			lines = append(lines, report.Visible(fmt.Sprintf("  %s on %s: %s", e.Path, e.Profile.Name, e.Offer.Reason))+"\n")
		}
	}
	if len(lines) == 0 {
		return ""
	}
	text := fmt.Sprintf("\nEven so, %s will not load. Start there:\n", report.Plural(len(lines), "skill"))
	if len(lines) > mostShown {
		lines = append(lines[:mostShown], fmt.Sprintf("  and %d more, which skillcheck list shows\n", len(lines)-mostShown))
	}
	return text + strings.Join(lines, "")
}

// setupToPaste is for a project at dir in its repository. Hooks and workflows run at the root, and would miss a configuration below it.
func setupToPaste(dir string) string {
	var args, inputs string
	lastSteps := "2. Switch on the exclude line in " + configName + ", so that lint passes over its examples.\n3."
	if dir != "." {
		lastSteps = "2." // the copy lies outside the project
		config := dir + "/" + configName
		args = fmt.Sprintf("\n        args: [--config, %q, --, %q]", config, dir)
		inputs = fmt.Sprintf("\n        with:\n          config: %q\n          paths: %q", config, dir)
	}
	return report.VisibleLines(fmt.Sprintf(setupTemplate, args, lastSteps, inputs))
}

const setupTemplate = `
To check each commit, deleted files and renamed skills included, add this to .pre-commit-config.yaml:

repos:
  - repo: local
    hooks:
      - id: skillcheck-diff
        name: skillcheck
        entry: skillcheck diff HEAD --staged%s
        language: system
        pass_filenames: false
        always_run: true

To check each pull request, CI needs skillcheck's source, since no release is published:
1. Put a copy or a submodule of skillcheck's repository at tools/skillcheck.
%s Save this as .github/workflows/skills.yml:

name: skills
on: pull_request
permissions:
  contents: read
jobs:
  skillcheck:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
      - uses: ./tools/skillcheck%s
`
