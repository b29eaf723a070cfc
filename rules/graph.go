package rules

import (
	"fmt"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/capability"
	"github.com/skillcheck-dev/skillcheck/internal/check"
	"github.com/skillcheck-dev/skillcheck/internal/skill"
	"github.com/skillcheck-dev/skillcheck/internal/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/target"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/yamldoc"
)

var graphRules = []Rule{{
	ID:       "workflow-syntax",
	Summary:  "A workflow file cannot be read.",
	Severity: Error,
	Doc: "The file must be one YAML document with a `nodes` list; on Obsidian, inside one `workflow` fence. The model is offered the workflow anyway, and every call fails. " +
		"A repeated node id is a warning, since the file still runs.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkWorkflowSyntax, Example: workflowExample(
		"  - type: drive-read\n    path: {{city}}/hotels.md\n    saveTo: hotels\n", "  - type: drive-read\n    path: \"{{city}}/hotels.md\"\n    saveTo: hotels\n")},
}, {
	ID:       "workflow-node-type",
	Summary:  "A node's type is unknown, so the runtime drops the node.",
	Severity: Error,
	Doc:      "Nothing reports the drop. A local GemiHub run stops at the gap and reports success.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkNodeTypes, Example: workflowExample(
		exampleNode+"  - type: drive-fiel\n    path: hotels.md\n", exampleNode+"  - type: drive-file\n    path: hotels.md\n")},
}, {
	ID:       "workflow-node-property",
	Summary:  "A node lacks a property that it needs, or has a result that it never saves.",
	Severity: Error,
	Doc: "Required properties are checked only when the node runs, and null or `\"\"` counts as absent. " +
		"A `save…` property that the node's type does not have is ignored: an error if something reads that name, and info otherwise.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkNodeProperties, Example: workflowExample(
		"  - type: http\n    body: \"{{city}}\"\n    saveTo: hotels\n", "  - type: http\n    url: \"https://example.com/{{city}}\"\n    saveTo: hotels\n")},
}, {
	ID:       "workflow-edge",
	Summary:  "An edge leads to no node, or a branch cannot be decided.",
	Severity: Error,
	Doc: "An edge to an unknown id, or an `if` or `while` without `trueNext`, stops the whole file from loading. " +
		"A condition needs exactly one of `==`, `!=`, `<=`, `>=`, `<`, `>` or `contains`.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkEdges, Example: workflowExample(exampleNode+"    next: finish\n", exampleNode+"    next: end\n")},
}, {
	ID:       "workflow-unreachable",
	Summary:  "No path leads to a node.",
	Severity: Warning,
	Doc:      "The node never runs. Unreachable nodes in a row are one finding.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkReachable, Example: workflowExample(
		exampleNode+"    next: end\n  - type: drive-file\n    path: hotels.md\n", exampleNode+"  - type: drive-file\n    path: hotels.md\n")},
}, {
	ID:       "guide-mismatch",
	Summary:  "A form from GemiHub's guide that its code does not run.",
	Severity: Info,
	Doc: "The guide shows `drive-read` with `fileId`, `drive-save` with `fileName` and `content`, and `{{__date__}}`. In the version that skillcheck follows, none of them works. " +
		"Since the guide is the runtime's own, this is advice, and it replaces the other findings for those forms.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkGuideForms, Example: workflowExample(
		"  - type: drive-save\n    fileName: \"{{city}}.md\"\n    content: Hotels\n", "  - type: drive-file\n    path: \"{{city}}.md\"\n    content: Hotels\n")},
}}

func workflowExample(bad, good string) check.Example {
	return check.Example{Beside: exampleHost, Bad: withNodes(bad), Good: withNodes(good)}
}

// workflowUse is a workflow together with the entry that declares it.
type workflowUse struct {
	*workflow.Workflow
	entry    *capability.Entry // nil for a workflow that is only called by another
	resolves bool
}

