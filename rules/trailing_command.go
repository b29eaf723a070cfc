package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/analysis"
	"github.com/skillcheck-dev/skillcheck/internal/profile"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var trailingCommand = Rule{
	ID:       "trailing-command",
	Summary:  "The last node calls a model only to repeat a variable.",
	Severity: Info,
	Doc:      "The chat already gets the variable. The extra call costs time and tokens, and may change the text.",
	Engine: analysis.Rule{Applies: profile.RunsWorkflows, Check: checkTrailingCommand, Example: workflowExample(
		exampleNode+"  - type: command\n    prompt: \"Output this verbatim: {{hotels}}\"\n    saveTo: output\n", exampleNode)},
}

// echoWords are all that a prompt says when it only asks for its text back.
const echoWords = " output return print repeat echo show display present reply respond answer give send pass write copy " +
	"final now here extra additional further explanation this that the these it its following below above text content contents value result results message response back to user chat you your " +
	"verbatim exactly exact as is are unchanged unmodified only just simply please with without no not do don t any and or nothing else " +
	"change changes changing modification modifications modify edit edits add adding anything commentary comment word for in full same "

// askingWords are those of them that do the asking.
const askingWords = " output return print repeat echo show display verbatim exactly unchanged "

func checkTrailingCommand(p *analysis.Pass) {
	eachNode(p, func(use workflowUse, node *workflow.Node, report func(analysis.Diagnostic)) {
		if node.Action != workflow.AskModel || !node.IsLast() || len(node.Reads) != 1 || node.Property("saveImageTo") != "" || !use.IsSet(node.Reads[0].Name) {
			return
		}
		before, rest, _ := strings.Cut(node.Property("prompt"), "{{")
		_, after, closed := strings.Cut(rest, "}}")
		if closed && (onlyEchoes(before+" "+after) || source.IsBlank(before+after) && holdsAnswer(use.Workflow, node.Reads[0].Name)) {
			report(analysis.Diagnostic{
				Span: node.Head(), Subject: node.ID,
				Message: "this last node calls a model only to repeat " + quote(node.Reads[0].Name) + ", which the chat gets anyway",
				Help:    "Remove the node, and say in the body how to present that variable.",
			})
		}
	})
}

// holdsAnswer reports whether a model wrote the variable, and its name does not say that it is a request for the next model.
func holdsAnswer(w *workflow.Workflow, name string) bool {
	isRequest := slices.ContainsFunc([]string{"prompt", "instruction", "question", "query", "request", "task"}, func(word string) bool {
		return strings.Contains(strings.ToLower(name), word)
	})
	return !isRequest && slices.ContainsFunc(w.Nodes, func(node *workflow.Node) bool {
		return node.Action == workflow.AskModel && !node.IsLast() && node.Property("saveTo") == name
	})
}

// onlyEchoes is false for a prompt that is nothing but the variable, which may hold a prompt that an earlier node built.
func onlyEchoes(prompt string) bool {
	if strings.ContainsFunc(prompt, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		return len(prompt) < 90 && (strings.Contains(prompt, "そのまま") || strings.Contains(prompt, "原样"))
	}
	said := strings.Fields(words(prompt))
	asksForText := slices.ContainsFunc(said, func(word string) bool {
		return strings.Contains(askingWords, " "+word+" ")
	})
	return asksForText && !slices.ContainsFunc(said, func(word string) bool { return !strings.Contains(echoWords, " "+word+" ") })
}
