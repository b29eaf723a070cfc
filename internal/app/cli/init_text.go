package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// survey is what init finds.
type survey struct {
	totals    report.Totals
	targets   []string
	skillsFor map[string]int
}

func (v *survey) add(result workspace.Result) {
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
	return text + "\n# exclude: [vendor/]\n# rules:\n#   body-too-long: info\n"
}

func (v *survey) welcome(withBaseline bool) string {
	text := fmt.Sprintf("Found %s. Runtimes: %s.\nWrote %s.\n", report.Plural(v.totals.Skills, "skill"), v.runtimes(), configName)
	if withBaseline {
		text += fmt.Sprintf("Wrote %s, which accepts %s and %s for now. To see them: skillcheck lint --no-baseline\n",
			baselineName, report.Plural(v.totals.Errors, "error"), report.Plural(v.totals.Warnings, "warning"))
	}
	return text + "skillcheck lint now passes, and will fail on a new finding.\n"
}

// setupToPaste is for a project at dir in its repository. Hooks and workflows run at the root, and would miss a configuration below it.
func setupToPaste(dir string) string {
	var args, inputs string
	if dir != "." {
		config := dir + "/" + configName
		args = fmt.Sprintf("\n        args: [--config, %q, --, %q]", config, dir)
		inputs = fmt.Sprintf("\n        with:\n          config: %q\n          paths: %q", config, dir)
	}
	return report.VisibleLines(fmt.Sprintf(setupTemplate, args, inputs))
}

const setupTemplate = `
To check each commit, add this to .pre-commit-config.yaml:

repos:
  - repo: local
    hooks:
      - id: skillcheck-diff
        name: skillcheck
        entry: skillcheck diff HEAD --staged%s
        language: system
        pass_filenames: false
        always_run: true

To check each pull request, save this as .github/workflows/skills.yml:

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
      # A copy or submodule of skillcheck's repository. List it under exclude in .skillcheck.yaml.
      - uses: ./tools/skillcheck%s
`