// workflowsInUse returns each declared workflow once for every entry, and then those that they call.
func workflowsInUse(p *check.Pass) []workflowUse {
	host := p.Target.Host
	if host == nil {
		return nil
	}
	var uses []workflowUse
	declared := map[string]bool{}
	for _, entry := range entries(p) {
		name, _ := host.Meant(p.Skill, entry.Path)
		if w, err := host.Workflow(p.Skill, name); err == nil {
			_, resolves := host.Resolve(p.Skill, entry.Path)
			uses, declared[name] = append(uses, workflowUse{w, &entry, resolves}), true
		}
	}
	names, _ := host.Used(p.Skill)
	for _, name := range names {
		if w, err := host.Workflow(p.Skill, name); err == nil && !declared[name] {
			uses = append(uses, workflowUse{Workflow: w})
		}
	}
	return uses
}

// eachWorkflow visits every workflow file in use once. What visit reports goes on that file.
func eachWorkflow(p *check.Pass, visit func(use workflowUse, report func(check.Diagnostic))) {
	seen := map[*workflow.Workflow]bool{}
	for _, use := range workflowsInUse(p) {
		if !seen[use.Workflow] && use.Limit == nil {
			seen[use.Workflow] = true
			visit(use, func(d check.Diagnostic) {
				d.File = use.File
				p.Report(d)
			})
		}
	}
}

// eachNode visits the nodes that can run. In a file that does not load, that is taken to be all of them.
func eachNode(p *check.Pass, visit func(use workflowUse, node *workflow.Node, report func(check.Diagnostic))) {
	eachWorkflow(p, func(use workflowUse, report func(check.Diagnostic)) {
		for _, node := range use.Nodes {
			if node.Reachable || !use.Parses {
				visit(use, node, report)
			}
		}
	})
}

const cannotLoad = "every call of this workflow will fail, because "

func checkWorkflowSyntax(p *check.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(check.Diagnostic)) {
		if encoding, _ := skill.EncodingOf(use.File.Text); encoding == skill.UTF16 || encoding == skill.OtherBytes {
			return
		}
		for _, fault := range use.Faults {
			d := check.Diagnostic{Span: fault.Span, Help: fault.Advice, Severity: Warning}
			switch fault.Kind {
			case workflow.Malformed:
				d.Severity, d.Message = Error, cannotLoad+fault.Problem
			case workflow.RepeatedID:
				d.Message = fault.Problem + ", so an edge to that id will reach only one of them"
			case workflow.Unread:
				d.Message = "this workflow may fail to load, and was not checked further, because " + fault.Problem
			default:
				continue
			}
			report(d)
		}
	})
}

func checkNodeTypes(p *check.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(check.Diagnostic)) {
		for _, node := range use.Dropped {
			d := check.Diagnostic{
				Span:    workflow.HeadOf(node),
				Message: "this node has no type, so " + runtime + " will drop it without a word",
				Help:    `Give it a "type:" line, such as "type: command".`,
			}
			if written := node.Get("type"); written.Display() != "" {
				nearest, _ := suggest.Nearest(written.Display(), use.Dialect.TypeNames())
				d.Span, d.Help = written.Span, "The nearest type that it knows is "+quote(nearest)+"."
				d.Message = "there is no node type " + quote(written.Display()) + ", so " + runtime + " will drop this node without a word"
			}
			report(d)
		}
	})
}

func checkNodeProperties(p *check.Pass) {
	eachNode(p, func(use workflowUse, node *workflow.Node, report func(check.Diagnostic)) {
		if use.Dialect.Headless && guideForm(node) != nil {
			return
		}
		if missing := node.Missing(); len(missing) > 0 {
			help := "Add " + strings.Join(missing, " and ") + " to the node."
			if node.YAML.Get("properties").Is(yamldoc.Map) {
				help = `Settings under "properties:" never reach the node. Put them beside "type:".`
			}
			report(check.Diagnostic{
				Span: node.Head(), Subject: node.ID, Help: help,
				Message: "the run will fail at this " + node.Type + " node, because it has no " + strings.Join(missing, " and no "),
			})
			return
		}
		for _, write := range node.Sets {
			if write.Ignored {
				report(ignoredWrite(use, node, write))
			}
		}
	})
}

func ignoredWrite(use workflowUse, node *workflow.Node, write workflow.Write) check.Diagnostic {
	d := check.Diagnostic{
		Span: write.Span, Subject: write.Name, Severity: Info, Help: "Remove it: this type of node saves no result.",
		Message: "a " + node.Type + " node ignores " + write.Property + ", so it will not set " + quote(write.Name),
	}
	if node.Writes != "" {
		d.Help = "This type of node names its result with " + strings.ReplaceAll(node.Writes, " ", " or ") + "."
	}
	if use.IsRead(write.Name) && !use.IsSet(write.Name) {
		d.Severity, d.Message = Error, d.Message+", which the workflow goes on to read"
	}
	return d
}

