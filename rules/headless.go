package rules

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/skillcheck-dev/skillcheck/internal/capability"
	"github.com/skillcheck-dev/skillcheck/internal/check"
	"github.com/skillcheck-dev/skillcheck/internal/target"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
)

var headlessRules = []Rule{{
	ID:       "headless-dialog",
	Summary:  "A dialog opens in a run that nobody watches.",
	Severity: Warning,
	Doc: "GemiHub runs a skill's workflow with no one to ask. A dialog at the end shows nothing, and one with `options`, `button2` or `inputTitle` fails, which is an error. " +
		"A dialog behind an `if` that tests a listed input is fine.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkDialogs, Example: workflowExample(
		exampleNode+"  - type: dialog\n    message: \"{{hotels}}\"\n", exampleNode)},
}, {
	ID:       "headless-prompt",
	Summary:  "A prompt fails in a run that nobody watches.",
	Severity: Error,
	Doc: "On GemiHub `prompt-file` always fails, and so does a picker without `path`. `prompt-value` and `prompt-selection` work if they have a default, or if their variable is a listed input. " +
		"Any of them is fine behind an `if` that tests a listed input.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkPrompts, Example: workflowExample(
		"  - type: prompt-file\n    saveTo: notes\n"+exampleNode, "  - type: drive-read\n    path: notes.md\n    saveTo: notes\n"+exampleNode)},
}, {
	ID:       "headless-no-result",
	Summary:  "A workflow changes nothing and hands nothing back.",
	Severity: Info,
	Doc:      "GemiHub's guide says that the chat gets only the variables whose names do not start with `_`.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkResult, Example: workflowExample(
		strings.Replace(exampleNode, "To: hotels", "To: _hotels", 1), exampleNode)},
}, {
	ID:       "workflow-unmentioned",
	Summary:  "The body says nothing of a declared workflow or its result.",
	Severity: Info,
	Doc:      "The model gets the workflow's variables back, and only the body can tell it what to do with them. Naming the workflow or one of its results is enough.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkMentioned, Example: check.Example{
		Beside: exampleWorkflow, Bad: withBody(exampleBlock + "\n" + exampleBody), Good: exampleHost,
	}},
}, {
	ID:       "trailing-command",
	Summary:  "The last node calls a model only to repeat a variable.",
	Severity: Info,
	Doc:      "The chat already gets the variable. The extra call costs time and tokens, and may change the text.",
	Engine: check.Rule{Needs: target.Workflows, Check: checkTrailingCommand, Example: workflowExample(
		exampleNode+"  - type: command\n    prompt: \"Output this verbatim: {{hotels}}\"\n    saveTo: output\n", exampleNode)},
}}

// eachAsker visits the nodes that ask a person in a headless run, unless a caller can steer round them.
func eachAsker(p *check.Pass, finding func(listed map[string]bool, node *workflow.Node) (check.Diagnostic, bool)) {
	eachWorkflow(p, func(use workflowUse, report func(check.Diagnostic)) {
		if !use.Parses || !use.Dialect.Headless {
			return
		}
		listed := use.listed()
		if use.entry == nil {
			listed = use.passed()
		}
		guarded := sync.OnceValue(func() func(int) bool { return use.Guarded(use.passed()) })
		for i, node := range use.Nodes {
			if !node.Reachable || node.Asks == workflow.AsksNothing {
				continue
			}
			if d, ok := finding(listed, node); ok && !guarded()(i) {
				d.Span, d.Subject = node.YAML.Get("type").Span, node.ID
				report(d)
			}
		}
	})
}

func checkDialogs(p *check.Pass) {
	eachAsker(p, func(_ map[string]bool, node *workflow.Node) (check.Diagnostic, bool) {
		if node.Property("options")+node.Property("button2")+node.Property("inputTitle") != "" {
			return check.Diagnostic{
				Severity: Error,
				Message:  "the run will fail here, because this dialog needs an answer and a skill's workflow has nobody to ask",
				Help:     "Take the answer as an input, and have the body tell the model to ask the user first.",
			}, node.Asks == workflow.Shows
		}
		return check.Diagnostic{
			Message: "nobody will see this dialog, because a skill's workflow runs without a screen",
			Help:    "Remove it. The model gets the workflow's variables, so say in the body how to present them.",
		}, node.Asks == workflow.Shows && node.IsLast()
	})
}

func checkPrompts(p *check.Pass) {
	eachAsker(p, func(listed map[string]bool, node *workflow.Node) (check.Diagnostic, bool) {
		d := check.Diagnostic{Message: "the run will fail at this " + node.Type + " node, because a skill's workflow has nobody to ask"}
		switch node.Asks {
		case workflow.AsksFile:
			d.Help = "Take the file's path as an input, and read it with drive-read."
			return d, true
		case workflow.AsksPath:
			d.Help = `Give it a path, such as path: "{{file}}", and no "mode: create".`
			return d, node.Property("path") == "" || node.Property("mode") == "create"
		case workflow.AsksValue:
			name := node.Property("saveTo")
			d.Help = "Add " + quote(name) + " to inputVariables so that the model passes it, or give the node a default."
			unset := slices.ContainsFunc(node.Reads, func(read workflow.Read) bool { return read.Kind == workflow.Prompted && read.MayBeUnset })
			return d, unset && node.Property("default") == "" && !listed[name]
		default:
			return d, false
		}
	})
}

