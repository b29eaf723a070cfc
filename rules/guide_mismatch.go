package rules

import (
	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/profile/gemihub"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var guideMismatch = Rule{
	ID:       "guide-mismatch",
	Summary:  "A form from GemiHub's guide that its code does not run.",
	Severity: Info,
	Doc: "The guide shows `drive-read` with `fileId`, `drive-save` with `fileName` and `content`, and `{{__date__}}`. In the version that skillcheck follows, none of them works. " +
		"Since the guide is the runtime's own, this is advice, and it replaces the other findings for those forms.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkGuideForms, Example: workflowExample(
		"  - type: drive-save\n    fileName: \"{{city}}.md\"\n    content: Hotels\n", "  - type: drive-file\n    path: \"{{city}}.md\"\n    content: Hotels\n")},
}

func checkGuideForms(p *analysis.Pass) {
	dated := map[*workflow.Workflow]bool{}
	eachNode(p, func(use workflowUse, node *workflow.Node, report func(analysis.Diagnostic)) {
		if !use.Dialect.HasWrongGuide {
			return
		}
		if d := guideForm(node); d != nil {
			report(*d)
		}
		for _, read := range node.Reads {
			if read.Name == guideDate && read.MayBeUnset && !dated[use.Workflow] && !use.listed()[guideDate] {
				dated[use.Workflow] = true
				report(analysis.Diagnostic{
					Span:    read.Span,
					Message: guideSays + "nothing sets " + guideDate + ", and the placeholder stays in the text",
					Help:    "Write {{date}} and add date to inputVariables, so that the model passes it. Or make the date in a script node.",
				})
			}
		}
	})
}

const guideDate = "__date__"

const guideSays = "GemiHub's guide shows this, but in GemiHub itself (version " + gemihub.Version + ") "

// guideForm returns the finding for a node written as in GemiHub's guide, or nil.
func guideForm(node *workflow.Node) *analysis.Diagnostic {
	switch has := func(key string) bool { return node.Property(key) != "" }; {
	case node.Type == "drive-read" && has("fileId") && !has("path"):
		pair, _ := node.YAML.Pair("fileId")
		return &analysis.Diagnostic{Span: pair.Key.Span, Message: guideSays + "the run fails here, because drive-read takes path and not fileId", Help: "Rename fileId to path."}
	case node.Type == "drive-save" && has("fileName") && node.YAML.Get("content") != nil && !has("source"):
		return &analysis.Diagnostic{
			Span:    node.YAML.Get("type").Span,
			Message: guideSays + "the run fails here, because drive-save does not take fileName and content",
			Help:    `Write "type: drive-file", and rename fileName to path.`,
		}
	}
	return nil
}
