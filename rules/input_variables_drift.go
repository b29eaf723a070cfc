package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/skill/capability"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var inputVariablesDrift = Rule{
	ID:       "input-variables-drift",
	Summary:  "An entry's inputVariables are not those that its workflow needs.",
	Severity: Warning,
	FixDoc:   "Writes the list that `skillcheck migrate` would.",
	Doc: "The list is shown to the model and never enforced. A name that it lacks is not passed, so its placeholder stays in the text and the run still reports success. " +
		"Order does not matter, and an absent list is fine for a workflow without inputs. No slip is added, and no name is dropped while the workflow has a fault that may hide a read.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkDrift, Example: analysis.Example{
		Beside: exampleWorkflow, Bad: withEntries(exampleEntry + "    inputVariables: [town]\n"), Good: exampleHost,
	}},
}

func checkDrift(p *analysis.Pass) {
	if p.Skill.Capabilities().YAML == nil {
		return
	}
	for _, use := range p.Workflows() {
		// A dropped node hides its reads and writes, so the list cannot be judged until that is mended.
		if use.Entry == nil || !use.Resolves || !use.Parses || len(use.Dropped) > 0 {
			continue
		}
		entry, listed := *use.Entry, use.Entry.Inputs()
		wanted := use.Vetted().Inputs
		missing := without(wanted, listed)
		stale := without(listed, wanted)
		if len(missing)+len(stale) == 0 {
			continue
		}
		d := analysis.Diagnostic{Span: pathSpan(entry), Subject: entry.Path, Message: driftMessage(missing, stale)}
		// The first release listed names that it did not know a node to set.
		d.NewlyCaught = use.NewlyRead || len(missing) == 0 && !slices.ContainsFunc(stale, func(name string) bool { return !setsUnseen(use.Workflow, name) })
		if pair, ok := entry.YAML.Pair(capability.InputsKey); ok {
			d.Span = pair.Span()
			if pair.Value.Kind != yamldoc.List && pair.Value.Kind != yamldoc.Null {
				d.Message = "inputVariables is not a list, so the model will not know to pass " + quoteAll(missing)
			}
		}
		d.Help = driftHelp(p, use, stale)
		d.Fix = func() *source.Fix {
			if edits, err := listEditor(p).SetInputs(entry, wanted); err == nil {
				fix := p.Edit("List the inputs that the workflow needs", edits...)
				fix.Alters = []string{capability.InputsKey}
				return fix
			}
			return nil
		}
		p.Report(d)
	}
}

func driftHelp(p *analysis.Pass, use workflowUse, stale []string) string {
	report := use.Vetted()
	help := "Write inputVariables: " + yamldoc.FlowList(report.Inputs[:min(len(report.Inputs), 20)]) + ", or run skillcheck migrate --write."
	if editor := p.Target.Host.EditorInputs; editor != nil && use.Entry.Lists(editor(use.Workflow)) {
		help += " Check it again after using " + p.Target.Title + "'s AI editor, which will put the present list back."
	}
	if i := slices.IndexFunc(use.Nodes, func(node *workflow.Node) bool {
		return node.Action == workflow.Declare && len(stale) > 0 && node.Property("name") == stale[0]
	}); i >= 0 {
		help += " But if " + quote(stale[0]) + " is meant as an input, take the value off its variable node, which overwrites what the model passes."
	}
	for _, pair := range report.Alike[:min(1, len(report.Alike))] {
		help += " But look first whether " + quote(pair[0]) + " and " + quote(pair[1]) + " are meant as one name."
	}
	return help
}

func driftMessage(missing, stale []string) string {
	var parts []string
	if len(missing) > 0 {
		parts = append(parts, "lacks "+quoteAll(missing)+", which the workflow needs but the model will not know to pass")
	}
	if len(stale) > 0 {
		parts = append(parts, "lists "+quoteAll(stale)+", which the workflow does not use as an input")
	}
	return "inputVariables " + strings.Join(parts, ", and it ")
}

// setsUnseen reports whether a node sets name in some other way than by the usual keys.
func setsUnseen(w *workflow.Workflow, name string) bool {
	return slices.ContainsFunc(w.Nodes, func(node *workflow.Node) bool {
		return slices.ContainsFunc(node.Sets, func(write workflow.Write) bool {
			return write.Name == name && write.Property != "name" && !slices.Contains(w.Dialect.AlwaysResults, write.Property)
		})
	})
}

func without(names, others []string) []string {
	drop := setOf(others)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return drop[name] })
}
