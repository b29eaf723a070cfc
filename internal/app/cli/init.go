package cli

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/skillcheck-dev/skillcheck/internal/app/report"
	"github.com/skillcheck-dev/skillcheck/internal/workspace"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/baseline"
	"github.com/skillcheck-dev/skillcheck/internal/workspace/disk"
	"github.com/skillcheck-dev/skillcheck/lint"
	"github.com/skillcheck-dev/skillcheck/rules"
)

// The files that init writes in the working folder.
const (
	configName   = ".skillcheck.yaml"
	baselineName = ".skillcheck-baseline.json"
)

func (s *invocation) initCommand() *cli.Command {
	return &cli.Command{
		Name: "init", Usage: "set up a project, so that lint passes today and fails on what is new",
		Description: "Writes " + configName + " at the newest edition in the working folder and, if anything would fail,\n" +
			"a baseline of the present findings. Then prints a hook and a workflow to paste. Nothing is overwritten.",
		Flags:  slices.DeleteFunc(searchFlags(), func(flag cli.Flag) bool { return flag.Names()[0] == "config" }),
		Action: s.init,
	}
}

func (s *invocation) init(c *cli.Context) error {
	if c.Args().Present() {
		return errors.New("init takes no path; run it in the folder that it is to set up")
	}
	if err := s.open(c); err != nil {
		return err
	}
	if dir := s.config.Dir(); dir != "" {
		return fmt.Errorf("there is a configuration already, in %s/, and init never overwrites; to accept today's findings, run skillcheck lint --write-baseline FILE", s.shown(dir))
	}
	checker, err := s.checker(lint.Options{Edition: rules.NewestEdition, Targets: s.targets, SkipTokens: true})
	if err != nil {
		return err
	}
	locations := s.reportFailures(checker.Find([]string{s.workingDir}))
	if err := s.needSome(c, len(locations)); err != nil {
		return err
	}
	configFile, baselineFile := path.Join(s.workingDir, configName), path.Join(s.workingDir, baselineName)
	found, accepted := survey{skillsFor: map[string]int{}}, baseline.New(baselineFile)
	for result := range s.results(c.Context, checker, locations) {
		found.add(result)
		accepted.Accept(result.Findings)
	}
	if s.code == exitFailure {
		return errors.New("nothing was written, because not every skill could be read")
	}
	_, stop := finishWrites(c.Context, true)
	defer stop()
	needsBaseline := found.totals.Reach(rules.Warning)
	if needsBaseline {
		if err := createFile(baselineFile, accepted.String()); errors.Is(err, os.ErrExist) {
			return fmt.Errorf("%s is already there, and init never overwrites; move it away first", baselineName)
		} else if err != nil {
			return err
		}
	}
	if err := createFile(configFile, found.configuration(s.targets, needsBaseline)); err != nil {
		if needsBaseline {
			_ = os.Remove(disk.Native(baselineFile)) // the first error is the one to report
		}
		return err
	}
	s.print(found.welcome(needsBaseline))
	return nil
}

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
	return text + "skillcheck lint now passes, and will fail on a new finding.\n" + setupToPaste
}

const setupToPaste = `
To check each commit, add this to .pre-commit-config.yaml:

repos:
  - repo: local
    hooks:
      - id: skillcheck-diff
        name: skillcheck
        entry: skillcheck diff HEAD --staged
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
      - uses: ./tools/skillcheck
`
