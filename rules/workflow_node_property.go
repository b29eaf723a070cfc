package rules

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var workflowNodeProperty = Rule{
	ID:       "workflow-node-property",
	Summary:  "A node lacks a property that it needs, or has a result that it never saves.",
	Severity: Error,
	Doc: "Required properties are checked only when the node runs, and null or `\"\"` counts as absent. " +
		"A `save…` property that the node's type does not have is ignored: an error if something reads that name, and info otherwise.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkNodeProperties, Example: workflowExample(
		"  - type: http\n    body: \"{{city}}\"\n    saveTo: hotels\n", "  - type: http\n    url: \"https://example.com/{{city}}\"\n    saveTo: hotels\n")},
}

func checkNodeProperties(p *analysis.Pass) {
	eachNode(p, func(use workflowUse, node *workflow.Node, report func(analysis.Diagnostic)) {
		if _, fromGuide := use.Dialect.Guide.Remark(node); fromGuide {
			return
		}
		if missing := node.Missing(); len(missing) > 0 {
			for i, choice := range missing {
				missing[i] = `"` + strings.ReplaceAll(choice, " or ", `" or "`) + `"`
			}
			help := "Give the node a value for " + strings.Join(missing, " and ") + "."
			if node.YAML.Get("properties").Is(yamldoc.Map) {
				help = `Settings under "properties:" never reach the node. Put them beside "type:".`
			}
			report(analysis.Diagnostic{
				Span: node.Head(), Subject: node.ID, Help: help,
				Message: "the run will fail at this " + node.Type + " node, because it has no " + strings.Join(missing, " and no "),
			})
			return
		}
		reportMisspeltResults(use, node, report)
		for _, write := range node.Sets {
			if write.Ignored {
				report(ignoredWrite(use, node, write))
			}
		}
	})
}

// reportMisspeltResults takes slips such as saveto and “name”, which would otherwise turn the result into an input.
func reportMisspeltResults(use workflowUse, node *workflow.Node, report func(analysis.Diagnostic)) {
	for _, write := range node.Sets {
		if bare := strings.Trim(write.Name, "“”‘’\u00a0\u3000"); bare != write.Name && use.IsRead(bare) && !use.IsSet(bare) {
			report(analysis.Diagnostic{
				Span: write.Span, Subject: bare, Help: "Type the name again, without them.",
				Message: "the curly quotes or odd spaces in " + quote(write.Name) + " are part of the name, so nothing sets " + quote(bare) + ", which the workflow goes on to read",
			})
		}
	}
	for _, pair := range node.YAML.Pairs {
		key, name := pair.Key.Text, pair.Value.Display()
		if !strings.HasPrefix(strings.ToLower(key), "save") || slices.ContainsFunc(node.Sets, func(w workflow.Write) bool { return w.Property == key }) {
			continue
		}
		if meant, distance := suggest.Nearest(key, node.KeyNames(workflow.Result)); meant != "" && distance == 0 && name != "" && node.Property(meant) == "" {
			d := ignoredWrite(use, node, workflow.Write{Span: pair.Key.Span, Name: name, Property: key})
			if d.Help = "Write " + meant + ", in just that letter case."; use.IsRead(name) && !use.IsSet(name) {
				d.Severity = Error // even if migrate has since listed the name
			}
			report(d)
		}
	}
}

func ignoredWrite(use workflowUse, node *workflow.Node, write workflow.Write) analysis.Diagnostic {
	d := analysis.Diagnostic{
		Span: write.Span, Subject: write.Name, Severity: Info, Help: "Remove it: this type of node saves no result.",
		Message: "this " + node.Type + " node will ignore " + write.Property + ", and so will not set " + quote(write.Name),
	}
	if results := node.KeyNames(workflow.Result); len(results) > 0 {
		d.Help = "Write " + strings.Join(results, " or ") + " instead, which is how this type of node names its result."
	}
	if use.IsRead(write.Name) && !use.IsSet(write.Name) && !use.listed()[write.Name] {
		d.Severity, d.Message = Error, d.Message+", which the workflow goes on to read"
	}
	return d
}
