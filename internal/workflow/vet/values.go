package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/heuristic/suggest"
	"github.com/skillcheck-dev/skillcheck/internal/syntax/yamldoc"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

const digits = "0123456789"

// checkValues holds each value against what its key takes.
func (c *checker) checkValues(_ int, node *workflow.Node) {
	if node.HasUnquoted() {
		return
	}
	for _, key := range node.Keys {
		text := node.Property(key.Name)
		if text == "" {
			continue
		}
		for _, check := range []func(*workflow.Node, workflow.Key, string) (message, help string){c.retyped, unknownSetting, wrongForm, c.bracedNames} {
			if message, help := check(node, key, text); message != "" {
				c.add(Problem{Span: c.valueSpan(node, key.Name), Topic: Value, Subject: node.ID + " " + key.Name, Message: message, Help: help})
				break
			}
		}
	}
	c.checkOmissions(node)
}

// retyped finds an unquoted value that YAML hands over as something else than was written.
func (c *checker) retyped(node *workflow.Node, key workflow.Key, text string) (message, help string) {
	value := node.YAML.Get(key.Name)
	unsigned := strings.TrimLeft(value.Text, "+-")
	switch {
	case value.Kind == yamldoc.Date && text != value.Text:
		message = "YAML reads an unquoted date as a moment in time, so the node will get " + text + ", quotes included"
	case value.Kind == yamldoc.Number && text != value.Text && key.Holds != workflow.Integer &&
		(len(unsigned) > 1 && unsigned[0] == '0' && unsigned[1] != '.' || value.Text[0] == '+' || len(unsigned) > 16 && !strings.Contains(unsigned, ".")):
		message = "YAML reads " + quote(value.Text) + " as a number, so the node will get " + text
	default:
		return "", ""
	}
	return message, "Put it in quotes: " + quote(value.Text) + "."
}

func unknownSetting(node *workflow.Node, key workflow.Key, text string) (message, help string) {
	if node.Action == workflow.Request && key.Name == "method" {
		text = strings.ToUpper(text)
	}
	if len(key.Values) == 0 || slices.Contains(key.Values, text) || strings.Contains(text, "{{") {
		return "", ""
	}
	meant, likely := suggest.Likely(text, key.Values)
	switch word := strings.ToLower(text); {
	case key.Values[0] != "true":
	case slices.Contains([]string{"yes", "on", "1", "true"}, word):
		meant, likely = "true", true
	case slices.Contains([]string{"no", "off", "0", "false"}, word):
		meant, likely = "false", true
	}
	// A value that falls back to what was meant does no harm.
	if likely && meant == key.Default || !likely && key.Default != "" && strings.Contains(strings.ToLower(text), key.Default) {
		return "", ""
	}
	if help = "Write " + either(key.Values) + "."; likely {
		help = "Write " + meant + ". It takes " + either(key.Values) + "."
	}
	return key.Name + " has no value " + quote(text) + ", so the node will " + key.Fallback, help
}

// wrongForm finds a value that is not in its key's language, whatever its placeholders hold.
func wrongForm(_ *workflow.Node, key workflow.Key, text string) (message, help string) {
	start, _, computed := strings.Cut(strings.TrimSpace(text), "{{")
	switch unit := strings.TrimLeft(start, digits); {
	case key.Holds == workflow.URL:
		start = strings.ToLower(start)
		for _, scheme := range []string{"http:", "https:"} {
			if strings.HasPrefix(start, scheme) || computed && strings.HasPrefix(scheme, start) {
				return "", ""
			}
		}
		return "the run will fail here, because the address does not start with https:// or http://", "Start it with https://."
	case key.Holds == workflow.FilePath && strings.HasSuffix(text, "\n"):
		return "the line break that ends this text becomes part of the path", "Write the path on the line of its key, in quotes."
	case computed:
	case key.Holds == workflow.Integer && (unit == start && start != "-1" || unit != "" && unit != "ms" && !strings.ContainsAny(unit[:1], ".-")):
		return key.Name + " takes a plain number, and will not read " + quote(text) + " as it is meant", "Write digits alone. Times are in milliseconds."
	case key.Holds == workflow.Duration && (unit == start || !slices.Contains([]string{"d", "h", "m"}, strings.TrimSpace(unit))):
		return "the node will ignore " + key.Name + ", because " + quote(text) + " is not a length of time that it knows", "Write days, hours or minutes, as in 7d, 12h or 30m."
	}
	return "", ""
}

// bracedNames finds a file in braces where its name is wanted.
func (c *checker) bracedNames(node *workflow.Node, key workflow.Key, _ string) (message, help string) {
	for _, p := range node.Placeholders {
		setters := c.fewSetters(p.Path)
		if key.Role == workflow.NameList && p.Key == key.Name && len(setters) > 0 && !slices.ContainsFunc(setters, func(s setter) bool { return !c.givesFile(s) }) {
			return key.Name + " takes names of variables, and " + braced(p.Path) + " puts in the file's content, so the model will get no file",
				"Write " + p.Path + ", without braces."
		}
	}
	return "", ""
}

func (c *checker) givesFile(s setter) bool {
	return s.Property == "saveImageTo" ||
		s.Property == "saveTo" && slices.Contains([]workflow.Action{workflow.ReadFile, workflow.AskFile, workflow.AskPath, workflow.Request}, c.Nodes[s.at].Action)
}

// checkOmissions reports a key whose absence is allowed and is hardly ever meant.
func (c *checker) checkOmissions(node *workflow.Node) {
	problem := Problem{Span: node.Head(), Topic: Value, Subject: node.ID, hidesRead: true}
	switch method := strings.ToUpper(node.Property("method")); {
	case node.Action == workflow.Request && node.Property("body") != "" && slices.Contains([]string{"", "GET", "HEAD", "DELETE"}, method):
		pair, _ := node.YAML.Pair("body")
		problem.Span, problem.Help = pair.Key.Span, `Write "method: POST", or remove the body.`
		problem.Message, problem.hidesRead = "the body will not be sent, because the method is not POST, PUT or PATCH", false
	case node.Action == workflow.WriteFile && node.YAML.Get("content") == nil && node.Property("mode") != "create":
		problem.Message, problem.Help = "this node has no content, so it will leave the file empty", `Give it content, or write content: "" if that is meant.`
		if node.Property("mode") == "append" {
			problem.Message = "this node has no content, so it will add only a line break"
		}
	case node.Action == workflow.Assign && node.YAML.Get("value") == nil:
		problem.Message = "this node has no value, so it will set " + quote(node.Property("name")) + " to empty text"
		problem.Help = `Give it a value, or write value: "" if that is meant.`
	default:
		return
	}
	c.add(problem)
}

func isNumber(text string) bool {
	_, ok := js.WholeNumber(text)
	return ok && strings.TrimSpace(text) != ""
}
