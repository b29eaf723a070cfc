package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// hole fills a placeholder in text that is being taken apart.
const hole = '\x01'

// sum is text that is made of nothing but operands, operators and brackets.
type sum struct {
	operands  []string // as written: a number, a placeholder or a name
	operators string
	brackets  bool
	spaced    bool
}

func readSum(text string) (s sum, ok bool) {
	filled, _ := workflow.Fill(text, hole)
	wantsOperand := true
	for at := 0; at < len(filled); {
		rest := filled[at:]
		unsigned := strings.TrimPrefix(rest, "-")
		after := strings.TrimLeftFunc(unsigned, func(r rune) bool { return r == hole || r == '.' || expr.InWord(r) })
		size := 1
		switch {
		case rest[0] == '\n' && strings.TrimSpace(rest) != "":
			return s, false // a line that starts with * or + is an item of a list
		case rest[0] == ' ' || rest[0] == '\n':
			s.spaced = true
		case rest[0] == '(' && wantsOperand || rest[0] == ')' && !wantsOperand:
			s.brackets = true
		case wantsOperand && after != unsigned:
			size = len(rest) - len(after)
			s.operands, wantsOperand = append(s.operands, text[at:at+size]), false
		case !wantsOperand && strings.IndexByte("+-*/%", rest[0]) >= 0:
			s.operators, wantsOperand = s.operators+rest[:1], true
		default:
			return s, false
		}
		if at += size; len(s.operands) > 20 {
			return s, false
		}
	}
	return s, len(s.operators) > 0 && !wantsOperand
}

// isMeant reports whether the text is meant as arithmetic. Dashes and slashes also join words, dates and paths.
func (s sum) isMeant() bool {
	if !strings.ContainsAny(s.operators, "+*%") && slices.ContainsFunc(s.operands, func(operand string) bool { return isNamed(strings.Trim(operand, "{}"), proseWords) }) {
		return false
	}
	return strings.ContainsAny(s.operators, "*%") || s.spaced && (strings.Contains(s.operators, "+") || slices.ContainsFunc(s.operands, isNumber)) ||
		strings.Contains(s.operators, "+") && slices.ContainsFunc(s.operands, isNumber)
}

// words returns the operands that are neither numbers nor placeholders.
func (s sum) words() []string {
	return slices.DeleteFunc(slices.Clone(s.operands), func(operand string) bool {
		_, whole := onlyPlaceholder(operand)
		return whole || isNumber(operand)
	})
}

// onlyPlaceholder returns the path of text that is one placeholder and nothing else.
func onlyPlaceholder(text string) (path string, ok bool) {
	if _, holes := workflow.Fill(text, hole); len(holes) == 1 && holes[0].Of(text) == text {
		return holes[0].Path, true
	}
	return "", false
}

// checkArithmetic reports a sum that will be saved as text, and text that will be computed.
func (c *checker) checkArithmetic(_ int, node *workflow.Node) {
	if !node.Assigns() {
		return
	}
	text := node.Property("value")
	s, ok := readSum(text)
	if !ok {
		return
	}
	problem := Problem{Span: c.valueSpan(node, "value"), Topic: Value, Subject: node.ID + " value"}
	const savedAsText = ", so this will be saved as text"
	words := s.words()
	switch {
	case node.Action == workflow.Assign && len(s.operators) == 1 && !s.spaced && strings.ContainsAny(s.operators, "-/") && looksLikeDate(s):
		problem.Message = "a set node computes two numbers around " + s.operators + ", so this date will turn into one number"
		problem.Help = `Write "type: variable", which never computes.`
	case !s.isMeant() || slices.ContainsFunc(words, func(word string) bool { return !c.isKnown(word) }):
		return
	case len(words) > 0:
		problem.Message, problem.hidesRead = "without braces "+quote(words[0])+" is only a word"+savedAsText, true
		problem.Help = "Write " + braced(words[0]) + ", with the whole value in quotes."
	case node.Action == workflow.Declare && !c.Dialect.Executor.DeclareComputes && strings.Contains(text, "{{"):
		problem.Message, problem.Help = "a variable node does no arithmetic"+savedAsText, `Write "type: set".`
	case node.Action == workflow.Declare:
		return
	case len(s.operators) > 1 || s.brackets:
		problem.Message, problem.Help = "a set node computes only one operator, and no brackets"+savedAsText, "Use one set node for each operator, or a script node."
	case strings.TrimSpace(text) != text:
		problem.Message, problem.Help = "a set node computes nothing when a space or a line break stands at either end"+savedAsText, "Write the sum on one line, in quotes."
	default:
		name := c.textOperand(s)
		if name == "" {
			return
		}
		problem.Message = quote(name) + " is not a number at this point" + savedAsText + ", with the " + s.operators + " in it"
		problem.Help = "Give " + name + ` a number to start from, such as "value: 0". To join texts, write them side by side without an operator.`
	}
	c.addBreaking(node, problem)
}

func looksLikeDate(s sum) bool {
	isPart := func(operand, part string) bool { return strings.Contains(strings.ToLower(operand), part) }
	first, second := s.operands[0], s.operands[1]
	return isPart(first, "year") && isPart(second, "month") || isPart(first, "month") && isPart(second, "day") ||
		len(first) == 4 && len(second) == 2 && isNumber(first) && isNumber(second) && (strings.HasPrefix(first, "20") || strings.HasPrefix(first, "19"))
}

// textOperand returns a variable in the sum that starts out as text which is no number, or "".
func (c *checker) textOperand(s sum) string {
	for _, operand := range s.operands {
		name, _ := onlyPlaceholder(operand)
		if name == "" || name != expr.Root(name) || c.isListed[name] || c.isNeeded[name] || c.fewSetters(name) == nil {
			continue
		}
		starts := slices.DeleteFunc(slices.Clone(c.fewSetters(name)), func(s setter) bool { return c.Nodes[s.at].Uses(name) })
		if (len(starts) > 0 || c.declared && c.IsAccumulator(name)) && !slices.ContainsFunc(starts, func(s setter) bool {
			value, fixed := c.constant(c.Nodes[s.at])
			return !fixed || isNumber(js.Text(value))
		}) {
			return name
		}
	}
	return ""
}

// constant returns what a variable or set node saves, if it always saves the same.
func (c *checker) constant(node *workflow.Node) (js.Value, bool) {
	text := node.Property("value")
	if !node.Assigns() || strings.Contains(text, "{{") || c.broken[node] {
		return nil, false
	}
	return c.assigned(node, text)
}

// assigned returns what a variable or set node saves for its expanded value.
func (c *checker) assigned(node *workflow.Node, text string) (js.Value, bool) {
	if node.Action == workflow.Declare && !c.Dialect.Executor.DeclareComputes {
		return js.Settle(text), true
	}
	value, err := c.language.Compute(text)
	return value, err == nil
}
