package scaffold

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/runtimes"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/flowtest"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/run"
)

// host returns the runtime that the workflows are written for.
func (s Skill) host() (*profile.Host, error) {
	named := func(name string) bool {
		return slices.ContainsFunc(s.Targets, func(given string) bool { return strings.EqualFold(strings.TrimSpace(given), name) })
	}
	hosts := runtimes.Hosts()
	if i := slices.IndexFunc(hosts, func(p *profile.Profile) bool { return named(p.Name) }); i >= 0 {
		return hosts[i].Host, nil
	}
	if len(s.Targets) == 0 || named(runtimes.Auto) {
		return hosts[0].Host, nil
	}
	return nil, fmt.Errorf("a workflow runs only on %s, not on %s", runtimes.HostNames(), strings.Join(s.Targets, " or "))
}

// withWorkflows returns a body that declares the workflows, and the file and the test of each.
func withWorkflows(host *profile.Host, names []string) (body string, files []File) {
	var entries, instructions strings.Builder
	for _, name := range names {
		file := File{path.Join("workflows", name) + host.Extensions[0], fmt.Sprintf(workflowText, yamldoc.Scalar(name))}
		if host.Dialect(file.Path).Fenced {
			file.Text = "```workflow\n" + file.Text + "```\n"
		}
		files = append(files, file, File{path.Join(run.TestsFolder, name) + flowtest.Suffix, fmt.Sprintf(testText, flowtest.Version, file.Path)})
		fmt.Fprintf(&entries, entryText, file.Path, name)
		fmt.Fprintf(&instructions, "\nRun the %s workflow with the user's request, and show its answer.\n", name)
	}
	return "```skill-capabilities\nworkflows:\n" + entries.String() + "```\n" + instructions.String(), files
}

const entryText = `  - path: %s
    description: Answer the user's %s request
    inputVariables: [request]
`

const workflowText = `name: %s
nodes:
  - id: ask
    type: command
    prompt: "Answer this request in a few lines: {{request}}"
    saveTo: answer
`

const testText = `version: %d
tests:
  - name: passes the request to the model
    workflow: %s
    inputs: {request: "List my tasks"}
    stubs: {ask: ["There are none"]}
    expect:
      variables: {answer: "There are none"}
      effects:
        ask:
          - prompt: "Answer this request in a few lines: List my tasks"
      model-calls: 1
`
