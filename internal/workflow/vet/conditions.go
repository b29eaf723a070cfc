package vet

import (
	"slices"
	"strings"

	"github.com/skillcheck-dev/skillcheck/internal/workflow"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/expr"
	"github.com/skillcheck-dev/skillcheck/internal/workflow/js"
)

// test is a node's condition, cut as the runtime cuts it.
type test struct {
	expr.Condition
	node *workflow.Node
	// shape is the whole condition with each placeholder and quoted text blanked out.
	shape string
}

func (t test) isOrdering() bool { return strings.ContainsAny(t.Operator, "<>") }

// checkCondition reports a condition that runs and does not mean what it says.
func (c *checker) checkCondition(_ int, node *workflow.Node) {
	text := node.Property("condition")
	if node.Action != workflow.Branch && node.Action != workflow.Loop || len(node.Invalid) > 0 {
		return
	}
	split, ok := c.language.Split(text)
	if !ok {
		c.broken[node], c.hidesRead = true, true // the rule on edges reports it
		return
	}
	t := test{split, node, blankOut(text)}
	for _, check := range []func(test) (message, help string){foreignOperator, joinedTests, negation, c.bareName, sumInTest, c.dateInTest, c.failedStatus, fixedTest} {
		if message, help := check(t); message != "" {
			c.addBreaking(node, Problem{Span: c.valueSpan(node, "condition"), Topic: Condition, Subject: node.ID, Message: message, Help: help})
			return
		}
	}
}

func blankOut(text string) string {
	filled, _ := workflow.Fill(text, hole)
	shape := []byte(filled)
	for at := 0; at < len(shape); at++ {
		// An apostrophe inside a word opens nothing.
		if mark := shape[at]; (mark == '"' || mark == '\'') && (at == 0 || !expr.IsWord(filled[at-1:at])) {
			if size := strings.IndexByte(filled[at+1:], mark); size >= 0 {
				copy(shape[at:], strings.Repeat(`"`, size+2))
				at += size + 1
			}
		}
	}
	return string(shape)
}

func (t test) splitAs() string {
	return "it will compare " + quote(strings.Trim(t.Left, `"`)) + " with " + quote(t.Right) + ", by " + t.Operator
}

func foreignOperator(t test) (message, help string) {
	for _, pair := range [][2]string{{"===", "=="}, {"!==", "!="}, {"=>", ">="}, {"=<", "<="}, {"<>", "!="}} {
		if at := strings.Index(t.shape, pair[0]); at >= 0 && at <= t.At && t.At < at+len(pair[0]) {
			return "a condition has no operator " + pair[0] + ", so " + t.splitAs(), "Write " + pair[1] + "."
		}
	}
	return "", ""
}

func joinedTests(t test) (message, help string) {
	left, right := t.shape[:t.At], t.shape[t.At+len(t.Operator):]
	hasOperator := func(side string) bool {
		return slices.ContainsFunc(expr.Operators, func(operator string) bool { return strings.Contains(side+" ", " "+operator+" ") })
	}
	for _, join := range []string{"&&", "||", " and ", " or "} {
		_, after, joined := strings.Cut(strings.ToLower(t.shape), join)
		// The words may also be part of a text to compare with, as in {{dish}} == fish and chips.
		mayBeText := join[0] == ' ' && !hasOperator(left) && !hasOperator(right) && !strings.HasPrefix(after, `"`) && !strings.Contains(strings.ToLower(left), join)
		if joined && strings.TrimSpace(after) != "" && !mayBeText {
			return "a condition is one comparison and knows no " + strings.TrimSpace(join) + ", so " + t.splitAs(), "Use one if node for each comparison."
		}
	}
	if t.shape[t.At:t.At+len(t.Operator)] != t.Operator || hasOperator(left) || hasOperator(right) && t.isOrdering() {
		return "the condition is cut at the wrong operator, so " + t.splitAs(),
			"Keep to one operator. Put text or a name that holds another into a variable first, with a set node."
	}
	return "", ""
}

func negation(t test) (message, help string) {
	left := strings.ToLower(strings.TrimSpace(t.shape[:t.At]))
	endsInNot := slices.ContainsFunc([]string{" not", "!", " doesn't", string(hole) + "not"}, func(word string) bool { return strings.HasSuffix(left, word) })
	if endsInNot && t.Operator == "contains" || strings.HasPrefix(left, "!") || strings.HasPrefix(left, "not ") {
		return "a condition cannot be negated, so " + t.splitAs(), "Leave the negation out, and swap trueNext and falseNext."
	}
	if strings.HasPrefix(left, "(") && strings.HasSuffix(strings.TrimSpace(t.shape), ")") {
		return "brackets are only text in a condition, so " + t.splitAs(), "Remove the brackets."
	}
	return "", ""
}

