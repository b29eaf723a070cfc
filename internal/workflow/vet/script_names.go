package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/syntax/source"
	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
)

// The names that scripts use most, which is what a slip is compared with. A name that is like none of them is never reported.
const (
	globals = "this arguments console crypto globalThis input location navigator performance self utils window true false null undefined " +
		"JSON Math Date Object Array String Number Boolean RegExp Error Promise Map Set Intl parseInt parseFloat isNaN isFinite " +
		"encodeURI decodeURI encodeURIComponent decodeURIComponent escape unescape btoa atob " +
		"async await case catch const delete do else for function if import in instanceof let new of return super switch throw typeof var void while yield"
	methods = "concat endsWith entries every filter find findIndex flatMap floor forEach includes indexOf isArray join keys map match padStart padEnd " +
		"parse push random reduce repeat replace replaceAll reverse round slice some sort splice split startsWith stringify substring " +
		"toFixed toISOString toLowerCase toString toUpperCase trim values"
)

// checkScriptNames reports a name that the code uses and cannot have: one of the workflow's variables, or a slip.
func (c *checker) checkScriptNames(node *workflow.Node, code string, words []source.Span) {
	if len(words) > 20*mostWords {
		return
	}
	isMember := func(word source.Span) bool {
		before := strings.TrimRight(code[:word.Start], " \t\n")
		return strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "...")
	}
	var declared []string
	own := map[string]bool{}
	for i, word := range words {
		own[word.Of(code)] = own[word.Of(code)] || !isMember(word)
		if i > 0 && len(declared) < mostWords && slices.Contains([]string{"const", "let", "var", "function", "class"}, words[i-1].Of(code)) {
			declared = append(declared, word.Of(code))
		}
	}
	known, knownMethods := slices.Concat(declared, strings.Fields(globals)), strings.Fields(methods)
	seen := setOf(known)
	for _, word := range words {
		name, after := word.Of(code), strings.TrimLeft(code[word.End:], " \t")
		var message, help string
		switch {
		case isMember(word):
			if !own[name] && strings.HasPrefix(after, "(") && !slices.Contains(knownMethods, name) {
				own[name] = true
				message, help = slipInCode(name, knownMethods)
			} else if !own[name] {
				message, help = slipInCode(name, []string{"length"})
			}
		case !seen[name]:
			// A name whose first mention is a use is no parameter, and has not been declared.
			seen[name] = true
			returned := strings.HasSuffix(strings.TrimRight(code[:word.Start], " "), "return") && !strings.HasPrefix(after, "=>")
			if startsWithAny(after, ".[(") && !definesMethod(after) || returned {
				message, help = c.unknownInCode(name, known)
			}
		}
		if message != "" {
			span, _ := c.locate(node, "code", strings.TrimSpace(source.LineAt(code, word.Start).Of(node.Property("code"))))
			c.add(Problem{Span: span, Topic: Script, Subject: node.ID + " " + name, Message: message, Help: help, hidesRead: true})
			return
		}
	}
}

// definesMethod reports whether the code after a name is parameters and a body, as in {map(x) {…}}.
func definesMethod(after string) bool {
	rest := strings.TrimLeftFunc(after[1:], func(r rune) bool { return expr.InWord(r) || r == ',' || r == ' ' })
	return after[0] == '(' && strings.HasPrefix(rest, ")") && strings.HasPrefix(strings.TrimLeft(rest[1:], " "), "{")
}

func (c *checker) unknownInCode(name string, known []string) (message, help string) {
	switch seesVariables := c.Dialect.Executor.Scripts.SeesVariables; {
	case name == "variables" && seesVariables:
		return "", ""
	case name == "variables":
		return "the run will fail here, because a script is given no object named variables", `Put each value in with a placeholder, as in "{{name:json}}".`
	case c.isKnown(name) && (c.isIdle(name) || seesVariables):
		return "the run will fail here, because a script does not see the workflow's variable " + quote(name) + " by its bare name",
			`Put it in with a placeholder, as in "{{` + name + `:json}}".`
	}
	return slipInCode(name, known)
}

func slipInCode(name string, known []string) (message, help string) {
	// URL is not a slip for a variable named url, and a filled placeholder starts with _.
	if meant := closest(name, known, mistyped); meant != "" && name[0] != '_' && (name[0] > 'Z' || meant[0] <= 'Z') {
		return "the script uses " + quote(name) + ", which it does not define and which looks like a slip for " + quote(meant), "Write " + meant + "."
	}
	return "", ""
}