func checkEdges(p *check.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(check.Diagnostic)) {
		for _, fault := range use.Faults {
			switch fault.Kind {
			case workflow.BadEdge:
				report(check.Diagnostic{Span: fault.Span, Message: cannotLoad + fault.Problem, Help: fault.Advice})
			case workflow.BackwardEdge:
				report(check.Diagnostic{Span: fault.Span, Severity: Warning, Message: "LLM Hub will refuse this workflow, because " + fault.Problem, Help: fault.Advice})
			default:
			}
		}
	})
	eachNode(p, func(_ workflowUse, node *workflow.Node, report func(check.Diagnostic)) {
		if condition := node.YAML.Get("condition"); node.Branches() && condition.Display() != "" && !node.HasOperator() && !node.HasUnquoted() {
			report(check.Diagnostic{
				Span:    condition.Span,
				Message: "the run will fail here, because the condition is not one comparison",
				Help:    `Use exactly one operator: ==, !=, <=, >=, <, > or contains, as in "{{answer}} == yes". Nest two if nodes for "and".`,
			})
		}
	})
}

func checkReachable(p *check.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(check.Diagnostic)) {
		for i := 1; use.Parses && i < len(use.Nodes); i++ {
			first := i
			for i < len(use.Nodes) && !use.Nodes[i].Reachable {
				i++
			}
			if i == first {
				continue
			}
			which := "the node " + quote(use.Nodes[first].ID)
			if i-first > 1 {
				which += fmt.Sprintf(" or the %d after it", i-first-1)
			}
			report(check.Diagnostic{
				Span:    use.Nodes[first].Head(),
				Message: "no path leads to " + which + ", so that work will never be done",
				Help:    "Point a next, trueNext or falseNext at it, or delete it.",
			})
		}
	})
}

const guideDate = "__date__"

const guideSays = "GemiHub's guide shows this, but at version " + target.GemiHubVersion + " "

// guideForm returns the finding for a node written as in GemiHub's guide, or nil.
func guideForm(node *workflow.Node) *check.Diagnostic {
	switch has := func(key string) bool { return node.Property(key) != "" }; {
	case node.Type == "drive-read" && has("fileId") && !has("path"):
		pair, _ := node.YAML.Pair("fileId")
		return &check.Diagnostic{Span: pair.Key.Span, Message: guideSays + "drive-read has no fileId, and the run fails here", Help: "Rename fileId to path."}
	case node.Type == "drive-save" && has("fileName") && !has("source"):
		return &check.Diagnostic{
			Span:    node.YAML.Get("type").Span,
			Message: guideSays + "drive-save takes source and path, not fileName and content, and the run fails here",
			Help:    `Use "type: drive-file" with path and content.`,
		}
	}
	return nil
}

func checkGuideForms(p *check.Pass) {
	dated := map[*workflow.Workflow]bool{}
	eachNode(p, func(use workflowUse, node *workflow.Node, report func(check.Diagnostic)) {
		if !use.Dialect.Headless {
			return
		}
		if d := guideForm(node); d != nil {
			report(*d)
		}
		for _, read := range node.Reads {
			if read.Name == guideDate && read.MayBeUnset && !dated[use.Workflow] && !use.listed()[guideDate] {
				dated[use.Workflow] = true
				report(check.Diagnostic{
					Span:    read.Span,
					Message: guideSays + "nothing sets " + guideDate + ", and the placeholder stays in the text",
					Help:    "Read an input such as {{date}} for the model to pass, or make the date in a script node.",
				})
			}
		}
	})
}

// listed returns the names that the model is told to pass.
func (use workflowUse) listed() map[string]bool {
	if use.entry == nil {
		return nil
	}
	return setOf(use.entry.Inputs())
}

// passed returns the listed names and those that are about to be: a name that the list lacks is another rule's finding.
func (use workflowUse) passed() map[string]bool {
	if use.entry == nil {
		return setOf(use.Inputs(nil))
	}
	return setOf(use.entry.Intended(), use.Inputs(nil))
}