// results returns the names that a workflow's nodes save to.
func results(w *workflow.Workflow) []string {
	var names []string
	for _, node := range w.Nodes {
		for _, write := range node.Sets {
			if node.Reachable {
				names = append(names, write.Name)
			}
		}
	}
	return names
}

func checkResult(p *check.Pass) {
	eachWorkflow(p, func(use workflowUse, report func(check.Diagnostic)) {
		if !use.Parses || !use.Dialect.Headless || use.entry == nil || len(use.Dropped) > 0 ||
			slices.ContainsFunc(use.Nodes, func(node *workflow.Node) bool { return node.Reachable && node.MayChange() }) ||
			slices.ContainsFunc(results(use.Workflow), func(name string) bool { return name[0] != '_' }) {
			return
		}
		report(check.Diagnostic{
			Span: use.Nodes[len(use.Nodes)-1].Head(), Subject: "result",
			Message: "this workflow changes nothing and saves no result under a name without a leading _, so the chat may get nothing from it",
			Help:    `Save the result with "saveTo:" under a name that does not start with _.`,
		})
	})
}

// words returns text in lower case with one space between its words and at each end.
func words(text string) string {
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ") + " "
}

func checkMentioned(p *check.Pass) {
	const mostEntries = 200 // each one searches the body
	all := entries(p)
	if len(all) == 0 || len(all) > mostEntries || !hasInstructions(p) {
		return
	}
	text := p.Skill.File.Text[p.Skill.BodyStart():]
	if block := p.Skill.Capabilities().Block; block != nil {
		text = p.Skill.File.Text[p.Skill.BodyStart():block.Opening.Start] + p.Skill.File.Text[block.Closing.Next:]
	}
	body := words(text)
	if strings.Contains(body, " workflows ") || len(all) == 1 && strings.Contains(body, " workflow ") || strings.Contains(text, "ワークフロー") || strings.Contains(text, "工作流") {
		return
	}
	for _, use := range workflowsInUse(p) {
		if use.entry == nil || !use.Parses {
			continue
		}
		names := append([]string{p.Target.Host.Stem(capability.CleanPath(use.entry.Path)), use.entry.Name(), use.Name}, results(use.Workflow)...)
		if !slices.ContainsFunc(names[:min(len(names), 50)], func(name string) bool {
			return name != "" && (strings.Contains(body, words(name)) || words(name) == "  " && strings.Contains(text, name))
		}) {
			p.Report(check.Diagnostic{
				Span:    pathSpan(*use.entry),
				Message: "the body never mentions this workflow or its result, so the model is not told when to run it or how to present what comes back",
				Help:    "Add a sentence that names the workflow and says what to do with its result.",
			})
		}
	}
}

// echoWords are all that a prompt says when it only asks for its text back.
const echoWords = " output return print repeat echo show display present reply respond answer give send pass write copy " +
	"this that the these it its following below above text content contents value result results message response back to user chat you your " +
	"verbatim exactly exact as is are unchanged unmodified only just simply please with without no not do don t any and or nothing else " +
	"change changes changing modification modifications modify edit edits add adding anything commentary comment word for in full same "

func checkTrailingCommand(p *check.Pass) {
	eachNode(p, func(use workflowUse, node *workflow.Node, report func(check.Diagnostic)) {
		if node.Type != "command" || !node.IsLast() || len(node.Reads) != 1 || node.Property("saveImageTo") != "" || !use.IsSet(node.Reads[0].Name) {
			return
		}
		before, rest, _ := strings.Cut(node.Property("prompt"), "{{")
		_, after, closed := strings.Cut(rest, "}}")
		if closed && onlyEchoes(before+" "+after) {
			report(check.Diagnostic{
				Span: node.Head(), Subject: node.ID,
				Message: "this last node calls a model only to repeat " + quote(node.Reads[0].Name) + ", which the chat gets anyway",
				Help:    "Remove the node, and say in the body how to present that variable.",
			})
		}
	})
}

// onlyEchoes is false for a prompt that is nothing but the variable, which may hold a prompt that an earlier node built.
func onlyEchoes(prompt string) bool {
	if strings.ContainsFunc(prompt, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }) {
		return len(prompt) < 90 && (strings.Contains(prompt, "そのまま") || strings.Contains(prompt, "原样"))
	}
	said := strings.Fields(words(prompt))
	asksForText := slices.ContainsFunc(said, func(word string) bool {
		return strings.Contains(" output return print repeat echo show display verbatim exactly unchanged ", " "+word+" ")
	})
	return asksForText && !slices.ContainsFunc(said, func(word string) bool { return !strings.Contains(echoWords, " "+word+" ") })
}