// bareName passes over {{mode}} == draft, where draft is plainly a word even if a variable has that name too.
func (c *checker) bareName(t test) (message, help string) {
	for i, side := range []string{t.Left, t.Right} {
		other := []string{t.Right, t.Left}[i]
		name := expr.Root(side)
		isPath := expr.IsWord(name) && !strings.ContainsAny(side, " {")
		if isPath && !isNumber(side) && c.isKnown(name) && (!strings.Contains(other, "{{") || t.isOrdering() || c.isListed[name] && c.isIdle(name)) {
			return "without braces " + quote(side) + " is only a word, so the test will never look at the variable", "Write " + braced(side) + ", with the whole condition in quotes."
		}
	}
	if t.Right == "undefined" && t.Operator != "contains" {
		return "a variable that is not set stays as its placeholder, and is never undefined",
			`Declare it in a variable node without a value, and compare it with "".`
	}
	return "", ""
}

func sumInTest(t test) (message, help string) {
	for _, side := range []string{t.Left, t.Right} {
		s, ok := readSum(side)
		if !ok || t.Operator == "contains" || len(s.words()) > 0 {
			continue
		}
		// Beside < or >, {{n}}-1 is a sum too, and no name with a dash.
		if s.isMeant() || t.isOrdering() && strings.Contains(side, "{{") && slices.ContainsFunc(s.operands, isNumber) {
			return "a condition does no arithmetic, so only the first number in " + quote(side) + " will count", "Compute it in a set node first, and compare the result."
		}
	}
	return "", ""
}

// dateInTest finds a date, a time or a version, of which only the leading number is compared.
func (c *checker) dateInTest(t test) (message, help string) {
	for i, side := range []string{t.Left, t.Right} {
		text, other := c.language.Operand(side), c.language.Operand([]string{t.Right, t.Left}[i])
		if t.Operator == "contains" || !isDotted(text) && (!c.isDate(text) || !strings.Contains(other, "{{")) {
			continue
		}
		help = "Compare numbers such as 20260601, or compare the two in a script node."
		if !t.isOrdering() {
			help = `Put a letter in front of both sides, as in "d{{day}} == d2026-06-01", so that they are compared as text.`
		}
		return "two values that start with a number are compared by that number alone, so the rest of " + quote(text) + " will not count", help
	}
	return "", ""
}

// isDotted reports whether text starts with a number and goes on with more, as 2026-06-01, 9:30 and 1.2.3 do.
func isDotted(text string) bool {
	rest := strings.TrimLeft(text, digits)
	if rest == text {
		return false
	}
	if fraction, ok := strings.CutPrefix(rest, "."); ok {
		rest = strings.TrimLeft(fraction, digits)
	}
	return len(rest) > 1 && strings.IndexByte("-/:.", rest[0]) >= 0 && strings.IndexByte(digits, rest[1]) >= 0
}

// isDate reports whether text is a placeholder that is known to give a date or a time.
func (c *checker) isDate(text string) bool {
	path, ok := onlyPlaceholder(text)
	if !ok {
		return false
	}
	if slices.Contains(c.Dialect.Provided, path) {
		return strings.Contains(path, "date") || strings.Contains(path, "time")
	}
	samples := c.samplesAt(path)
	return samples != nil && !slices.ContainsFunc(samples, func(sample js.Value) bool {
		return !isText(sample) || !isDotted(js.Text(sample)) && !strings.HasSuffix(path, "edTime")
	})
}

// failedStatus finds a test for an HTTP error that the run never lives to make.
func (c *checker) failedStatus(t test) (message, help string) {
	name, _ := onlyPlaceholder(c.language.Operand(t.Left))
	limit, setters := c.language.Operand(t.Right), c.fewSetters(name)
	goesOn := func(s setter) bool {
		throws := c.Nodes[s.at].Property("throwOnError")
		return s.Property != "saveStatus" || throws != "true" && (throws != "" || c.Dialect.Executor.IgnoresStatus)
	}
	if len(setters) == 0 || slices.ContainsFunc(setters, goesOn) || !isNumber(limit) || t.Operator == "contains" {
		return "", ""
	}
	asksForError := t.Operator != "<" && t.Operator != "<=" || t.node.Next[1] != workflow.End
	if !asksForError || !expr.Compare(limit, ">=", "400") && (limit != "399" || t.Operator != ">") {
		return "", ""
	}
	return "a status from 400 up ends the run at the http node, so this test will never see one", `Give that node "throwOnError: false".`
}

// fixedTest leaves a while that always holds to the checks on loops, since its body may break out.
func fixedTest(t test) (message, help string) {
	holds := expr.Compare(t.Left, t.Operator, t.Right)
	if strings.Contains(t.Left+t.Right, "{{") || holds && t.node.Action == workflow.Loop {
		return "", ""
	}
	return "this condition has no placeholder, so its answer never changes", "Put each variable in braces, as in \"{{answer}} == yes\"."
}
