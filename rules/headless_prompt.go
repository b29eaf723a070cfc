package rules

import (
	"cmp"
	"slices"
	"sync"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var headlessPrompt = Rule{
	ID:       "headless-prompt",
	Summary:  "A prompt fails in a run that nobody watches.",
	Severity: Error,
	Doc: "On GemiHub `prompt-file` always fails, and so does a picker without `path`. `prompt-value` and `prompt-selection` work if they have a default, or if their variable is a listed input. " +
		"Any of them is fine behind an `if` that tests a listed input. GemiHub Desktop runs a skill's workflow both with and without a person, so there this is a warning from edition 2, and a write that asks for approval is info.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkPrompts, Example: workflowExample(
		"  - type: prompt-file\n    saveTo: notes\n"+exampleNode, "  - type: drive-read\n    path: notes.md\n    saveTo: notes\n"+exampleNode)},
}

func checkPrompts(p *analysis.Pass) {
	eachAsker(p, func(use workflowUse, listed map[string]bool, node *workflow.Node) (analysis.Diagnostic, bool) {
		d := analysis.Diagnostic{Message: "the run will fail at this " + node.Type + " node, because a skill's workflow has nobody to ask"}
		switch node.Action {
		case workflow.AskFile:
			d.Help = "Take the file's path as an input, and read it with " + use.Dialect.TypeFor(workflow.ReadFile) + "."
			return d, true
		case workflow.AskPath:
			d.Help = `Give it a path, such as path: "{{file}}", and no "mode: create".`
			return d, node.Property("path") == "" || node.Property("mode") == "create"
		case workflow.AskValue:
			if _, takesDefault := node.Key("default"); use.Dialect.Audience != workflow.Nobody {
				d.Help = "Remove the node, and list its variable in inputVariables."
				return d, !takesDefault || node.Property("default") == ""
			}
			name := node.Property("saveTo")
			d.Help = "Add " + quote(name) + " to inputVariables so that the model passes it, or give the node a default."
			unset := slices.ContainsFunc(node.Reads, func(read workflow.Read) bool { return read.Kind == workflow.Prompted && read.MayBeUnset })
			return d, unset && node.Property("default") == "" && !listed[name]
		default:
			d.Severity, d.Help = Info, `Write "confirm: false", if nobody need approve this.`
			return d, node.Confirms()
		}
	})
}

// eachAsker visits the nodes that ask a person in a headless run, unless a caller can steer round them.
func eachAsker(p *analysis.Pass, finding func(use workflowUse, listed map[string]bool, node *workflow.Node) (analysis.Diagnostic, bool)) {
	eachWorkflow(p, func(use workflowUse, report func(analysis.Diagnostic)) {
		if !use.Parses || use.Dialect.Audience == workflow.Person {
			return
		}
		listed := listedInputs(use)
		steering := listed
		if use.Entry == nil {
			listed = setOf(use.Inputs(nil)) // what a call does not pass is that call's fault
			steering = listed
		} else if p.Skill.Capabilities().YAML == nil {
			steering = setOf(use.Entry.Intended(), use.Inputs(nil)) // a legacy entry gets its list when it is migrated
		}
		guarded := sync.OnceValue(func() func(int) bool { return use.Guarded(steering) })
		advised := false
		for i, node := range use.Nodes {
			if !node.Reachable || !node.Action.Asks() && !node.Confirms() {
				continue
			}
			if d, ok := finding(use, listed, node); ok && !guarded()(i) {
				d.Span, d.Subject = node.YAML.Get("type").Span, node.ID
				if use.Dialect.Audience == workflow.SometimesNobody {
					d.Severity, d.Edition = min(cmp.Or(d.Severity, Warning), Warning), 2
					d.Message += " " + use.Dialect.WhenAlone
				}
				if d.Severity != Info || !advised {
					report(d)
				}
				advised = advised || d.Severity == Info
			}
		}
	})
}
