package gemihub

import "github.com/skillcheck-dev/skillcheck/internal/workflow"

const guideSays = "GemiHub's guide shows this, but in GemiHub itself (version " + Version + ") "

// guide returns the forms that GemiHub's guide to skills shows and its code does not run.
func guide() workflow.Guide {
	return workflow.Guide{Node: guideNode, Variables: map[string]workflow.Remark{"__date__": {
		Problem: guideSays + "nothing sets __date__, and the placeholder stays in the text",
		Advice:  "Write {{date}} and add date to inputVariables, so that the model passes it. Or make the date in a script node.",
	}}}
}

func guideNode(node *workflow.Node) (workflow.Remark, bool) {
	switch has := func(key string) bool { return node.Property(key) != "" }; {
	case node.Type == "drive-read" && has("fileId") && !has("path"):
		pair, _ := node.YAML.Pair("fileId")
		return workflow.Remark{
			Span:    pair.Key.Span,
			Problem: guideSays + "the run fails here, because drive-read takes path and not fileId",
			Advice:  "Rename fileId to path.",
		}, true
	case node.Type == "drive-save" && has("fileName") && node.YAML.Get("content") != nil && !has("source"):
		return workflow.Remark{
			Span:    node.YAML.Get("type").Span,
			Problem: guideSays + "the run fails here, because drive-save does not take fileName and content",
			Advice:  `Write "type: drive-file", and rename fileName to path.`,
		}, true
	}
	return workflow.Remark{}, false
}
